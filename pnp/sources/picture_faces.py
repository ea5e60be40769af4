"""Finished pictures as faces, with bleed added where they have too little."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from pnp.assets.art import Picture
from pnp.cards.card import Card
from pnp.faces import Face, Flaw, Image, Item, Piece
from pnp.findings import Finding, InputError, Place
from pnp.geometry import IDENTITY, Box, rectangle, rotation
from pnp.layout.graphics import make_placeholder
from pnp.progress import start_counter
from pnp.project.face_builder import FaceBuilder
from pnp.sources.picture_fit import PictureFit
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.sources.picture_folder import PictureFolder


class PlacedPicture(NamedTuple):
    """A picture on its card. `fit` is on the card as it lies when turned back by `turn` degrees."""

    picture: Picture
    fit: PictureFit
    turn: int


class PictureFaces(FaceBuilder):
    """A picture that can't be read is a flaw on its face."""

    def __init__(self, folder: "PictureFolder", bleed: float) -> None:
        super().__init__(folder, bleed)
        self._folder = folder
        self._made: dict[tuple[PlacedPicture | Finding, Size], Face] = {}

    def card(self, card: Card) -> Piece:
        front, *back = map(self._face, self._sides(card))
        return Piece(card.name, front, back[0] if back else None, card.count, card.place)

    def cards(self, cards: Sequence[Card] | None = None) -> list[Piece]:
        chosen = self.game.cards.cards if cards is None else cards
        sides = dict.fromkeys(side for card in chosen for side in self._sides(card))
        advance, pool = start_counter("Adding bleed", len(sides)), ThreadPoolExecutor(4)
        try:
            for _ in pool.map(self._face, sides):
                advance()
        finally:
            pool.shutdown(cancel_futures=True)
        return [self.card(card) for card in chosen]

    def _sides(self, card: Card) -> list[tuple[PlacedPicture | Finding, Size]]:
        folder, entry = self._folder, self._folder.entries[card]
        files = (entry.front, False), (entry.back, True)
        return [(folder.side(f, entry, back), folder.size_of(entry)) for f, back in files if f]

    def _face(self, key: tuple[PlacedPicture | Finding, Size]) -> Face:
        if key not in self._made:
            self._made[key] = _picture_face(*key, self.resources.bleed)
        return self._made[key]


def _picture_face(side: PlacedPicture | Finding, size: Size, bleed: float) -> Face:
    from pnp.sources.extend_bleed import extend_bleed

    trim = Box(0, 0, *size)
    if isinstance(side, Finding):
        return Face(size, tuple(make_placeholder(trim)), bleed, flaws=(Flaw(side),))
    lying = Box(0, 0, *(size.swap_sides() if side.turn else size))
    matrix = IDENTITY
    if side.turn:
        (x, y), (to_x, to_y) = lying.center, trim.center
        matrix = rotation(side.turn, (x, y)).then(IDENTITY._replace(e=to_x - x, f=to_y - y))
    box, reach = side.fit.box, lying.grow(bleed)
    picture = Item(Image(side.picture), box, matrix)
    if box.contains(reach, 0.01):
        return Face(size, (picture,), bleed)
    try:
        behind = extend_bleed(side.picture, box, reach)
    except InputError as problem:
        return _picture_face(problem.at(Place(side.picture.name)), size, bleed)
    if behind.radius:
        picture = picture._replace(clips=(matrix.outline(rectangle(box, behind.radius)),))
    return Face(
        size, (Item(Image(behind.picture), behind.box, matrix, layer="bleed"), picture), bleed
    )
