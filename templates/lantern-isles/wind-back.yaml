layers:
  - {name: picture, kind: image, box: full, src: back-wind.svg}
  - kind: text
    box: [6, 70.5, 51.5, 14]
    align: center
    valign: middle
    spacing: 0
    paragraphs:
      - {text: "{{ pile }}", font: Fraunces, weight: 800, size: 21, color: "{{ palette.cream }}"}
      - {text: LANTERN ISLES, font: Marcellus, size: 8, tracking: 0.25, color: "{{ palette.gold }}"}
