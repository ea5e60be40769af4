"""What a proof looks at, and what it sees there before like faults are counted together."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnp.faces import Face, Item
from pnp.findings import NOWHERE, Place, Severity
from pnp.geometry import IDENTITY, Box

FaceKind = Literal["card", "back", "component", "reference card", "page"]


@dataclass(frozen=True, slots=True, eq=False)
class ProofFace:
    """One distinct face. `uses` is how many cards share it, and `cells` are its card's own."""

    name: str
    face: Face
    kind: FaceKind = "card"
    place: Place = NOWHERE
    count: int = 1
    uses: int = 1
    cells: frozenset[Place] = frozenset()
    is_reverse: bool = False  # the other side of the specimen before it


class CheckResult(NamedTuple):
    """One thing wrong with one item. Faults of a layer with the same `cause` are one mistake.

    Of those, the one with the lowest `score` is the worst.
    """

    code: str
    message: str
    item: Item
    box: Box
    cause: object = None
    score: float = 0
    severity: Severity = "warning"


def layers_of(face: Face) -> Iterator[Item]:
    """The face's items, with those of a background that fills it. A figure stays one item."""
    for item in face.items:
        inner = item.content
        whole = item.box == face.trim and item.matrix == IDENTITY and item.opacity == 1
        if isinstance(inner, Face) and inner.size == face.size and whole and not item.clips:
            yield from layers_of(inner)
        else:
            yield item


def origin_of(item: Item) -> Place:
    """The line of the template or the manuscript that made the item."""
    return item.origin if item.origin.file else item.place


def is_from_markdown(item: Item) -> bool:
    """Whether the item was set from Markdown, where one design serves every line."""
    return (origin_of(item).file or "").casefold().endswith(".md")


def quote_excerpt(text: str) -> str:
    words = " ".join(text.replace("\ufffc", " ").split())
    if not words:
        return "an icon"
    return f"“{words if len(words) <= 28 else words[:27].rstrip() + '…'}”"
