# The rulebook's cover and the box's front.
design_size: a5

styles:
  gilt: {font: Cinzel, weight: bold, color: "#efd08a", align: center, valign: middle, wrap: false}

layers:
  - {kind: image, box: full, src: manacaster/cover.svg}
  - kind: text
    style: gilt
    box: [8.9, 15.8, 130.2, 21]
    text: "{{ game.title }}"
    size: 50.3
  - kind: icon
    box: [29.6, 36.8, 88.8, 4.2]
    src: manacaster/divider.svg
    color: "#e3bf6e"
  - kind: text
    style: gilt
    box: [8.9, 43, 130.2, 8.4]
    text: A duel of six elements
    size: 15.5
    tracking: 0.1
    color: "#fbefcf"
