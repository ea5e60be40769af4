"""The ready designs that come with pnp, and the files of a project that uses one."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from pnp.cards.card import CardSet
from pnp.findings import job_error, suggest
from pnp.scaffold.column_matching import ColumnMatch, stat_icon
from pnp.scaffold.yaml_text import inline_yaml, yaml_pair
from pnp.settings.model import Model, validate
from pnp.settings.yaml import read_yaml
from pnp.values import show

FOLDER = Path(__file__).with_name("designs")
_MAX_KINDS = 24
_NO_BREAK_SPACE = "\u00a0"
_OWN_NAMES = ("theme", "kind_colors", "part", "stat", "star", "item", "tagline")
_PARTS = ("title", "kind", "cost", "art", "icon", "color", "flavour", "stats", "texts", "details")
RESERVED_NAMES = frozenset((*_OWN_NAMES, *(f"the_{part}" for part in _PARTS)))


class ReadyDesign(Model):
    """A design's settings. `palette` has colours for the kinds of card, taken in turn."""

    description: str
    size: str
    theme: dict[str, str]
    palette: tuple[str, ...]
    rulebook: dict[str, object]


@cache
def ready_designs() -> dict[str, ReadyDesign]:
    return {
        path.parent.name: validate(ReadyDesign, read_yaml(path.read_bytes(), path.name))
        for path in sorted(FOLDER.glob("*/design.yaml"))
    }


def find_design(typed: str) -> str:
    """Give the name of the design that was asked for, or raise `PnpError`."""
    name = "-".join(typed.casefold().replace("_", " ").split())
    if name not in ready_designs():
        message = f"there is no design {typed!r}{suggest(name, ready_designs())}"
        raise job_error("unknown-design", message)
    return name


def write_settings(name: str, cards: CardSet, kind_field: str | None) -> str:
    """Write the ruleset's lines that a design needs."""
    design = ready_designs()[name]
    kinds = dict.fromkeys(show(card.fields.get(kind_field or "")) for card in cards.cards)
    listed = [kind for kind in kinds if kind] if len(kinds) <= _MAX_KINDS else []
    colors = {kind: design.palette[n % len(design.palette)] for n, kind in enumerate(listed)}
    kind_lines = "".join(f"\n    {yaml_pair(pair)}" for pair in colors.items())
    return _SETTINGS.format(
        **{key: inline_yaml(value) for key, value in design.theme.items()},
        kind_colors=kind_lines or " {}",
        rulebook="".join(f"  {yaml_pair(pair)}\n" for pair in design.rulebook.items()),
    )


def _text_literal(text: str) -> str:
    """Write text as a string in an expression that prints as typed."""
    plain = " ".join(text.split()).replace("*", "\\*").replace("{", "\\{")
    return json.dumps("".join(c if c.isprintable() else " " for c in plain), ensure_ascii=False)


def _write_parts(match: ColumnMatch, labels: Mapping[str, str]) -> Iterator[str]:
    def listed(entries: list[str], then: str = "") -> str:
        lines = ",\n     ".join(entries)
        return f">-\n    [{lines}]{then}" if entries else '"[]"' if not then else "none"

    for part in "title", "kind", "cost", "art", "flavour":
        yield f"the_{part}: {inline_yaml(getattr(match, part) or 'none')}"
    yield f"the_icon: {f'{match.icon} or ' if match.icon else ''}theme.emblem"
    by_kind = "kind_colors[the_kind | string] if (the_kind | string) in kind_colors else theme.main"
    yield f"the_color: {f'{match.color} or ({by_kind})' if match.color else by_kind}"
    stats = [
        f'{{"label": {_text_literal(labels[name])}, "value": {name}, '
        f'"icon": {json.dumps(icon) if (icon := stat_icon(labels[name])) else "none"}}}'
        for name in match.stats
    ]
    yield f"the_stats: {listed(stats)}"
    texts = [
        f'{{"label": {_text_literal(f"{labels[name]}:") if match.texts[1:] else "none"}, '
        f'"text": {name}}}'
        for name in match.texts
    ]
    yield f"the_texts: {listed(texts)}"
    details = [
        f'{_text_literal(f"{labels[name]}:")} ~ "{_NO_BREAK_SPACE}" ~ {name} if {name} is not none'
        for name in match.details
    ]
    yield "the_details: " + listed(details, ' | join("  ·  ")')


def write_templates(name: str, match: ColumnMatch, labels: Mapping[str, str]) -> dict[str, bytes]:
    """Give the design's files for a game's folder, with its parts set to the matched fields."""
    parts = "".join(f"  {line}\n" for line in _write_parts(match, labels))
    card = (_CARD_HEAD + parts + "\n").encode() + (FOLDER / name / "card.yaml").read_bytes()
    shared = {file: (FOLDER / file).read_bytes() for file in ("cover.yaml", "rulebook.md")}
    return {"card.yaml": card, "back.yaml": (FOLDER / name / "back.yaml").read_bytes(), **shared}


_CARD_HEAD = """\
# The front of every card. Its colours and fonts are in ruleset.yaml, under `theme`.
# Each line under `let` says which field a part of the design shows; `none` leaves the part out.
let:
"""

_SETTINGS = """\
back: back.yaml

# The look of the cards, the rulebook and the box. A colour needs its quotes.
tables:
  theme:
    main: &main {main}
    accent: {accent}
    paper: {paper}
    ink: &ink {ink}
    heading_font: &heading_font {heading_font}
    body_font: &body_font {body_font}
    emblem: {emblem}  # on the back, and on a card that has no picture or icon
  # A colour for each kind of card. Any other kind takes the main colour.
  kind_colors:{kind_colors}

font: *body_font
rulebook:
  cover: cover.yaml
  font: *body_font
  heading_font: *heading_font
  colors: {{accent: *main, ink: *ink}}
{rulebook}box: {{front: back.yaml, color: *main, font: *heading_font}}
"""
