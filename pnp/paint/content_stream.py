"""The content of a page or a form: its operators, and the resources that they name."""

from pnp.assets.art import DrawingPart
from pnp.paint import operators as op


class ContentStream:
    """Operators in coordinates whose y runs down, and the resources that they name."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.fonts: set[str] = set()
        self.objects: dict[str, str] = {}
        self.states: dict[str, str] = {}

    def add(self, *operators: str) -> None:
        self.operators.extend(operators)

    def alpha(self, fill: float, stroke: float | None = None) -> str:
        """The operator that sets these opacities."""
        shares = round(fill * 1000), round((fill if stroke is None else stroke) * 1000)
        name = f"A{shares[0]}_{shares[1]}"
        self.states[name] = f"<< /ca {shares[0] / 1000} /CA {shares[1] / 1000} >>"
        return f"/{name} gs"

    def blend(self, mode: str) -> str:
        """The operator that sets a blend mode, which is named as in CSS."""
        name = mode.title().replace("-", "")
        self.states[name] = f"<< /BM /{name} >>"
        return f"/{name} gs"

    def mask(self, form: int) -> str:
        """The operator after which paint shows only as far as the form, a group, is opaque."""
        self.states[f"M{form}"] = f"<< /SMask << /S /Alpha /G {form} 0 R >> >>"
        return f"/M{form} gs"

    def draw(self, number: int, *matrix: float, opacity: float = 1) -> None:
        """Draw a form or an image, transformed by `matrix`."""
        name = f"X{number}"
        self.objects[name] = f"{number} 0 R"
        fade = self.alpha(opacity) + " " if opacity < 1 else ""
        self.add(f"q {fade}{op.transform(*matrix)} /{name} Do Q")

    def add_path(self, part: DrawingPart, opacity: float = 1) -> None:
        fill = part.fill if part.fill and part.fill.alpha else None
        stroke = part.stroke
        if stroke and not (stroke.color.alpha and stroke.width):
            stroke = None
        if not part.outline or not (fill or stroke):
            return
        alphas = [opacity * (c.alpha if c else 1) for c in (fill, stroke.color if stroke else None)]
        verb = ("B" if stroke else "f") + "*" * part.even_odd if fill else "S"
        parts = (
            self.alpha(*alphas) if min(alphas) < 1 else "",
            op.fill_color(fill) if fill else "",
            op.stroke_style(stroke) if stroke else "",
        )
        self.add(f"q {' '.join(parts)} {op.path(part.outline)} {verb} Q")

    def extend(self, other: "ContentStream") -> None:
        self.operators += other.operators
        self.fonts |= other.fonts
        self.objects |= other.objects
        self.states |= other.states

    def to_bytes(self) -> bytes:
        return "\n".join(self.operators).encode("latin-1")
