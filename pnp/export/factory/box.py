"""The box for a factory: a tuck box, or the paper that wraps a rigid lid and tray."""

from collections import Counter
from collections.abc import Sequence

from pnp.export.factory.files import FactoryFile, describe_size
from pnp.export.request import ExportRequest
from pnp.faces import Face, Item, Piece, Shape
from pnp.geometry import Box, polyline, rectangle, translation
from pnp.inks.press_pdf import PressPage
from pnp.outline_offset import join_outlines
from pnp.pieces import piece_findings
from pnp.press import lidded_box
from pnp.press.box import front_size, make_box_style, tuck_box_size, word_caption
from pnp.press.box_art import BoxStyle, draw_artwork
from pnp.press.box_net import BoxDimensions, cut_edges, extent, make_net
from pnp.press.marks import line_segments
from pnp.press.paper import transform_items
from pnp.text.library import FontLibrary
from pnp.units import MM, Size

_BOARD = 2 * MM  # a rigid box's thickness
_TURN_IN = 15 * MM  # of the wrap, over the rim and down the inside


def _choose_style(
    request: ExportRequest, cards: Sequence[Piece], front: Size, caption: str
) -> tuple[BoxStyle, Face | None]:
    """Choose the box's look, and lay out its `front` template if it has one."""
    game, settings = request.game, request.game.ruleset.box
    backs = Counter(card.back for card in cards if card.back)
    back, art = next(iter(dict(backs.most_common(1))), None), None
    if settings.front:
        piece = Piece("Box", game.faces.face(settings.front, front, settings.place_of("front")))
        request.findings.extend(piece_findings([piece]))
        art = request.finish([piece])[0].front
    style, findings = make_box_style(
        settings, game.title, caption, art or back, game.fonts, game.ruleset.font, game.messages
    )
    request.findings.extend(findings)
    return style._replace(rear=back), art


def make_tuck_box_file(request: ExportRequest, cards: Sequence[Piece], bleed: float) -> FactoryFile:
    settings, count = request.game.ruleset.box, sum(card.count for card in cards)
    sizes = [card.front.size for card in cards]
    stack = Size(max(map(min, sizes)), max(map(max, sizes)))
    is_wide = sum(size.width > size.height for size in sizes) * 2 > len(sizes)
    stack = stack.swap_sides() if is_wide else stack
    caption = word_caption(count, False, request.game.messages)
    style, _ = _choose_style(request, cards, front_size(stack, settings), caption)
    [net] = make_net(size := tuck_box_size(stack, count, settings))
    area = extent(net)
    home = translation(-area.x, -area.y)
    items = transform_items(draw_artwork(net, style, request.game.fonts, bleed), home)
    cuts = tuple(segment for run in cut_edges(net) for segment in polyline(run))
    creases = line_segments(panel.hinge for panel in net if panel.hinge)
    page = PressPage(Face(Size(*area[2:]), items), home.outline(cuts), home.outline(creases))
    about = f"a tuck box of {describe_size(size)}, printed on one side, with its die lines"
    return FactoryFile("box", [page], about)


def make_lidded_box_files(
    request: ExportRequest,
    cards: Sequence[Piece],
    components: Sequence[Piece],
    book: Size | None,
    bleed: float,
) -> list[FactoryFile]:
    settings, fonts = request.game.ruleset.box, request.game.fonts
    inside = lidded_box.lidded_size(cards, components, book, settings, settings.sleeved)
    tray = BoxDimensions(
        inside.width + 2 * _BOARD, inside.height + 2 * _BOARD, inside.depth + _BOARD
    )
    more = 2 * _BOARD + lidded_box.LID_PLAY
    lid = tray._replace(width=tray.width + more, height=tray.height + more)
    style, art = _choose_style(request, cards, Size(lid.width, lid.height), "")
    about = (
        f"of a rigid box of {describe_size(inside)} inside, in 2 mm board, "
        "with a 15 mm turn-in and die lines"
    )
    return [
        FactoryFile(
            f"box {name}",
            [_draw_wrap(size, style, picture, name == "lid", fonts, bleed)],
            f"the wrap for the {name} {about}",
        )
        for name, size, picture in (("lid", lid, art), ("tray", tray, None))
    ]


def _draw_wrap(
    size: BoxDimensions,
    style: BoxStyle,
    art: Face | None,
    is_lid: bool,
    fonts: FontLibrary,
    bleed: float,
) -> PressPage:
    turn = _BOARD + _TURN_IN
    reach = size.depth + turn
    floor = Box(reach, reach, size.width, size.height)
    whole, rim = floor.grow(reach), floor.grow(size.depth)
    items = (
        Item(Shape(rectangle(whole.grow(bleed)), style.color), whole),
        *transform_items(
            lidded_box.decorate_half(size, style, art, is_lid, fonts), translation(turn, turn)
        ),
    )
    ear = min(_TURN_IN, size.depth)  # of a side wall, which goes round the corner
    ears = Box(0, floor.y - ear, size.depth - MM, floor.height + 2 * ear)
    shapes = (
        Box(floor.x, 0, floor.width, whole.height),
        Box(0, floor.y, whole.width, floor.height),
        ears._replace(x=rim.x),
        ears._replace(x=floor.right + MM),
    )
    creases = line_segments(
        [
            *(((floor.x, y), (floor.right, y)) for y in (rim.y, floor.y, floor.bottom, rim.bottom)),
            *(((x, floor.y), (x, floor.bottom)) for x in (rim.x, floor.x, floor.right, rim.right)),
        ]
    )
    return PressPage(Face(Size(*whole[2:]), items), join_outlines(map(rectangle, shapes)), creases)
