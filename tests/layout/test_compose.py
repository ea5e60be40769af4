import pytest

from pnp.assets.art import Drawing
from pnp.colors import parse_color
from pnp.faces import Frame
from pnp.findings import PnpError
from pnp.project.workspace import Workspace
from pnp.text.model import InlineIcon, Run
from pnp.units import MM
from tests.projects import project

ROWS = [
    ["Name", "Type", "Cost", "Text", "Level"],
    ["Wolf", "Unit", "1{fire}{fire}", "Guard. Deal 2 {fire}.", 5],
    ["Bolt", "Spell", "{fire}", None, 3],
]
RULES = """
    fields:
      name: text
      type: {type: choice, of: [Unit, Spell]}
      cost: cost
      text: text
      level: integer
    tables:
      words: {Guard: Blocks first.}
    glossary: words
"""


@pytest.fixture
def fronts(tmp_path):
    def lay_out(card, rows=ROWS, files=None):
        game = Workspace(project(tmp_path, rows, card, RULES, files)).game("g")
        return [piece.front for piece in game.faces.cards()]

    return lay_out


def mm(box):
    return [round(value / MM, 3) for value in box]


def runs(item):
    return [run for _, line in item.content.lines for run in line.runs]


def words(run):
    return "".join(word.text for word in run.words)


def test_boxes_and_bleed(fronts):
    face = fronts("""
        layers:
          - {kind: frame, box: full, fill: red}
          - {kind: frame, box: trim, fill: red}
          - {kind: frame, box: [0, 0, 63.5, 10], bleed: true, fill: red}
          - {kind: frame, box: [1in, 9pt, "{{ level * 2 }}", 4], fill: red}
    """)[0]
    assert [mm(item.box) for item in face.items] == [
        [-3.175, -3.175, 69.85, 95.25],
        [0, 0, 63.5, 88.9],
        [-3.175, -3.175, 69.85, 13.175],
        [25.4, 3.175, 10, 4],
    ]


def test_a_row_of_pips_ends_at_its_box(fronts):
    wolf, bolt = fronts("""
        layers:
          - kind: icon
            box: [50, 4, 5, 5]
            src: "{{ pip }}"
            repeat: {each: cost.symbols, as: pip, step: [6, 0], align: end}
    """)
    assert [mm(item.bounds)[0] for item in wolf.items] == [44, 50]
    assert [mm(item.bounds)[0] for item in bolt.items] == [50]
    assert isinstance(wolf.items[0].content.art, Drawing)


def test_a_repeated_group_fills_rows(fronts):
    face = fronts("""
        layers:
          - kind: group
            box: [2, 3, 10, 8]
            repeat: {each: level, where: item != 2, columns: 3}
            layers:
              - {kind: text, box: [1, 1, 8, 6], text: "{{ item }}"}
    """)[0]
    assert [(item.content.text, *mm(item.bounds)[:2]) for item in face.items] == [
        ("1", 3, 4),
        ("3", 13, 4),
        ("4", 23, 4),
        ("5", 3, 12),
    ]


def test_conditions_rotation_and_polygons(fronts):
    wolf, bolt = fronts("""
        layers:
          - {kind: polygon, box: [0, 0, 9, 9], sides: "{{ level }}"}
          - {kind: rectangle, box: [10, 10, 20, 4], rotate: 90, when: type == "Unit"}
    """)
    assert [len(face.items[0].content.outline) - 1 for face in (wolf, bolt)] == [5, 3]
    assert mm(wolf.items[1].bounds) == [18, 2, 4, 20]
    assert len(bolt.items) == 1


def test_extending_and_styles(fronts):
    base = """
        styles:
          loud: {size: 14, color: red}
          louder: {style: loud, bold: true}
        layers:
          - {name: ground, kind: frame, box: full, fill: white}
          - {name: title, kind: text, box: [5, 5, 50, 9], text: "{{ name }}", style: louder}
    """
    card = """
        extends: base.yaml
        styles:
          loud: {color: blue}
        layers:
          - {name: ground, fill: black}
          - {name: under, kind: ellipse, box: trim, before: title}
    """
    face = fronts(card, files={"templates/g/base.yaml": base})[0]
    assert [item.layer for item in face.items] == ["ground", "under", "title"]
    assert isinstance(face.items[0].content, Frame)
    assert face.items[0].content.fill == parse_color("black")
    style = runs(face.items[2])[0].style
    assert (style.size, style.weight, style.color) == (14, 700, parse_color("blue"))


