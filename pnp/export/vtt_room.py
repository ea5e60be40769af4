"""The widgets of a room on VirtualTabletop.io: boards, stacks, dice, the rules and a hand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pnp.export.table_pieces import TablePiece
from pnp.faces import Face
from pnp.geometry import Box
from pnp.languages.messages import Messages
from pnp.units import MM, Size

Widget = dict[str, object]

_ROOM = Size(1600, 1000)
_GAP = 14
_LABEL = 26
_MAX_SCALE = 1.8 / MM  # the room's pixels to a point


class RoomGroup(NamedTuple):
    """Pieces of one size that start in one place."""

    name: str
    is_cards: bool
    pieces: list[TablePiece]

    @property
    def role(self) -> str:
        return "cards" if self.is_cards else self.pieces[0].role

    @property
    def spots(self) -> int:
        """How many places it takes: boards, dice and standees lie side by side."""
        is_stacked = self.role in ("cards", "tile", "token")
        return 1 if is_stacked else sum(piece.copies for piece in self.pieces)


def _shelve(sizes: Sequence[Size], area: Box) -> list[Box] | None:
    """Place boxes in columns from the left, with room for a label; None if they don't fit."""
    boxes, x, y, widest = [], area.x, area.y, 0.0
    for width, height in sizes:
        if y + height + _LABEL > area.bottom and y > area.y:
            x, y, widest = x + widest + _GAP, area.y, 0
        boxes.append(Box(round(x), round(y), round(width), round(height)))
        y, widest = y + height + _LABEL + _GAP, max(widest, width, 70)
    return boxes if all(area.contains(box, 1) for box in boxes) else None


def _arrange(groups: Sequence[RoomGroup], book: Face | None) -> tuple[list[Box], Box]:
    """Find every spot at the largest scale that fits, and the place of the hand below them."""
    sizes = [group.pieces[0].faces[0].size for group in groups for _ in range(group.spots)]
    tallest = max((g.pieces[0].faces[0].size.height for g in groups if g.is_cards), default=0)
    scale = _MAX_SCALE
    while True:
        hand = min(tallest * scale, 260) + 10 if tallest else 0
        area = Box(_GAP, _GAP, _ROOM.width - 2 * _GAP, _ROOM.height - hand - 3 * _GAP)
        scaled = [Size(width * scale, height * scale) for width, height in sizes]
        scaled += [Size(book.size.width * 190 / book.size.height, 190)] if book else []
        if (boxes := _shelve(scaled, area)) or scale < _MAX_SCALE / 50:
            whole = boxes or _shelve(scaled, area._replace(width=1e9, height=1e9)) or []
            return whole, Box(_GAP, round(_ROOM.height - hand - _GAP), area.width, round(hand))
        scale *= 0.95


def _at(box: Box) -> Widget:
    return dict(zip(("x", "y", "width", "height"), box, strict=True))


def _label(name: str, words: str, box: Box) -> Widget:
    spot = Box(box.center[0] - max(box.width, 70) / 2, box.bottom + 4, max(box.width, 70), _LABEL)
    return {
        "id": f"{name}-label",
        "type": "label",
        "text": words,
        **_at(spot),
        "css": "font-size: 13px; text-align: center",
    }


def _deck(
    name: str, group: RoomGroup, boxes: Sequence[Box], addresses: Mapping[Face, str]
) -> Iterator[Widget]:
    """Yield a deck, and a card for each copy: in a holder, or each on its own spot."""
    first, is_stacked = boxes[0], group.role in ("cards", "tile", "token")
    picture = {
        "type": "image",
        "x": 0,
        "y": 0,
        "width": first.width,
        "height": first.height,
        "color": "transparent",
    }
    types = {
        f"{number} {piece.name}": {
            "face": addresses[piece.faces[0]],
            "back": addresses[piece.faces[-1]],
        }
        for number, piece in enumerate(group.pieces, 1)
    }
    home = (
        {"parent": f"{name}-holder"}
        if is_stacked
        else {"x": first.x, "y": first.y, "display": False}
    )
    if is_stacked:
        face = 0 if group.is_cards else 1
        entering = {"onEnter": {"activeFace": face}, "dropTarget": {"deck": name}}
        yield {"id": f"{name}-holder", "type": "holder", **_at(first.grow(4)), **entering}
        yield _label(name, group.name, first)
    templates = [
        {
            "radius": 6 if group.is_cards else 0,
            "objects": [picture | {"dynamicProperties": {"value": side}}],
        }
        for side in ("back", "face")
    ]
    defaults = {
        "width": first.width,
        "height": first.height,
        "enlarge": 3 * (group.role != "board"),
    }
    if group.role == "board":
        defaults |= {"movable": False, "layer": -4, "clickable": len(group.pieces[0].faces) > 1}
    yield {
        "id": name,
        "type": "deck",
        **home,
        "cardDefaults": defaults,
        "cardTypes": types,
        "faceTemplates": templates,
    }
    kinds = [
        kind for kind, piece in zip(types, group.pieces, strict=True) for _ in range(piece.copies)
    ]
    if is_stacked and len(kinds) > 1:
        yield {
            "id": f"{name}-pile",
            "type": "pile",
            "parent": f"{name}-holder",
            "x": 4,
            "y": 4,
            "width": first.width,
            "height": first.height,
        }
    for number, kind in enumerate(kinds):
        spot: Widget = (
            {"x": boxes[number].x, "y": boxes[number].y}
            if not is_stacked
            else {"x": 0, "y": 0, "parent": f"{name}-pile"}
        )
        if is_stacked and len(kinds) == 1:
            spot = {"x": 4, "y": 4, "parent": f"{name}-holder"}
        card = {
            "type": "card",
            "deck": name,
            "cardType": kind,
            "activeFace": int(not group.is_cards),
            "z": number,
        }
        yield {"id": f"{name}-{number + 1}", **card, **spot}


def lay_out_room(
    groups: Sequence[RoomGroup],
    pages: Sequence[Face],
    addresses: Mapping[Face, str],
    messages: Messages,
) -> dict[str, Widget]:
    """Give every widget by its id."""
    groups = sorted(groups, key=lambda group: (group.role != "board", not group.is_cards))
    (boxes, hand), widgets = _arrange(groups, pages[0] if pages else None), list[Widget]()
    for number, group in enumerate(groups, 1):
        name, own, boxes = f"{group.role}{number}", boxes[: group.spots], boxes[group.spots :]
        if group.role != "die":
            widgets += _deck(name, group, own, addresses)
            continue
        sides = [
            {"value": n, "image": addresses[f], "imageScale": 1}
            for n, f in enumerate(group.pieces[0].faces, 1)
        ]
        widgets += (
            {"id": f"{name}-{n}", "type": "dice", **_at(box), "faces": sides}
            for n, box in enumerate(own, 1)
        )
    if pages:
        leaves = [{"image": addresses[page]} for page in pages]
        widgets.append(
            {"id": "rules", **_at(boxes[0]), "faces": leaves, "movable": False, "enlarge": 5}
        )
        widgets.append(_label("rules", messages.text("Rules: click to turn"), boxes[0]))
    if hand.height:
        turning = {"onEnter": {"activeFace": 1}, "onLeave": {"activeFace": 0}}
        spread = {"childrenPerOwner": True, "stackOffsetX": 50, "dropOffsetX": 5, "dropOffsetY": 5}
        holder = {"id": "hand", "type": "holder", "text": messages.text("Your hand")}
        widgets.append({**holder, **_at(hand), **turning, **spread})
    return {str(widget["id"]): widget for widget in widgets}
