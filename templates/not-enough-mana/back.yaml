layers:
  - {kind: image, box: full, src: back.svg}
  - kind: text
    box: [10.5, 11.4, 42.5, 17.6]
    font: Fraunces
    weight: 900
    size: 16
    align: center
    valign: middle
    leading: 1
    spacing: 0
    paragraphs:
      - {text: Not Enough, color: "{{ palette.ink }}"}
      - {text: MANA, color: "{{ palette.red }}", size: 29, leading: 0.95}
