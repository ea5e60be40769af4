"""The faces that a proof checks, the results of its checks, and what all checks share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnp.faces import Face, Item
from pnp.findings import NOWHERE, Place
from pnp.geometry import IDENTITY, Box

FaceKind = Literal["card", "back", "component", "reference card", "page"]


@dataclass(frozen=True, slots=True, eq=False)
class ProofFace:
    """A distinct face to check. `uses` counts the cards that share it; `cells` are its card's."""

    name: str
    face: Face
    kind: FaceKind = "card"
    place: Place = NOWHERE
    count: int = 1
    uses: int = 1
    cells: frozenset[Place] = frozenset()
    is_reverse: bool = False  # the other side of the face before it


class CheckResult(NamedTuple):
    """A fault that a check found in one item, at `box` on its face.

    A layer's results with one code and `cause` are grouped; the lowest `score` is the worst.
    """

    code: str
    message: str
    item: Item
    box: Box
    cause: object = None
    score: float = 0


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
    """The start of a text in quotes, for a message."""
    words = " ".join(text.replace("\ufffc", " ").split())
    if not words:
        return "an icon"
    return f"“{words if len(words) <= 28 else words[:27].rstrip() + '…'}”"
