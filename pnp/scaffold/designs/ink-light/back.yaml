# The back of every card. The rulebook's cover and the box are made from it too.
design_size: poker
let:
  tagline: none
layers:
  - {kind: rectangle, box: trim, inset: 5, stroke: "{{ theme.ink }}", stroke_width: 0.2}
  - {kind: rectangle, box: trim, inset: 6.2, stroke: "{{ theme.main }}", stroke_width: 0.3, dash: [0.3, 1.2]}
  - kind: stack
    box: trim
    padding: 10
    gap: 3
    align: center
    valign: middle
    layers:
      - {kind: icon, height: 13, src: "{{ theme.emblem }}", color: "{{ theme.main }}"}
      - {kind: text, text: "{{ game.title }}", font: "{{ theme.heading_font }}", size: 18, min_size: 5, weight: 600, leading: 1.05, color: "{{ theme.ink }}", align: center}
      - {kind: rectangle, width: 9, height: 0.5, fill: "{{ theme.main }}"}
      - {kind: text, text: "{{ tagline | upper }}", size: 6, min_size: 3, tracking: 0.2, color: "{{ theme.ink }}", align: center}
