# yaml-language-server: $schema=../../schemas/template.json
# The front of every card. Layers are drawn in order, the last on top.
# box: [x, y, width, height] in mm from the card's top left; `full` includes the bleed.
# Type sizes are in points. {{ name }} stands for the card's value in that column.
let:
  color: types[type].color

styles:
  number: {size: 13, bold: true, color: white, align: center, valign: middle}

layers:
  - name: background
    kind: frame
    box: full
    fill: ["{{ color }}", "{{ color | darken(0.45) }}"]  # a gradient, from top to bottom

  - name: title
    kind: text
    box: [4.5, 4, 45, 8]
    text: "{{ name }}"
    size: 14
    min_size: 9  # a long name shrinks, but never below this
    bold: true
    color: white
    valign: middle

  - {kind: ellipse, box: [51, 4, 8, 8], fill: white}
  - {name: cost, kind: text, box: [51, 4, 8, 8], text: "{{ cost }}", style: number, color: black}

  # For your own pictures, add an Art column and change the icon layer to
  #   {kind: image, box: [4, 14, 55.5, 34], src: "{{ art }}", radius: 2}
  - kind: frame
    box: [4, 14, 55.5, 34]
    radius: 2
    fill:
      radial: true
      reach: 1.4
      colors: [white, "{{ color | lighten(0.55) }}"]
  - name: picture
    kind: icon
    box: [18.75, 18, 26, 26]
    src: "{{ icon }}"
    color: "{{ color | darken(0.3) }}"

  - {kind: frame, box: [4, 50, 55.5, 26], radius: 2, fill: "#fdfaf3"}
  - name: rules
    kind: text
    box: [6, 51.5, 51.5, 23]
    size: 10
    min_size: 7
    valign: middle
    paragraphs:
      - {text: "{{ text }}", keywords: explained}
      - {text: "{{ flavour }}", italic: true, size: 8.5, color: "#555555"}

  - name: type
    kind: text
    box: [4.5, 77.5, 25, 7]
    text: "{{ type | upper }}"
    size: 9
    bold: true
    tracking: 0.1
    color: white
    valign: middle
  - name: stats
    when: type == "Unit"  # only Units get this layer
    kind: text
    box: [32, 77.5, 27, 7]
    text: "{damage} {{ attack }}   {mdi:heart} {{ health }}"
    style: number
    align: right
