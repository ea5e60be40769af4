layers:
  - {kind: frame, box: full, fill: {radial: true, center: [0.5, 0.4], reach: 1.4, colors: ["#3c5478", "#141c2b"]}}
  - {kind: icon, box: [21.75, 22, 20, 20], src: rpg:anchor, color: [gold, white]}
  - {name: motto, kind: text, box: [8, 48, 47.5, 12], text: Ebb, font: Marcellus, size: 20, color: white, align: center}
