"""Projects with very many components, and with a very large one."""

from pathlib import Path

_CHIT = """\
layers:
  - {kind: frame, box: full, fill: "{{ color }}"}
  - {kind: text, box: trim, inset: 2, text: "{{ name }}", size: 8, align: center, valign: middle}
"""
_BOARD = """\
layers:
  - {kind: frame, box: full, fill: "#cfe3ea", texture: paper}
  - kind: group
    box: [20, 20, 960, 960]
    grid: {columns: 26, rows: 22, shape: hexagon, cells: cells, stroke: black}
    layers:
      - {kind: rectangle, box: trim, fill: "{{ cell.color }}", opacity: 0.5}
      - {kind: text, box: trim, text: "{{ cell.cell }}", align: center, valign: middle}
"""


def _color(number: int) -> str:
    return f"#{number * 2654435761 % 2**24 | 0x808080:06x}"


def _write(folder: Path, component: str, template: str, rows: list[str]) -> Path:
    game = folder / "templates" / "bench"
    game.mkdir(parents=True, exist_ok=True)
    ruleset = f"cards: cards.csv\ncomponents: [{{name: Pieces, front: piece.yaml, {component}}}]\n"
    files = {"ruleset.yaml": ruleset, "piece.yaml": template, "cards.csv": "Name\nCard\n"}
    for name, text in (files | {"pieces.csv": "\n".join(rows)}).items():
        (game / name).write_text(text, encoding="utf-8")
    return folder


def make_chits(folder: Path) -> Path:
    """Write a project of 10,000 round chits that all differ."""
    rows = ["Name,Color", *(f"C{number},{_color(number)}" for number in range(10_000))]
    return _write(folder, "shape: round, size: 19, rows: pieces.csv", _CHIT, rows)


def make_board(folder: Path) -> Path:
    """Write a project with a textured board of 1 m by 1 m, and 572 cells from a sheet."""
    rows = ["Cell,Color", *(f"{chr(65 + n % 26)}{n // 26 + 1},{_color(n)}" for n in range(572))]
    return _write(folder, "size: [1000, 1000], cells: pieces.csv", _BOARD, rows)
