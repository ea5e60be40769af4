# Every card's front: a screen print on almanac paper, in flat colours with an ink line.
let:
  family: school or type
  look: looks[family]
  discards: cost.symbols | length
  # The type line starts after the seal and its discards, and the effect under the incantation.
  type_left: 19.6 + 4.5 * discards if discards else 15.4
  effect_top: 64 if incantation else 59.4
  effect_bottom: 78.8 if flavour else 84

styles:
  display: {font: Fraunces, weight: 900, color: "{{ palette.ink }}", align: center, valign: middle}
  prose: {color: "{{ palette.ink }}", align: center, valign: middle}
  inked: {stroke: "{{ palette.ink }}", stroke_width: 0.55}

layers:
  - {kind: image, box: full, src: frame-paper.svg}
  - {name: art, kind: image, box: [4.75, 10.5, 54, 42], src: "{{ art }}"}
  - {kind: rectangle, style: inked, box: [4.75, 10.5, 54, 42]}

  - kind: image
    box: [3, 3.6, 57.5, 10.54]
    src: banner-{{ look.banner }}.svg
  - name: name
    kind: text
    style: display
    box: [9, 4.7, 45.5, 6.6]
    text: "{{ name }}"
    size: 12
    min_size: 9
    wrap: false

  - kind: rectangle
    style: inked
    box: [4.75, 52, 54, 5.6]
    fill: "{{ look.color }}"
    radius: [0, 0, 1.2, 1.2]
  - name: type
    kind: text
    style: display
    box: ["{{ type_left }}", 52.4, "{{ 52.4 - type_left }}", 4.8]
    text: >-
      {{ family }}{% if keywords %} · {{ keywords | first }}{% elif school %} spell{% endif %}
    color: "{{ palette.paper if look.dark else palette.ink }}"
    weight: 700
    size: 8
    min_size: 7
    align: right
    wrap: false
  - {name: emblem, kind: icon, box: [53.4, 52.6, 4.4, 4.4], src: "{{ family | slug }}"}

  - kind: group
    when: discards
    layers:
      - kind: rectangle
        style: inked
        box: [10, 52, "{{ 8.4 + 4.5 * discards }}", 5.6]
        radius: [0, 2.8, 2.8, 0]
        fill: "{{ palette.paper }}"
      - {kind: text, style: display, box: [14.7, 52.2, 3, 4.8], text: +, size: 10}
      - name: discards
        kind: icon
        box: [17.7, 52.7, 4.2, 4.2]
        src: "{{ symbol }}"
        repeat: {each: cost.symbols, as: symbol, step: [4.5, 0]}
  - {kind: image, when: cost is not none, box: [3.4, 47.8, 11.4, 11.4], src: cost-seal.svg}
  - name: cost
    kind: text
    style: display
    when: cost is not none
    box: [5.6, 50, 7, 7]
    text: "{{ cost.number }}"
    color: "{{ palette.paper }}"
    size: 16

  - name: incantation
    kind: text
    style: prose
    when: incantation
    box: [6, 59, 51.5, 4.8]
    text: “{{ incantation }}!”
    color: "{{ palette.red }}"
    bold: true
    italic: true
    size: 11.5
    min_size: 9
    wrap: false
  - name: effect
    kind: text
    style: prose
    box: [6, "{{ effect_top }}", 51.5, "{{ effect_bottom - effect_top }}"]
    text: "{{ text }}"
    weight: 600
    size: 10.5
    spacing: 0
    min_size: 8
    leading: 1.08

  - {kind: image, when: flavour, box: [21.75, 79.1, 20, 1.5], src: divider.svg}
  - name: flavour
    kind: text
    style: prose
    when: flavour
    box: [5, 81, 53.5, 3.6]
    text: "{{ flavour }}"
    italic: true
    size: 8
    min_size: 7
    wrap: false
