# What every card has. familiar.yaml and spell.yaml each add the lower part.
let:
  frame: (element or (kind if kind == "Ingredient" else type)) | lower
  symbol: (element or kind or type) | lower
  # Across the Level shape, in mm: with few sides it must be larger to clear the symbol.
  span: |
    [9.4, 14, 15.6, 12.4, 11.2, 10.8][level - 1]
  # A no-break space keeps each icon on the line of the number or word before it.
  wording: text | replace(" {", "\u00a0{")

styles:
  words: {color: "#221a2b", align: center, valign: middle, features: lnum}

layers:
  - {name: art, kind: image, box: [5.25, 10, 53, 44.8], src: "{{ art }}"}
  - {kind: image, box: full, src: "conjurers/frame-{{ frame }}.svg", fit: stretch}

  # As many sides as the Level: 1 is a circle and 2 a lens. The triangle hangs point down.
  - kind: stack
    box: [23.75, 1.4, 16, 16]
    align: center
    valign: middle
    layers:
      - name: level
        kind: polygon
        sides: "{{ level }}"
        height: "{{ span }}"
        rotate: "{{ 180 if level == 3 else 0 }}"
        fill: ["#fcefb4", "#eab53c"]
        stroke: "#221a2b"
        stroke_width: 0.45

  - name: title
    kind: text
    style: words
    box: [7.5, 53, 48.5, 5.6]
    text: "{{ name }}"
    font: Marcellus
    size: 12.5
    min_size: 8
    wrap: false

  - name: type
    kind: text
    style: words
    box: [12.5, 59.2, 38.5, 3.2]
    text: "Level {{ level }} {{ element ~ ' Familiar' if element else type }}{{ ' · ' ~ kind if kind }}"
    weight: medium
    size: 7.5
    min_size: 6.5
    wrap: false
