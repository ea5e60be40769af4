"""The `rulebook` and `reference` blocks of a ruleset. What is left out suits the page's size."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from pnp.colors import Color
from pnp.findings import InputError
from pnp.geometry import Box
from pnp.settings.model import ColorSetting, Model, one_or_more
from pnp.units import MM, PAPERS, Size, parse_length, parse_size


def parse_page_size(value: object) -> Size:
    """A paper's or a card's name, `[w, h]` or `"120x180"`."""
    size = parse_size(value, PAPERS)
    if min(size) < 40 * MM:
        raise InputError("bad-size", f"{size} is too small for a page; the least is 40 mm a side")
    return size


def _parse_type_size(value: object) -> float:
    size = parse_length(value, 1)
    if not 4 <= size <= 36:
        raise InputError("bad-value", f"{value} is no size for running text; use 4 to 36 pt")
    return size


def _parse_margin(value: object) -> float:
    length = parse_length(value)
    if length < 0:
        raise InputError("bad-value", "a margin can't be less than 0")
    return length


def check_bleed(length: float) -> float:
    if not 0 <= length <= 10 * MM:
        raise InputError("bad-value", "a book's bleed is from 0 to 10 mm")
    return length


def _parse_text_box(value: object) -> Box:
    if not isinstance(value, list | tuple) or len(value) != 4:
        raise InputError("bad-value", "a box is [x, y, width, height]")
    box = value if isinstance(value, Box) else Box(*map(parse_length, value))
    if min(box.width, box.height) < 10 * MM:
        raise InputError("bad-value", "the box is too small for text; the least is 10 mm a side")
    return box


_LENGTH = WithJsonSchema({"type": ["number", "string"]})
_NAME_OR_PAIR = WithJsonSchema({"type": ["string", "array"]})
PageSize = Annotated[Size, PlainValidator(parse_page_size), _NAME_OR_PAIR]
TypeSize = Annotated[float, PlainValidator(_parse_type_size), _LENGTH]
Margin = Annotated[float, PlainValidator(_parse_margin), _LENGTH]
TextBox = Annotated[Box, PlainValidator(_parse_text_box), WithJsonSchema({"type": "array"})]
Fonts = Annotated[tuple[str, ...], BeforeValidator(one_or_more)]


class Margins(Model):
    """`inside` is at the spine. One length stands for all four."""

    top: Margin | None = None
    bottom: Margin | None = None
    inside: Margin | None = None
    outside: Margin | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        if isinstance(data, str | int | float):
            return dict.fromkeys(("top", "bottom", "inside", "outside"), data)
        return data


class Colors(Model):
    """Without `paper`, nothing is printed behind the text."""

    accent: ColorSetting = Color(0.56, 0.16, 0.13)
    ink: ColorSetting = Color(0.11, 0.1, 0.1)
    paper: ColorSetting | None = None


class BookSettings(Model):
    """`cover`, `back_cover` and `page` name face templates, laid out at the page's size.

    `file` names a PDF that is the rulebook, in place of rulebook.md.
    """

    file: str | None = None
    bleed: Annotated[Margin, AfterValidator(check_bleed)] = 0
    size: PageSize | None = None
    columns: Literal[1, 2] = 1
    margins: Margins = Field(default_factory=Margins)
    font: Fonts = ()
    heading_font: Fonts = ()
    type_size: TypeSize | None = None
    language: str | None = None
    hyphenate: bool = True
    colors: Colors = Field(default_factory=Colors)
    subtitle: str | None = None
    cover: str | None = None
    back_cover: str | None = None
    page: str | None = None


class ReferenceSettings(Model):
    """`count` reference cards in all join the deck's sheets, carrying `fields`.

    `template` names the face template behind the text. Fonts and colours default to the book's.
    """

    count: Annotated[int, Field(ge=0, le=100)] = 0
    fields: dict[str, Any] = Field(default_factory=dict)
    template: str | None = None
    box: TextBox | None = None
    font: Fonts = ()
    heading_font: Fonts = ()
    type_size: TypeSize = 10
    min_type_size: TypeSize = 7
    colors: Colors | None = None
