"""SVG files: made self-contained on the way in, and drawn to pixels by resvg."""

import base64
import io
import re
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, register_namespace, tostring

from defusedxml import DefusedXmlException, ElementTree
from PIL import Image

from pnp.assets.art import Picture
from pnp.assets.pictures import open_raster, render_picture
from pnp.files.cache import digest
from pnp.findings import InputError

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
MAX_BYTES = 30 * 2**20
MAX_ELEMENTS = 200_000  # with each <use> counted as what it stands for
MAX_DEPTH = 200

_PIXELS_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "in": 96,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
}
_ENTITY = re.compile(rb"""<!ENTITY\s+([\w.-]+)\s+"([^"&%<]{0,200})"\s*>""")
_RASTER_DATA = re.compile(r"\s*data:(?:image|img)/(?:png|jpe?g|webp|gif);base64,", re.IGNORECASE)
_TEXT_FONTS = ("fontpkg_source_sans_3", "fontpkg_crimson_text", "fontpkg_source_code_pro")

register_namespace("", SVG_NAMESPACE)
register_namespace("xlink", "http://www.w3.org/1999/xlink")


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def open_svg(data: bytes, name: str, linked: Callable[[str], Picture]) -> Picture:
    """An SVG whose bytes refer to nothing outside them. `linked` opens a picture that it names."""
    root = _parse(data, name)
    _check_size(root, name)
    for element in root.iter():
        for key, target in list(element.attrib.items()):
            if key.rpartition("}")[2] == "href" and tag_of(element) != "a":
                element.set(key, _inline_link(target, tag_of(element), name, linked))
    box = _view_box(root, name)
    root.set("viewBox", " ".join(map(repr, box)))
    root.set("width", repr(box[2]))
    root.set("height", repr(box[3]))
    whole = tostring(root, encoding="utf-8")
    return Picture(digest(whole), "svg", box[2], box[3], name, whole)


def _parse(data: bytes, name: str) -> Element:
    if data.count(b"<") > 2 * MAX_ELEMENTS:
        raise InputError("too-large", f"{name} has too many parts to draw; save it as a PNG")
    if len(data) > MAX_BYTES:
        raise InputError("too-large", f"{name} is over {MAX_BYTES // 2**20} MB; save it as a PNG")
    # Illustrator names its namespaces with entities. Those short, plain ones are harmless.
    for entity, value in _ENTITY.findall(data[:8000])[:20]:
        if data.count(b"&%s;" % entity) * len(value) < MAX_BYTES // 20:
            data = data.replace(b"&%s;" % entity, value)
    try:
        root: Element = ElementTree.fromstring(_ENTITY.sub(b"", data[:8000]) + data[8000:])
    except (ParseError, DefusedXmlException, ValueError, LookupError) as failure:
        reason = failure if isinstance(failure, ParseError) else "it declares what SVG needn't"
        message = f"{name} can't be read as SVG ({reason}); save it again as plain SVG"
        raise InputError("bad-picture", message) from None
    if tag_of(root) != "svg":
        raise InputError(
            "bad-picture", f"{name} isn't a picture; save it as PNG, JPEG, WebP or SVG"
        )
    if root.tag == "svg":
        for element in root.iter():
            element.tag = element.tag if "}" in element.tag else f"{{{SVG_NAMESPACE}}}{element.tag}"
    return root


def _check_size(root: Element, name: str) -> None:
    named = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    counts: dict[Element, int] = {}
    too_large = InputError("too-large", f"{name} has too many parts to draw; save it as a PNG")

    def count(element: Element, depth: int) -> int:
        if element not in counts:
            if depth > MAX_DEPTH:
                raise too_large
            targets = [named[v] for k, v in element.items() if k.endswith("href") and v in named]
            inner = [*element, *targets] if tag_of(element) == "use" else list(element)
            counts[element] = 1 + sum(count(child, depth + 1) for child in inner)
        return counts[element]

    if count(root, 0) > MAX_ELEMENTS:
        raise too_large


