# Every card's front: a screen print on almanac paper, in flat colours with an ink line.
let:
  family: school or type
  look: looks[family]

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
  # The type line starts after the seal and its discards.
  - kind: stack
    box: [10, 52, 42.4, 5.6]
    direction: row
    gap: 1.2
    layers:
      - kind: stack
        when: cost.symbols
        direction: row
        height: fill
        padding: [0, 1, 0, 4.7]
        panel: {kind: rectangle, style: inked, radius: [0, 2.8, 2.8, 0], fill: "{{ palette.paper }}"}
        layers:
          - {kind: text, style: display, width: 3, text: +, size: 10}
          - name: discards
            kind: stack
            direction: row
            gap: 0.3
            layers:
              - {kind: icon, repeat: {each: cost.symbols, as: symbol}, height: 4.2, src: "{{ symbol }}"}
      - name: type
        kind: text
        style: display
        width: fill
        text: >-
          {{ family }}{% if keywords %} · {{ keywords | first }}{% elif school %} spell{% endif %}
        color: "{{ palette.paper if look.dark else palette.ink }}"
        weight: 700
        size: 8
        min_size: 7
        align: right
        wrap: false
  - {name: emblem, kind: icon, box: [53.4, 52.6, 4.4, 4.4], src: "{{ family | slug }}"}

  - {kind: image, when: cost is not none, box: [3.4, 47.8, 11.4, 11.4], src: cost-seal.svg}
  - name: cost
    kind: text
    style: display
    when: cost is not none
    box: [5.6, 50, 7, 7]
    text: "{{ cost.number }}"
    color: "{{ palette.paper }}"
    size: 16

  - kind: stack
    box: [5, 59, 53.5, 25.6]
    align: center
    gap: 0.3
    layers:
      - name: incantation
        kind: text
        style: prose
        when: incantation
        height: 4.8
        padding: [0, 1]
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
        height: fill
        padding: [0, 1]
        text: "{{ text }}"
        weight: 600
        size: 10.5
        spacing: 0
        min_size: 8
        leading: 1.08
      - {kind: image, when: flavour, width: 20, height: 1.5, src: divider.svg}
      - name: flavour
        kind: text
        style: prose
        height: 3.6
        text: "{{ flavour }}"
        italic: true
        size: 8
        min_size: 7
        wrap: false
