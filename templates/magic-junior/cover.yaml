# The rulebook's cover and the box's front.
design_size: a5

styles:
  label: {align: center, valign: middle, wrap: false}

layers:
  - {kind: image, box: full, src: magic-junior/cover.svg}
  - kind: text
    style: label
    box: [26.6, 31.5, 94.7, 18.9]
    text: "{{ game.title }}"
    size: 41.4
    weight: 800
    color: "#c22a44"