def test_keywords_icons_and_paragraphs(fronts):
    wolf, bolt = fronts("""
        layers:
          - kind: text
            box: [2, 2, 60, 40]
            paragraphs:
              - {text: "{{ text }}", keywords: explained}
              - {text: "{{ type }}", size: 6}
    """)
    found = runs(wolf.items[0])
    styled = [
        (words(r).strip(), r.style.weight, r.style.italic) for r in found if isinstance(r, Run)
    ]
    assert styled[:2] == [("Guard", 700, False), ("(Blocks first.)", 400, True)]
    assert [r.icon.name for r in found if isinstance(r, InlineIcon)] == ["fire"]
    assert found[-1].style.size == 6
    assert bolt.items[0].content.text == "Spell"


def test_a_cell_is_never_evaluated(fronts):
    rows = [ROWS[0], ["{{ 7 * 7 }} {% x %} <b>", "Unit", None, None, 1]]
    face = fronts('layers: [{kind: text, box: trim, text: "{{ name }}{{ text }}"}]', rows)[0]
    assert face.items[0].content.text == rows[1][0]


def test_text_shrinks_and_then_faults_its_cell(fronts):
    card = 'layers: [{kind: text, box: [5, 5, 40, 9], text: "{{ name }}: {{ text }}", min_size: 6}]'
    rows = [ROWS[0], *(["Wolf", "Unit", None, "word " * n, 1] for n in (2, 14, 60))]
    short, long, endless = fronts(card, rows)
    assert runs(short.items[0])[0].style.size == 9
    assert 6 <= runs(long.items[0])[0].style.size < 9
    assert short.flaws == long.flaws == ()
    [(finding, box)] = endless.flaws
    assert (finding.code, finding.severity, finding.place.cell) == ("text-overflow", "error", "D4")
    assert finding.message.startswith("Wolf: ")
    assert mm(box) == [5, 5, 40, 9]


@pytest.mark.parametrize(
    ("layer", "text", "code", "severity"),
    [
        ('text, box: trim, text: "{{ name }} {{ text }}"', "\U0010fffd", "missing-glyph", "error"),
        ('text, box: trim, text: "{{ name }} {{ text }}"', "{zzz}", "unknown-icon", "warning"),
        ('text, box: [55, 5, 40, 9], text: "{{ text }}"', "over the edge", "text-cut", "error"),
        ('image, box: trim, src: "{{ text }}"', "gone.png", "missing-picture", "error"),
        ('frame, box: trim, fill: "{{ text }}"', "bleu", "bad-color", "error"),
        ('text, box: trim, text: a, font: "{{ text }}"', "No Such Face", "missing-font", "error"),
        ("ellipse, box: trim, repeat: text | int", "5000", "too-large", "error"),
    ],
)
def test_flaws_name_the_cell(fronts, layer, text, code, severity):
    face = fronts(
        f"layers: [{{kind: {layer}}}]", [ROWS[0], ["A longer name", "Unit", None, text, 1]]
    )[0]
    assert [(f.code, f.severity, f.place.cell) for f, _ in face.flaws] == [(code, severity, "D2")]


@pytest.mark.parametrize(
    ("layer", "mend"),
    [
        ("{kind: txt, box: trim}", "did you mean text?"),
        ("{kind: frame, box: trim, fil: red}", "did you mean fill?"),
        ("{kind: frame, box: [1, 2, 3], fill: red}", "[x, y, width, height]"),
        ("{kind: frame, fill: red}", "`box` is missing"),
        ("{kind: frame, box: trim, fill: {colours: [red]}}", "did you mean colors?"),
        ("{kind: frame, box: trim, shadow: {blurr: 1}}", "did you mean blur?"),
        ('{kind: text, box: trim, text: "{{ nmae }}"}', "did you mean name?"),
        ('{kind: text, box: trim, text: a, when: type == "Unti"}', "did you mean Unit?"),
        ("{kind: text, box: trim, text: a, style: big}", "add it under `styles`"),
        ("{kind: text, box: trim}", "`text` or `paragraphs`"),
        ("{kind: text, box: trim, text: a, valign: center}", "valign: it can't be"),
        ("{kind: text, box: trim, text: Hello, world}", "put quotes"),
        ('{kind: ellipse, box: trim, when: type == "Unit" or "Spell"}', "always holds"),
        ("{kind: frame, box: trim, border_width: 1}", "without `border`"),
        ("{kind: text, box: trim, text: a, size: 7, min_size: 9}", "swap them"),
        ("{kind: image, box: trim, src: text}", '"{{ text }}"'),
        ("{kind: path, box: trim, path: nonsense}", "as in SVG"),
    ],
)
def test_a_template_mistake_gives_its_line(fronts, layer, mend):
    with pytest.raises(PnpError) as caught:
        fronts(f"layers:\n  - {{kind: ellipse, box: trim}}\n  - {layer}\n")
    [finding] = caught.value.findings
    assert (finding.place.file, finding.place.line) == ("templates/g/card.yaml", 3)
    assert mend in finding.message


