"""Emoji as pictures: OpenMoji's drawings, or a colour font's glyph."""

import re
from pathlib import Path

import uharfbuzz as hb

from pnp.assets.art import Icon, Picture, SvgOrigin
from pnp.assets.svg_converter import convert_svg
from pnp.files.cache import digest
from pnp.text.typeface import Typeface

_PICTOGRAPH = re.compile(
    "[©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏺Ⓜ▪▫▶◀◻-◾☀-➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙\U0001f004\U0001f0cf\U0001f170-\U0001faff]"
)
# Unicode's Emoji_Presentation: in colour unless the text asks otherwise.
_COLOR_BY_DEFAULT = re.compile(
    "[⌚⌛⏩-⏬⏰⏳◽◾☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓-❕❗➕-➗➰➿⬛⬜⭐⭕"
    "\U0001f004\U0001f0cf\U0001f18e-\U0001faff]"
)
_ASKS_FOR_COLOR = re.compile("[\ufe0f\u200d\u20e3\U0001f3fb-\U0001f3ff]")
_PIXELS_PER_EM = 256  # 600 dpi for type up to 30 pt
_OPENMOJI_BOX = b'viewBox="0 0 72 72"'
_OPENMOJI_TIGHT_BOX = b'viewBox="3 3 66 66"'  # its drawings keep a wide margin


def is_pictograph(cluster: str) -> bool:
    """Whether there may be an emoji for it."""
    return bool(_PICTOGRAPH.match(cluster)) or cluster.endswith("\u20e3")


def is_color_emoji(cluster: str) -> bool:
    """Whether it should print as a colour emoji, and as a plain glyph only if there is none."""
    if not is_pictograph(cluster) or "\ufe0e" in cluster:
        return False
    return bool(_COLOR_BY_DEFAULT.match(cluster) or _ASKS_FOR_COLOR.search(cluster))


def load_openmoji(cluster: str, package: Path) -> Icon | None:
    """Load OpenMoji's drawing of the cluster from its package's folder, if it has one."""
    bare = re.sub("[\ufe0e\ufe0f]", "", cluster)
    if len(bare) > 12:
        return None
    # Its file names have the variation selectors that a keyboard would send, or none.
    spellings = [""]
    for part in bare.split("\u200d"):
        forms = (part, part[:1] + "\ufe0f" + part[1:])
        spellings = [f"{start}\u200d{form}" for start in spellings for form in forms]
    for spelling in spellings:
        name = "-".join(f"{ord(character):04X}" for character in spelling[1:])
        try:
            data = (package / "openmoji" / "svg" / f"{name}.svg").read_bytes()
        except OSError:
            continue
        data = data.replace(_OPENMOJI_BOX, _OPENMOJI_TIGHT_BOX, 1)
        pdf = convert_svg(data, bare, (264, 264))
        return Icon(bare, Picture(digest(data), "svg", 66, 66, bare, pdf, svg=SvgOrigin(data)))
    return None


def render_font_emoji(cluster: str, typeface: Typeface) -> Icon | None:
    """Render a colour font's picture, if it has a single one for the whole cluster."""
    font = hb.Font(typeface.hb_face)
    buffer = hb.Buffer()
    buffer.add_str(cluster.replace("\ufe0e", ""))
    buffer.guess_segment_properties()
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    hb.shape(font, buffer)
    glyphs = [info.codepoint for info in buffer.glyph_infos]
    if len(glyphs) != 1 or not glyphs[0]:
        return None
    data = font.get_glyph_color_png(glyphs[0]).data or _paint_layered_glyph(font, glyphs[0])
    if not data:
        return None
    width, height = int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    bare = re.sub("[\ufe0e\ufe0f]", "", cluster)
    return Icon(bare, Picture(digest(data), "raster", width, height, bare, data))


def _paint_layered_glyph(font: hb.Font, glyph: int) -> bytes | None:
    """Paint a COLR glyph, as Windows has them, into a PNG."""
    from PIL import Image

    from pnp.assets.pictures import encode_image

    font.scale = (_PIXELS_PER_EM, _PIXELS_PER_EM)
    box = font.get_glyph_extents(glyph)
    painter = hb.RasterPaint()
    if not box or max(abs(box.width), abs(box.height)) > 8 * _PIXELS_PER_EM:
        return None
    if not painter.set_glyph_extents(box) or not painter.paint_glyph_or_fail(font, glyph):
        return None
    painted = painter.render()
    size = painted.extents.width, painted.extents.height
    image = Image.frombytes("RGBA", size, painted.buffer, "raw", "BGRa", painted.extents.stride, -1)
    return encode_image(image, "PNG")
