"""Make a press's PDF of some pages: one CMYK picture for each, under vector text and die lines.

With one picture there is no transparency left, and no seam where it was flattened.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.colors import CmykColor
from pnp.faces import Face, Item, Shape
from pnp.findings import Finding, Place, job_error, make_finding, plural
from pnp.geometry import Box, Outline, translation
from pnp.inks.lettering import SplitFace, ink_lettering, split_faces
from pnp.inks.own_inks import converted_inks, keep_own_inks
from pnp.inks.palette import InkPalette
from pnp.inks.pdfx import Ground, Standard, write_pdfx
from pnp.inks.profiles import PressProfile
from pnp.paint.raster import pixel_size, rasterize, render_faces_pdf, with_bleed
from pnp.progress import track
from pnp.text.model import TextBlock

_MAX_PIXELS = 100_000_000
_DIE_WIDTH = 0.5


class PressSetup(NamedTuple):
    """How a factory's files are made."""

    profile: PressProfile
    standard: Standard
    bleed: float
    dpi: float


class PressPage(NamedTuple):
    """A face, and the lines that a die cuts and creases in it."""

    face: Face
    cuts: Outline = ()
    creases: Outline = ()


def render_press_pdf(
    name: str, title: str, pages: Sequence[PressPage], setup: PressSetup
) -> tuple[bytes, list[Finding]]:
    """Make the file of this `name`, and say where its inks or text aren't as they were given."""
    profile, standard, bleed, dpi = setup
    numbers = {page: number for number, page in enumerate(dict.fromkeys(pages))}
    faces = [with_bleed(replace(page.face, bleed=bleed), bleed) for page in numbers]
    for face in faces:
        if math.prod(pixel_size(face.size, dpi)) > _MAX_PIXELS:
            message = f"a page of {face.size} is too large at {dpi:g} dpi; give a lower --dpi"
            raise job_error("too-large", message, Place(name))
    splits, palette = split_faces(faces), InkPalette()
    images = rasterize([split.ground for split in splits], dpi)
    grounds, tops, knocked_out, findings = [], [], [], list[Finding]()
    for page, split in track(list(zip(numbers, splits, strict=True)), f"Separating {name}"):
        inks, size = profile.separate(image := next(images)), split.ground.size
        changes = keep_own_inks(split.ground, inks, dpi, profile)
        findings += _report_changed_inks(name, split, changes, profile.ink_limit)
        lettering, more = ink_lettering(split, inks, profile, palette)
        knocked_out += more
        tops.append(Face(size, (*lettering, *_draw_die(page, bleed, palette))))
        data = zlib.compress(inks.tobytes(), 3) if inks.any() else b""
        grounds.append(Ground(data, image.size, size, Box(bleed, bleed, *page.face.size)))
    kept = [item for split in splits for item in split.kept]
    why = f"see-through or partly covered, and so part of the {dpi:g} dpi picture, in four inks"
    findings += _report_text("flattened-text", name, kept, why)
    why = f"black on a dark ground, where overprinting would pass {profile.ink_limit}% ink"
    findings += _report_text("black-knocks-out", name, knocked_out, f"{why}, so it knocks out")
    order = [numbers[page] for page in pages]
    pdf = write_pdfx(title, render_faces_pdf(tops, dpi), grounds, order, palette, profile, standard)
    return pdf, list(dict.fromkeys(findings))


def _draw_die(page: PressPage, bleed: float, palette: InkPalette) -> Iterator[Item]:
    for name, lines in ("Cut", page.cuts), ("Crease", page.creases):
        if lines:
            stroke = Stroke(palette.spot(name), _DIE_WIDTH, join="round")
            yield Item(Shape(lines, None, stroke), page.face.trim, translation(bleed, bleed))


def _report_text(code: str, name: str, items: Sequence[Item], why: str) -> Iterator[Finding]:
    texts = [item.content.text for item in items if isinstance(item.content, TextBlock)]
    if texts := list(dict.fromkeys(" ".join(text.split())[:30] for text in texts if text.strip())):
        others = f", like {plural(len(texts) - 1, 'other text')}," if texts[1:] else ""
        yield make_finding(code, f"{texts[0]!r}{others} is {why}", Place(name))


def _report_changed_inks(
    name: str, split: SplitFace, changes: set[str], limit: int
) -> Iterator[Finding]:
    blocks = (item.content for item in split.lettering if isinstance(item.content, TextBlock))
    styles = (run.style for block in blocks for _, line in block.lines for run in line.runs)
    colors = {color for style in styles for color in (style.color, style.outline)}
    if "limit" in changes or any(isinstance(c, CmykColor) and sum(c.inks) > limit for c in colors):
        message = (
            f"a CMYK colour or picture has over {limit}% ink, so its cyan, magenta and yellow "
            "were lessened there; to choose the inks yourself, keep it within that"
        )
        yield make_finding("inks-changed", message, Place(name))
    converted = [(item.origin, what) for item, what in converted_inks(split.ground)]
    converted += [(Place(name), "CMYK with a `blend`")] if "blend" in changes else []
    for place, what in converted:
        message = (
            f"{what} is converted as an RGB picture is; to keep exact inks, "
            "give that art as a CMYK TIFF or JPEG, with no effect on it"
        )
        yield make_finding("inks-changed", message, place if place.file else Place(name))
