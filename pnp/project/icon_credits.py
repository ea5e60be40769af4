"""Finding which icons of which sets a game prints, so that its rulebook can credit them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from pnp.assets.art import Art
from pnp.assets.icon_packs import IconCredit
from pnp.faces import Face, Image
from pnp.findings import InputError
from pnp.project.game import Game
from pnp.text.model import TextBlock
from pnp.text.placed_runs import place_icons

_NAMED_ICON = re.compile(r"""\{([^{}\n]+)\}|\bsrc: *["']?([\w:-]+)""")


def _face_art(face: Face) -> Iterator[Art]:
    for item in face.walk():
        if isinstance(item.content, Image):
            yield item.content.art
        elif isinstance(item.content, TextBlock):
            yield from (run.icon.art for _, run in place_icons(item.content))


def _written_art(game: Game) -> Iterator[Art]:
    """Yield the icons that the books, the glossary, the reference card and the box name."""
    ruleset, resources = game.ruleset, game.faces.resources
    texts = list(resources.glossary.values())
    names = ("rulebook.md", "reference.md", ruleset.reference.template, ruleset.box.front)
    for name in filter(None, names):
        if path := game.files.find_optional(name, (game.folder, "templates"), (".yaml", ".yml")):
            texts.append(game.files.read(path).decode(errors="replace"))
    for match in _NAMED_ICON.finditer("\n".join(texts)):
        with suppress(InputError):  # reported where it is printed, if it is meant as an icon
            yield resources.art.icon(match[1] or match[2]).art


def find_icon_credits(game: Game, pages: Iterable[Face]) -> dict[IconCredit, list[str]]:
    """List the icons on the game's pieces, in its books and on these pages, by their credit."""
    pieces = [*game.faces.cards(), *(p for each in game.faces.components().values() for p in each)]
    faces = {*pages, *(face for p in pieces for face in (p.front, p.back) if face)}
    names = {art.name for face in faces for art in _face_art(face)}
    credits: dict[IconCredit, list[str]] = {}
    for name in sorted(names | {art.name for art in _written_art(game)}):
        if credit := game.faces.resources.art.credit_of(name):
            credits.setdefault(credit, []).append(name.partition(":")[2])
    return credits
