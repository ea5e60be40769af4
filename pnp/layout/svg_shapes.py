"""The named shapes of an SVG: finding one's box for another layer, and hiding it."""

from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from pnp.assets.art import Art
from pnp.faces import EXTENDED_EDGES, Frame, Image, Item
from pnp.findings import InputError, suggest
from pnp.geometry import IDENTITY, Box, Matrix, outline_bounds, scaling, translation
from pnp.layout.length_values import BoxReference
from pnp.svg.document import SvgDocument
from pnp.svg.measures import parse_transform
from pnp.svg.reader import parse_svg, tag_of
from pnp.svg.stylesheets import apply_stylesheets

# Inkscape's label, then the names that Illustrator and Affinity keep beside a changed id.
_LABELS = (
    "{http://www.inkscape.org/namespaces/inkscape}label",
    "data-name",
    "{http://www.serif.com/}id",
)
_UNDRAWN = ("defs", "clipPath", "mask", "pattern", "marker", "symbol", "namedview", "metadata")


def _drawn_elements(element: Element, above: tuple[Element, ...] = ()) -> list[tuple[Element, ...]]:
    """List the elements that may be drawn, each after those that it lies in."""
    found = []
    for child in element:
        if tag_of(child) not in _UNDRAWN:
            found += [(*above, child), *_drawn_elements(child, (*above, child))]
    return found


def _labels(element: Element) -> list[str]:
    return [label for key in _LABELS if (label := element.get(key, "").strip())]


def _find_all(root: Element, shape: str, file: str) -> list[tuple[Element, ...]]:
    chains = _drawn_elements(root)
    found = [chain for chain in chains if chain[-1].get("id") == shape][:1]
    found = found or [chain for chain in chains if shape in _labels(chain[-1])]
    names = [[*_labels(chain[-1]), chain[-1].get("id", "")] for chain in chains]
    found = found or [
        chain
        for chain, own in zip(chains, names, strict=True)
        if shape.casefold() in map(str.casefold, own)
    ]
    if not found:
        hint = suggest(shape, [own[0] for own in names if own[0]])
        hint = hint or "; give a shape that name in your drawing program"
        raise InputError("unknown-shape", f"{file} has no shape named {shape!r}{hint}")
    return found


@lru_cache(maxsize=200)
def _measure_shape(data: bytes, file: str, shape: str) -> tuple[Box, Matrix, Box, str]:
    """Give a shape's box, its map into the SVG's view box, that view box and how it is fitted."""
    document = SvgDocument(root := parse_svg(data, file), file)
    apply_stylesheets(root, document.unsupported)
    chain, *others = _find_all(root, shape, file)
    if others:
        message = f"{file} has {len(others) + 1} shapes named {shape!r}; give each its own name"
        raise InputError("unknown-shape", message)
    measurer, element, matrix = document.measurer, chain[-1], IDENTITY
    try:
        for each in reversed(chain):
            if tag_of(each) == "svg":
                raise ValueError(shape)
            measurer.rewrite_transform(each)
            parse_transform(each.get("transform", ""), document.view)
            matrix = matrix.then(measurer.matrix(each))
    except (ValueError, ArithmeticError):
        message = f"the place of {shape!r} in {file} can't be worked out; ungroup that shape"
        raise InputError("unknown-shape", message) from None
    box = measurer.bounds(element)
    if box is None or not abs(matrix.a * matrix.d - matrix.b * matrix.c):
        message = f"{shape!r} in {file} has no size; draw a rectangle and give it that name"
        raise InputError("unknown-shape", message)
    is_skewed = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 1e-3 * abs(matrix.a * matrix.d)
    if is_skewed or tag_of(element) not in ("rect", "image"):
        outline = matrix.outline(measurer.outline(element))
        box, matrix = outline_bounds(outline) if outline else matrix.box(box), IDENTITY
    return box, matrix, document.view, root.get("preserveAspectRatio", "")


def _view_matrix(view: Box, fitting: str, art: Art) -> Matrix:
    """Map the view box into the picture, whose size may have another shape."""
    across, down = art.width / view.width, art.height / view.height
    if "none" not in fitting:
        across = down = max(across, down) if "slice" in fitting else min(across, down)
    x = 0 if "xMin" in fitting else 1 if "xMax" in fitting else 0.5
    y = 0 if "YMin" in fitting else 1 if "YMax" in fitting else 0.5
    shift = (art.width - view.width * across) * x, (art.height - view.height * down) * y
    return translation(-view.x, -view.y).then(Matrix(across, 0, 0, down, *shift))


def place_shape(items: Sequence[Item], reference: BoxReference) -> tuple[Box, Matrix, bool]:
    """Give a shape's box, its map onto the face, and whether the picture's crop cuts it."""
    for item in items:
        content = item.content
        if isinstance(content, Image) and item.layer != EXTENDED_EDGES:
            art, whole = content.art, content.uncropped_box(item.box)
        elif isinstance(content, Frame) and content.picture and not content.slice:
            art, whole = content.picture, item.box
        else:
            continue
        if art.svg:
            box, matrix, view, fitting = _measure_shape(art.svg.data, art.name, reference.shape)
            placed = scaling(whole.width / art.width, whole.height / art.height)
            placed = placed.then(translation(whole.x, whole.y))
            matrix = matrix.then(_view_matrix(view, fitting, art)).then(placed)
            shown = matrix.box(box).overlap(whole)
            return box, matrix.then(item.matrix), bool(shown and not item.box.contains(shown, 1))
    message = (
        f"the layer {reference.layer!r} shows no SVG, so it has no shape {reference.shape!r}; "
        "name an image layer, or a frame without `slice`, whose `src` is an SVG"
    )
    raise InputError("unknown-shape", message)


def hide_shapes(data: bytes, file: str, shapes: Sequence[str]) -> bytes:
    """Give the SVG with these shapes, groups or layers hidden. They keep their places."""
    root = parse_svg(data, file)
    for shape in shapes:
        for *above, element in _find_all(root, shape, file):
            parent = above[-1] if above else root
            hidden = Element(root.tag.removesuffix("svg") + "g", display="none")
            parent[list(parent).index(element)] = hidden
            hidden.append(element)
    return bytes(tostring(root))