@pytest.mark.parametrize(
    "card",
    [
        "extends: card.yaml",
        "styles: {a: {style: b}, b: {style: a}}\nlayers: [{kind: ellipse, box: trim, style: a}]",
    ],
)
def test_rings_are_refused(fronts, card):
    with pytest.raises(PnpError, match="itself"):
        fronts(card)


def test_repeats_inside_repeats_are_bounded(fronts):
    inner = "{kind: ellipse, box: trim, repeat: 999}"
    for _ in range(3):
        inner = f"{{kind: group, box: trim, repeat: 999, layers: [{inner}]}}"
    with pytest.raises(PnpError, match=r"line 1: .*repeat less"):
        fronts(f"layers: [{inner}]")


def test_stars_round_a_blank_field_print_nothing(fronts):
    wolf, bolt = fronts('layers: [{kind: text, box: trim, text: "**{{ text }}** x *{{ level }}*"}]')
    assert bolt.items[0].content.text.strip() == "x 3"
    assert (runs(wolf.items[0])[0].style.weight, runs(wolf.items[0])[-1].style.italic) == (
        700,
        True,
    )


@pytest.mark.parametrize(
    ("layer", "code", "cell"),
    [
        ("icon, box: [40, 5, 5.5, 5.5], src: crown, repeat: level", "off-card", "E2"),
        ("frame, box: [70, 5, 6, 6], fill: red", "off-card", None),
        (
            "group, box: [5, 5, 50, 30], sides: 1, layers: [{kind: text, box: trim, text: ab}]",
            "text-cut",
            None,
        ),
        ("line, from: [1, 1], to: [9, 1], repeat: 3", "missing-key", None),
        ("frame, box: trim, texture: papper", "bad-value", None),
    ],
)
def test_nothing_is_lost_silently(fronts, layer, code, cell):
    [(finding, _)] = fronts(f"layers: [{{kind: {layer}}}]")[0].flaws
    assert (finding.code, finding.place.cell) == (code, cell)
    assert finding.place.file


@pytest.mark.parametrize("box", ["full", "trim"])
def test_a_group_of_the_whole_card_moves_nothing(fronts, box):
    inner = "{kind: ellipse, box: [5, 5, 9, 9]}, {kind: ellipse, box: full}"
    face = fronts(f"layers: [{{kind: group, box: {box}, layers: [{inner}]}}]")[0]
    assert [mm(item.bounds)[:2] for item in face.items] == [[5, 5], [-3.175, -3.175]]


def test_a_changed_layer_takes_its_new_style_and_place(fronts):
    base = "layers: [{name: a, kind: ellipse, box: trim},\n"
    base += "  {name: b, kind: text, box: trim, text: x, size: 7}]"
    card = (
        "extends: base.yaml\nstyles: {big: {size: 20}}\nlayers: [{name: b, style: big, before: a}]"
    )
    face = fronts(card, files={"templates/g/base.yaml": base})[0]
    assert [item.layer for item in face.items] == ["b", "a"]
    assert runs(face.items[0])[0].style.size == 20


def test_a_misspelt_row_of_a_table_is_found(tmp_path):
    card = 'layers: [{kind: frame, box: trim, fill: "{{ tint[type] }}"}]'
    rules = RULES.replace("tables:", "tables:\n      tint: {Unit: red, Spel: blue}")
    with pytest.raises(PnpError, match="did you mean Spell"):
        Workspace(project(tmp_path, ROWS, card, rules)).game("g").faces.cards()


def test_a_loop_cannot_multiply_an_expressions_cost(fronts, tmp_path):
    costly = "range(9999) | sum > item"
    with pytest.raises(PnpError, match=r"line 1: .*steps"):
        fronts(f"layers: [{{kind: ellipse, box: trim, repeat: 999, when: {costly}}}]")
    rules = f"rules: [{{for_each: item in range(9999), require: {costly}}}]"
    game = Workspace(project(tmp_path, ROWS, "layers: []", rules)).game("g")
    assert [finding.code for finding in game.cards.findings] == ["too-costly"]
