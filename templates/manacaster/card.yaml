# What every card has. Actions use it as it is; unit.yaml and mana.yaml extend it.
# box: [x, y, width, height] in mm from the trimmed card's top left; `full` includes the bleed.
styles:
  engraved: {font: Cinzel, weight: bold, valign: middle, wrap: false}

layers:
  # With one element both ends are the same colour; with two, they blend.
  - name: frame
    kind: frame
    box: full
    fill:
      colors:
        - "{{ frames[elements | first] }}"
        - "{{ frames[elements | last] }}"
      at: [0.3, 0.7]
      angle: 0
  - {name: lattice, kind: image, box: full, src: manacaster/frame-pattern.svg}
  - name: art
    kind: image
    box: [3.5, 10.4, 56.5, 40.4]
    src: "{{ art }}"
  - {name: gilding, kind: image, box: full, src: manacaster/frame.svg}

  # The name takes what the cost leaves.
  - kind: stack
    box: [5.4, 3.9, 53.5, 6]
    direction: row
    gap: 1.1
    layers:
      - name: name
        kind: text
        style: engraved
        width: fill
        height: fill
        text: "{{ name }}"
        size: 9.5
        min_size: 7.5
        color: "#fbefcf"
      - name: cost
        kind: stack
        direction: row
        gap: 0.3
        layers:
          - kind: group
            when: cost.number
            width: 4.2
            height: 4.2
            layers:
              - {kind: icon, box: trim, src: generic}
              - kind: text
                box: trim
                text: "{{ cost.number }}"
                size: 10
                min_size: 7
                weight: 800
                features: lnum
                color: "#17101f"
                align: center
                valign: middle
          - kind: icon
            repeat: {each: cost.symbols, as: symbol}
            width: 4.2
            height: 4.2
            src: "{{ symbol | lower }}"
  - name: type
    kind: text
    style: engraved
    box: [6.2, 50.4, 42, 4]
    text: "{{ type }} · {{ subtype }}"
    size: 7.5
    min_size: 6
    color: "#efd08a"
  - name: number
    kind: text
    box: [48.5, 50.4, 8.8, 4]
    text: "{{ number }}/{{ set_size }}"
    size: 6.5
    weight: medium
    features: lnum
    color: "#cdbb94"
    align: right
    valign: middle

  - name: rules
    kind: text
    box: [6.2, 56.4, 51.1, 24.6]
    size: 10.5
    min_size: 7
    leading: 1.1
    features: lnum
    color: "#17101f"
    align: center
    valign: middle
    paragraphs:
      - repeat: {each: keywords, as: keyword}
        text: "**{{ keyword }}** *({{ abilities[keyword].reminder }})*"
        spacing: 0.6
      - text: "{{ text }}"
        keywords: bold
        spacing: 0.6
      - text: "{{ flavour }}"
        font: Crimson Text
        italic: true
        size: 8.6
        leading: 1
        color: "#5e3f17"
        spacing: 1.8
