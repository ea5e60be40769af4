"""Draw SVG pictures to pixels with resvg."""

import io
import re
from functools import cache
from importlib.util import find_spec
from xml.etree.ElementTree import Element, register_namespace, tostring

from defusedxml import ElementTree
from PIL import Image

from pnp.assets.art import Picture
from pnp.assets.packages import find_package_folder
from pnp.findings import InputError

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_TEXT_FONTS = ("fontpkg_source_sans_3", "fontpkg_crimson_text", "fontpkg_source_code_pro")

register_namespace("", SVG_NAMESPACE)
register_namespace("xlink", "http://www.w3.org/1999/xlink")


def tag_of(element: Element) -> str:
    """An element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


@cache
def _font_folders() -> list[str]:
    return [str(folder / "files") for folder in map(find_package_folder, _TEXT_FONTS) if folder]


def draw_svg(picture: Picture, size: tuple[int, int]) -> Image.Image:
    """Draw the SVG as RGBA pixels, stretched to `size`."""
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
    """Draw with the `resvg` package, if it can: it is three times as quick as `resvg_py`.

    It can't be told the generic font families, and lacks wheels for the newest Pythons.
    """
    unsupported = any(tag_of(element) in ("text", "image", "feImage") for element in root.iter())
    if unsupported or root.tag != f"{{{SVG_NAMESPACE}}}svg" or not find_spec("resvg"):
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

    with_text = any(tag_of(element) == "text" for element in root.iter())
    if with_text:
        _ensure_fallback_font(root)
    return resvg_py.svg_to_bytes(
        svg_string=tostring(root, encoding="unicode"),
        dpi=96,
        skip_system_fonts=not with_text,
        font_dirs=_font_folders() if with_text else None,
        font_family="Source Sans 3",
        sans_serif_family="Source Sans 3",
        serif_family="Crimson Text",
        monospace_family="Source Code Pro",
    )


def _ensure_fallback_font(root: Element) -> None:
    """Add a generic family to each font list, as resvg omits text whose fonts are all missing."""
    for element in root.iter():
        if family := element.get("font-family"):
            element.set("font-family", f"{family}, sans-serif")
        if style := element.get("style"):
            element.set("style", re.sub(r"(font-family\s*:[^;]+)", r"\1, sans-serif", style))
