"""The record of what is on paper: a game's printed.yaml, with one fact to a line."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from pnp.findings import Finding, Place, PnpError, failing_at, job_error, make_finding
from pnp.project.game import Game
from pnp.settings.model import Model, refuse_newer, validate
from pnp.settings.yaml import read_yaml
from pnp.translations.codes import twin_name

RECORD = "printed.yaml"
FORMAT = 2  # the same lines as format 1, whose fingerprints saw less of a card

_HEADER = "# What is on paper. `pnp printed` writes this file; keep it with the game.\n"
_CHUNK_BYTES = 200_000  # read at a time, as a large game's record outgrows one YAML file's limits
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)

Fingerprint = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]


class PrintedCard(Model):
    """A card on paper: its faces' fingerprints, and the text of each cell that isn't blank.

    `name` is empty for a card that has none, and `key` where the name is the key.
    """

    name: str
    key: str = ""
    reference: bool = False
    component: str = ""
    count: int = Field(ge=1)
    front: Fingerprint
    back: Fingerprint | None = None
    fields: dict[str, str] = Field(default_factory=dict)

    @property
    def fingerprints(self) -> tuple[str, str | None]:
        return self.front, self.back


class PrintRecord(Model):
    format: Annotated[Literal[1, 2], refuse_newer(FORMAT, "record", "read")]
    version: str | None = None
    components: bool = False  # whether they were recorded with the cards
    cards: tuple[PrintedCard, ...]

    @property
    def since(self) -> str:
        """The words for the time since this printing."""
        printing = f"version {self.version} was printed" if self.version else "the last printing"
        return f"since {printing}"


def _quote(text: str) -> str:
    return _UNSAFE.sub(lambda m: f"\\u{ord(m[0]):04x}", json.dumps(text, ensure_ascii=False))


def _card_lines(card: PrintedCard) -> Iterator[str]:
    yield f"  - name: {_quote(card.name)}"
    if card.key:
        yield f"    key: {_quote(card.key)}"
    if card.reference:
        yield "    reference: true"
    if card.component:
        yield f"    component: {_quote(card.component)}"
    yield f"    count: {card.count}"
    yield f'    front: "{card.front}"'
    if card.back:
        yield f'    back: "{card.back}"'
    if card.fields:
        yield "    fields:"
    for name, text in sorted(card.fields.items()):
        plain = name.isidentifier() and name.casefold() not in ("true", "false", "null")
        yield f"      {name if plain else _quote(name)}: {_quote(text)}"


def _sort_key(card: PrintedCard) -> tuple[object, ...]:
    fields = sorted(card.fields.items())
    return (
        card.component,
        card.reference,
        card.key or card.name,
        card.name,
        fields,
        card.front,
        card.count,
    )


def format_record(cards: Iterable[PrintedCard], version: str | None) -> str:
    """Write a record's text, which is the same for the same cards in any order."""
    cards = sorted(cards, key=_sort_key)
    lines = [line for card in cards for line in _card_lines(card)]
    head = [f"format: {FORMAT}", *([f"version: {_quote(version)}"] if version else [])]
    head += ["components: true"] if any(card.component for card in cards) else []
    return _HEADER + "\n".join([*head, "cards:" if lines else "cards: []", *lines]) + "\n"


def _split_record(data: bytes) -> Iterator[bytes]:
    """Split the record into smaller ones, in which every line keeps its number."""
    start = 0
    while start < len(data) or not start:
        end = data.find(b"\n  - ", start + _CHUNK_BYTES) + 1 or len(data) + 1
        skipped = data.count(b"\n", 0, start)
        yield (b"\n" * (skipped - 2) + b"format: 1\ncards:\n" if start else b"") + data[start:end]
        start = end


def parse_record(data: bytes, file: str) -> PrintRecord:
    hint = "restore the file, or run pnp printed to start afresh"
    if conflict := _CONFLICT.search(data):
        place = Place(file, line=data.count(b"\n", 0, conflict.start()) + 1)
        message = f"two versions of this record were merged here; {hint}"
        raise job_error("bad-record", message, place)
    try:
        chunks = (read_yaml(part, file) for part in _split_record(data))
        parts = [validate(PrintRecord, chunk, Place(file)) for chunk in chunks]
    except PnpError as failure:
        newer = [finding for finding in failure.findings if finding.code == "newer-format"]
        raise PnpError(*(newer or (_as_damage(f, hint) for f in failure.findings))) from None
    return parts[0].model_copy(update={"cards": tuple(c for part in parts for c in part.cards)})


def _as_damage(finding: Finding, hint: str) -> Finding:
    what = finding.message.partition("; ")[0]
    return make_finding("bad-record", f"the record is damaged ({what}); {hint}", finding.place)


def record_path(game: Game) -> Path:
    """Find where the record is or will be, which links may not lead out of the project."""
    name = twin_name(RECORD, game.edition.code) if game.edition else RECORD
    with failing_at(Place(game.files.label(game.folder / name))):
        path = game.files.find_optional(name, (game.folder,)) or game.folder / name
        game.files.require_inside(path)
    return path


def read_record(game: Game) -> PrintRecord:
    path = record_path(game)
    label = game.files.label(path)
    if not path.exists():
        message = f"nothing is recorded as printed; run pnp printed {game.arguments} after printing"
        raise job_error("no-record", message, Place(label))
    with failing_at(Place(label)):
        return parse_record(game.files.read(path), label)
