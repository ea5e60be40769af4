# The back of every card. The rulebook's cover and the box are made from it too.
design_size: poker
let:
  tagline: none
styles:
  gilt: {border: ["{{ theme.accent | lighten(0.5) }}", "{{ theme.accent }}", "{{ theme.accent | darken(0.45) }}"], border_width: 0.7}
layers:
  - {kind: frame, box: full, fill: "{{ theme.main | darken(0.82) }}"}
  - kind: group
    box: trim
    inset: 4
    radius: 2
    layers:
      - kind: frame
        box: trim
        fill: {radial: true, center: [0.5, 0.4], reach: 1.5, colors: ["{{ theme.main }}", "{{ theme.main | darken(0.72) }}"]}
        texture: {src: stone, strength: 0.25}
      - {kind: polygon, box: [-42.25, -38, 140, 140], sides: 24, star: 0.14, fill: "{{ theme.accent | alpha(0.1) }}"}
      - {kind: frame, box: trim, radius: 2, style: gilt}
      - {kind: rectangle, box: trim, inset: 1.8, radius: 1, stroke: "{{ theme.accent | alpha(0.6) }}", stroke_width: 0.2}
  - {kind: polygon, box: [9.75, 14, 44, 44], sides: 8, star: 0.72, fill: ["{{ theme.accent | lighten(0.4) }}", "{{ theme.accent | darken(0.45) }}"]}
  - kind: frame
    box: [16.75, 21, 30, 30]
    radius: 15
    style: gilt
    shadow: true
    fill: {radial: true, colors: ["{{ theme.main | darken(0.2) }}", "{{ theme.main | darken(0.8) }}"]}
  - {kind: icon, box: [22.25, 26.5, 19, 19], src: "{{ theme.emblem }}", color: "{{ theme.accent | lighten(0.2) }}"}
  - kind: text
    box: [8, 60, 47.5, 20]
    font: "{{ theme.heading_font }}"
    size: 17
    min_size: 5
    weight: 800
    leading: 1.05
    color: "{{ theme.accent | lighten(0.35) }}"
    align: center
    valign: middle
    shadow: true
    paragraphs: ["{{ game.title }}", {text: "{{ tagline }}", size: 8, tracking: 0.15}]
