# The back of every card: a template like any other.
design_size: poker
layers:
  - kind: frame
    box: full
    fill: {radial: true, reach: 1.5, colors: ["#3c5478", "#141c2b"]}
  - {kind: rectangle, box: trim, inset: 5, radius: 2, stroke: "#d9b45b", stroke_width: 0.4}
  - {kind: icon, box: [20.75, 22, 22, 22], src: crossed-swords, color: "#d9b45b"}
  - kind: text
    box: [8, 48, 47.5, 22]
    text: "{{ game.title }}"
    font: Cinzel
    size: 18
    min_size: 5
    bold: true
    color: white
    align: center
