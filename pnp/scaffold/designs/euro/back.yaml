# The back of every card. The rulebook's cover and the box are made from it too.
design_size: poker
let:
  tagline: none
layers:
  - {kind: frame, box: full, fill: "{{ theme.main }}", texture: {src: linen, strength: 0.14}}
  - kind: group
    box: trim
    inset: 4
    radius: 1.6
    layers:
      - kind: polygon
        box: [0.85, 0.9, 4.4, 4.4]
        sides: 4
        star: 0.4
        repeat: {each: 117, columns: 9, step: [6.175, 6.22]}
        fill: "{{ theme.paper | alpha(0.14) }}"
  - {kind: rectangle, box: trim, inset: 4, radius: 1.6, stroke: "{{ theme.accent }}", stroke_width: 0.4}
  - kind: group
    box: [8.75, 21.45, 46, 46]
    anchor: center
    layers:
      - {kind: frame, box: trim, radius: 23, fill: "{{ theme.paper }}", border: "{{ theme.accent }}", border_width: 1, shadow: true}
      - {kind: ellipse, box: trim, inset: 10.5, fill: "{{ theme.main }}"}
      - {kind: icon, box: trim, inset: 15, src: "{{ theme.emblem }}", color: "{{ theme.accent }}"}
      - {kind: text, box: trim, curve: 15.3, text: "{{ game.title | upper }}", font: "{{ theme.heading_font }}", size: 14, min_size: 4, weight: 700, tracking: 0.08, color: "{{ theme.ink }}"}
      - {kind: text, box: trim, curve: -18.2, when: game.title | length < 18, text: "{{ tagline or '{mdi:rhombus} {mdi:rhombus} {mdi:rhombus}' }}", font: "{{ theme.heading_font }}", size: 8, min_size: 3, color: "{{ theme.main }}"}
