# The back of every card. The rulebook's cover and the box are made from it too.
design_size: poker
let:
  tagline: none
layers:
  - kind: frame
    box: full
    fill:
      colors: ["{{ theme.main | darken(0.6) }}", "{{ theme.main }}", "{{ theme.accent }}"]
      at: [0, 0.32, 0.66]
  - kind: group
    box: full
    clip: true
    layers:
      - {kind: ellipse, box: [3.75, 7, 56, 56], fill: "{{ theme.accent | alpha(0.12) }}"}
      - {kind: ellipse, box: [9.25, 12.5, 45, 45], fill: "{{ theme.accent | alpha(0.22) }}"}
      - {kind: ellipse, box: [14.25, 17.5, 35, 35], fill: "{{ theme.accent | lighten(0.55) }}"}
      - {kind: icon, box: [20.25, 23, 23, 23], src: "{{ theme.emblem }}", color: "{{ theme.main | darken(0.62) }}"}
      - kind: path
        box: [0, 44, 63.5, 44.9]
        bleed: true
        stretch_path: true
        path: M0 9 L7 3 L11 6 L15 4 L24 12 L30 10 L37 13 L47 5 L51 7 L58 0 L64 7 L70 4 V48 H0 Z
        fill: "{{ theme.main | mix(theme.accent, 0.35) }}"
      - kind: path
        box: [0, 52, 63.5, 36.9]
        bleed: true
        stretch_path: true
        path: M0 2 L6 5 L13 0 L22 7 L27 5 L36 10 L45 4 L50 7 L60 3 L70 8 V40 H0 Z
        fill: "{{ theme.main | darken(0.2) }}"
      - kind: path
        box: [0, 61, 63.5, 27.9]
        bleed: true
        stretch_path: true
        path: M0 6 C12 0 20 2 32 6 C46 10 56 0 70 2 V31 H0 Z
        fill: "{{ theme.main | darken(0.58) }}"
  - kind: text
    box: [6, 68, 51.5, 15]
    font: "{{ theme.heading_font }}"
    size: 17
    min_size: 5
    tracking: 0.06
    leading: 1.05
    color: "{{ theme.paper }}"
    align: center
    valign: middle
    paragraphs: ["{{ game.title }}", {text: "{{ tagline | upper }}", size: 6, tracking: 0.25, color: "{{ theme.accent }}"}]