def _inline_link(target: str, tag: str, name: str, linked: Callable[[str], Picture]) -> str:
    if target.startswith("#") and tag != "image":
        return target
    if embedded := _RASTER_DATA.match(target):
        try:
            data = base64.b64decode(target[embedded.end() :] + "==")
        except ValueError:
            data = b""
        open_raster(data, f"a picture inside {name}")
        return target
    if tag not in ("image", "feImage") or target.lstrip().startswith("data:"):
        message = f"{name} uses another SVG ({target[:40]}); save it as one self-contained file"
        raise InputError("bad-picture", message)
    try:
        picture = linked(unquote(target))
    except InputError as problem:
        raise InputError(problem.code, f"{name} links to a picture: {problem}") from None
    stream = io.BytesIO()
    render_picture(picture, (round(picture.width), round(picture.height))).save(stream, "PNG")
    return "data:image/png;base64," + base64.b64encode(stream.getvalue()).decode()


def _view_box(root: Element, name: str) -> tuple[float, ...]:
    try:
        if view := root.get("viewBox"):
            box = tuple(map(float, view.replace(",", " ").split()))
        else:
            sides = (
                re.fullmatch(r"([\d.e+]+?)\s*([a-z]{2})?", root.get(side, "").strip())
                for side in ("width", "height")
            )
            box = (
                0,
                0,
                *(float(side[1]) * _PIXELS_PER_UNIT[side[2] or ""] for side in sides if side),
            )
    except (ValueError, KeyError):
        box = ()
    if len(box) != 4 or not all(1e-6 < side < 1e9 for side in box[2:]):
        raise InputError("bad-picture", f"{name} doesn't say how large it is; give it a viewBox")
    return box


@cache
def _font_folders() -> list[str]:
    specs = filter(None, map(find_spec, _TEXT_FONTS))
    return [str(Path(spec.origin).parent / "files") for spec in specs if spec.origin]


def draw_svg(picture: Picture, size: tuple[int, int]) -> Image.Image:
    """The SVG as RGBA pixels, stretched to `size`."""
    root: Element = ElementTree.fromstring(picture.read())
    root.attrib.update(width=str(size[0]), height=str(size[1]), preserveAspectRatio="none")
    try:
        png = _draw_with_resvg(root) or _draw_with_resvg_py(root)
    except ValueError as failure:
        message = f"{picture.name} can't be drawn ({failure}); save it again as plain SVG or PNG"
        raise InputError("bad-picture", message) from None
    return Image.open(io.BytesIO(png), formats=("PNG",)).convert("RGBA")


def has_text(picture: Picture) -> bool:
    """Whether it is an SVG with text, whose look depends on the system's fonts."""
    return picture.format == "svg" and bool(re.search(rb"[<:]text[\s/>]", picture.read()))


def _draw_with_resvg(root: Element) -> bytes | None:
    """The `resvg` package is the same renderer built for speed, three times `resvg_py`'s.

    It can't be told the generic font families, and lacks wheels for the newest Pythons.
    """
    beyond = any(tag_of(element) in ("text", "image", "feImage") for element in root.iter())
    if beyond or root.tag != f"{{{SVG_NAMESPACE}}}svg" or not find_spec("resvg"):
        return None
    import resvg

    options = resvg.usvg.Options.default()
    options.dpi, options.font_size = 96, 16
    try:
        tree = resvg.usvg.Tree.from_str(tostring(root, encoding="unicode"), options)
        return resvg.render(tree, (1, 0, 0, 0, 1, 0))
    except BaseException as failure:  # a Rust panic is no Exception, and has no class to import
        if type(failure).__name__ != "PanicException":
            raise
        return None


def _draw_with_resvg_py(root: Element) -> bytes:
    import resvg_py

    lettered = any(tag_of(element) == "text" for element in root.iter())
    if lettered:
        _ensure_fallback_font(root)
    return resvg_py.svg_to_bytes(
        svg_string=tostring(root, encoding="unicode"),
        dpi=96,
        skip_system_fonts=not lettered,
        font_dirs=_font_folders() if lettered else None,
        font_family="Source Sans 3",
        sans_serif_family="Source Sans 3",
        serif_family="Crimson Text",
        monospace_family="Source Code Pro",
    )


def _ensure_fallback_font(root: Element) -> None:
    """resvg leaves out text whose fonts are all missing."""
    for element in root.iter():
        if family := element.get("font-family"):
            element.set("font-family", f"{family}, sans-serif")
        if style := element.get("style"):
            element.set("style", re.sub(r"(font-family\s*:[^;]+)", r"\1, sans-serif", style))
