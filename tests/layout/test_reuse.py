from pnp.project.workspace import Workspace
from tests.projects import project


def texts(game):
    return [[item.content.text for item in p.front.items] for p in game.faces.cards()]


def test_cards_share_a_layer_only_where_it_reads_alike(tmp_path):
    rows = [["Name", "Bonus"], ["A", 1], ["B", "+1"], ["C", 1]]
    card = 'layers: [{kind: text, box: trim, text: "Gain {{ bonus }} until the end of your turn"}]'
    fields = "fields: {name: {type: text}, bonus: {type: integer}}"
    game = Workspace(project(tmp_path, rows, card, fields)).game("g")
    assert [text.split()[1] for [text] in texts(game)] == ["1", "+1", "1"]
    a, _, c = (piece.front.items[0] for piece in game.faces.cards())
    assert a.content is c.content
    assert (a.place.cell, c.place.cell) == ("B2", "B4")


def test_a_bare_number_in_yaml_keeps_its_spelling(tmp_path):
    card = """
        layers:
          - {kind: text, box: [+5, 5.0, 50, 9], text: +1, size: 9.50}
          - {kind: text, box: trim, text: "{{ game.version }} {{ odds.a }} {{ odds.a * 2 }}"}
    """
    rules = "version: 1.10\ntables: {odds: {a: 0.50}}"
    game = Workspace(project(tmp_path, [["Name"], ["A"]], card, rules)).game("g")
    assert texts(game) == [["+1", "1.10 0.50 1"]]
