# An isle, as large as a cell of the board.
layers:
  - {kind: image, box: full, src: "{{ art }}"}
  - {kind: rectangle, box: [0, 22, 40, 12.64], bleed: true, fill: "{{ palette.cream }}"}
  - kind: text
    box: [8.5, 22.4, 23, 4.4]
    text: "{{ name }}"
    font: Fraunces
    weight: 800
    size: 9
    min_size: 8
    wrap: false
    align: center
    valign: middle
    color: "{{ palette.navy }}"
  - kind: text
    box: [11, 26.6, 18, 4.8]
    size: 10
    bold: true
    features: lnum
    wrap: false
    align: center
    valign: middle
    color: "{{ palette.navy }}"
    paragraphs:
      - {when: kind == "Lighthouse", text: "{{ oil }}{oil} for {{ fame }}{fame}"}
      - {when: kind == "Store", text: "Take {{ oil }}{oil}"}
      - {when: kind == "Salvage", text: "Draw {fortune}"}
