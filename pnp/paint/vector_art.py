"""Copy vector art into a PDF as forms. What several pictures have in common is written once."""

import hashlib
from functools import lru_cache
from re import Match
from typing import NamedTuple

from pnp.assets.art import Picture
from pnp.assets.pdf_forms import REFERENCE, PdfForm, extract_form
from pnp.assets.pictures import render_picture
from pnp.findings import Place, failing_at
from pnp.paint.reportlab_adapter import PdfCanvas

_MAX_KEPT_BYTES = 200_000  # of art whose form is kept for the next document
_MAX_DEPTH = 100  # of references followed at once

_extract_small_form = lru_cache(maxsize=500)(extract_form)


class CopiedForm(NamedTuple):
    """A form in the document. One that `blends` mustn't do so with what lies behind it."""

    number: int
    size: tuple[float, float]
    blends: bool


class FormCopier:
    """Copies pictures' forms into one document."""

    def __init__(self, canvas: PdfCanvas) -> None:
        self._canvas = canvas
        self._forms: dict[Picture, CopiedForm] = {}
        self._written: dict[bytes, int] = {}
        self.hidden_layers: list[int] = []

    def copy(self, picture: Picture) -> CopiedForm:
        if picture not in self._forms:
            with failing_at(Place(picture.name)):
                form = (extract_form if is_heavy(picture) else _extract_small_form)(picture)
            blends = any(b"/BM" in each.value for each in form.objects.values())
            self._forms[picture] = CopiedForm(self._copy_objects(form), form.size, blends)
        return self._forms[picture]

    def _copy_objects(self, form: PdfForm) -> int:
        """Write what the form refers to before it, so that equal objects have equal bytes."""
        numbers: dict[int, int] = {}
        begun: list[int] = []
        postponed: list[int] = []

        def renumber(match: Match[bytes]) -> bytes:
            if not match[1]:
                return match[0]
            if (old := int(match[1])) not in form.objects:
                return b"null"
            if (value := form.objects[old].value).startswith(b"/"):
                return b" " + value
            if old not in numbers:
                if old not in begun and len(begun) < _MAX_DEPTH:
                    write(old)
                else:  # a circle or a long chain, which needs its number before its content
                    numbers[old] = self._canvas.reserve()
                    postponed.extend([old] * (old not in begun))
            return b"%d 0 R" % numbers[old]

        def write(old: int) -> None:
            value, data = form.objects[old]
            begun.append(old)
            value = REFERENCE.sub(renumber, value) if b" R" in value else value
            begun.pop()
            key = value if data is None else hashlib.sha256(value + data).digest()
            is_shared = old not in numbers and b"/Type/OCG" not in value
            if is_shared and key in self._written:
                numbers[old] = self._written[key]
                return
            numbers[old] = self._written[key] = numbers.get(old) or self._canvas.reserve()
            if data is None:
                self._canvas.file.write_packed(numbers[old], value)
            else:
                self._canvas.file.write(numbers[old], value, data)

        write(form.number)
        while postponed:
            write(postponed.pop())
        self.hidden_layers += [numbers[old] for old in sorted(form.hidden) if old in numbers]
        return numbers[form.number]


def is_heavy(picture: Picture) -> bool:
    """Whether vector art takes many bytes, as it does with a photograph inside."""
    source = picture.source
    return not isinstance(source, bytes) or len(source) > _MAX_KEPT_BYTES


@lru_cache(maxsize=1024)
def is_opaque(picture: Picture) -> bool:
    """Whether the picture has no see-through part, judged from a small copy."""
    with failing_at(Place(picture.name)):
        return render_picture(picture, (64, 64)).mode == "RGB"
