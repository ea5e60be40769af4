# The back of every card. The rulebook's cover and the box are made from it too.
design_size: poker
let:
  tagline: none
layers:
  - {kind: frame, box: full, fill: {radial: true, center: [0.5, 0.4], reach: 1.3, colors: ["{{ theme.main | darken(0.62) }}", "{{ theme.ink }}"]}}
  - kind: path
    box: trim
    inset: 4
    stretch_path: true
    path: M5 0 H20 L22 1.5 H34 L36 0 H51 L56 5 V76 L51 81 H36 L34 79.5 H22 L20 81 H5 L0 76 V5 Z
    stroke: "{{ theme.main }}"
    stroke_width: 0.35
  - {kind: ellipse, box: [8.75, 13, 46, 46], stroke: "{{ theme.main | alpha(0.6) }}", stroke_width: 1.4, dash: [0.2, 1.3]}
  - {kind: ellipse, box: [12.25, 16.5, 39, 39], stroke: "{{ theme.main }}", stroke_width: 0.8, dash: [24, 6.63]}
  - {kind: ellipse, box: [14.75, 19, 34, 34], stroke: "{{ theme.accent }}", stroke_width: 0.25, dash: [8, 27.6]}
  - {kind: polygon, box: [17.75, 22, 28, 28], sides: 6, fill: "{{ theme.ink }}", stroke: "{{ theme.main }}", stroke_width: 0.4}
  - {kind: icon, box: [24.75, 29, 14, 14], src: "{{ theme.emblem }}", color: "{{ theme.paper }}"}
  - kind: text
    box: [8, 62, 47.5, 18]
    font: "{{ theme.heading_font }}"
    size: 15
    min_size: 5
    weight: 800
    tracking: 0.1
    leading: 1.05
    color: "{{ theme.paper }}"
    align: center
    valign: middle
    paragraphs: ["{{ game.title | upper }}", {text: "{{ tagline | upper }}", size: 7, color: "{{ theme.accent }}"}]
