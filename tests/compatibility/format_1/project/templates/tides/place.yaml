extends: card.yaml
lenient: true
size: [63.5, 95]
layers:
  - {name: title, color: gold, font: Fraunces, italic: true}
  - {kind: rectangle, box: [0, 0, 63.5, 11], bleed: true, fill: black, before: title}
  - {kind: text, box: [4, 86, 55.5, 5], text: "Price {{ price }}", font: Baloo 2, color: white, rotate: 180, valign: bottom}
