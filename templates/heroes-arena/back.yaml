layers:
  - {kind: image, box: full, src: back.svg}
  - kind: text
    box: [7, 15.8, 49.5, 17.4]
    font: Lilita One
    size: 15
    color: white
    align: center
    valign: middle
    leading: 1
    spacing: 0
    paragraphs:
      - Heroes & Treasure
      - {text: ARENA, size: 32, tracking: 0.04, leading: 0.95}
