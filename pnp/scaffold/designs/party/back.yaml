# The back of every card. The rulebook's cover and the box are made from it too.
design_size: poker
let:
  tagline: none
layers:
  - {kind: frame, box: full, fill: "{{ theme.main }}"}
  - kind: group
    box: full
    clip: true
    layers:
      - {kind: polygon, box: [-58.25, -45.55, 180, 180], sides: 14, star: 0.12, fill: "#ffffff1c"}
  - kind: group
    box: [3.75, 16.45, 56, 56]
    anchor: center
    rotate: -7
    layers:
      - {kind: polygon, box: [1.2, 1.4, 56, 56], sides: 16, star: 0.84, fill: "{{ theme.ink }}"}
      - {kind: polygon, box: trim, sides: 16, star: 0.84, fill: "{{ theme.accent }}", stroke: "{{ theme.ink }}", stroke_width: 0.7}
      - kind: stack
        box: trim
        inset: [10, 9.5]
        gap: 1
        align: center
        valign: middle
        layers:
          - {kind: icon, height: 11, src: "{{ theme.emblem }}", color: "{{ theme.main }}"}
          - kind: text
            font: "{{ theme.heading_font }}"
            size: 23
            min_size: 5
            leading: 0.95
            color: "{{ theme.ink }}"
            align: center
            paragraphs: ["{{ game.title | upper }}", {text: "{{ tagline }}", size: 9}]
