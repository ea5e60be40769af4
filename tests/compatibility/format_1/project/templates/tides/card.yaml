format: 1
let:
  dark: tint | darken(0.4)
styles:
  label: {size: 7, color: white, valign: middle}
  figure: {style: label, size: 11, weight: black, align: center}
layers:
  - name: ground
    kind: frame
    box: full
    fill: {colors: ["{{ tint }}", "{{ tint | mix('black', 0.2) }}", "{{ dark }}"], at: [0, 0.3, 1], angle: 70}
  - {name: title, kind: text, box: [4, 3.5, 38, 7], text: "{{ name }}", font: Cinzel, size: 12, min_size: 6, bold: true, color: white, valign: middle, wrap: false}
  - name: cost
    kind: icon
    box: [55, 4.5, 4.5, 4.5]
    src: "{{ symbol }}"
    repeat: {each: cost.symbols, as: symbol, where: symbol != "X", step: [5, 0], align: end}
  - {name: art, kind: image, box: [4, 12, 30, 20], src: "{{ art }}", radius: [2, 0, 2, 0], focus: top left, zoom: 1.1}
  - {kind: image, box: [36, 12, 10, 10], src: "{{ art }}", fit: contain, flip: horizontal, opacity: 0.8}
  - {kind: image, box: [48, 12, 10, 10], src: mask.png, fit: stretch, color: [gold, red], sides: 5, star: 0.5}
  - {kind: frame, box: [36, 24, 6, 6], src: "badge-{{ number }}.png", radius: 1}
  - {kind: image, box: [44, 24, 6, 6], src: "badge-{{ number }}.png"}
  - {kind: polygon, box: [52, 24, 6, 6], sides: 5, star: 0.45, fill: gold, when: number > 1}
  - {kind: frame, box: [4, 34, 9, 7], fill: "#e9d8ab", texture: {src: parchment, strength: 0.4, scale: 2}, bevel: {width: 1, strength: -0.4}}
  - {kind: frame, box: [15, 34, 9, 7], fill: silver, texture: tile.png, shadow: {color: "#00000080", blur: 1, offset: [0.5, 0.5]}}
  - {kind: frame, box: [26, 34, 9, 7], fill: white, mask: mask.png}
  - {kind: frame, box: [37, 34, 7, 7], fill: white, sides: "{{ types[type].sides }}", border: [gold, "#7a5a10"], border_width: 0.7, shadow: {inside: true}}
  - {kind: frame, box: [46, 34, 6, 7], src: gradient.svg, mask: flat.svg, path: M0 0 L6 0 L3 7 Z}
  - {kind: frame, box: [53.5, 34, 6, 7], src: flat.svg, texture: text.svg, bevel: 0.5, shadow: true}
  - {kind: frame, box: [4, 43, 55.5, 28], src: panel.png, slice: 0.25}
  - {name: watermark, kind: icon, box: [24, 49, 16, 16], src: wave, color: "{{ tint | alpha(0.1) }}", rotate: 15}
  - name: rules
    kind: text
    box: [6, 45, 51.5, 24]
    padding: 1
    size: 9
    min_size: 6
    leading: 1.1
    paragraphs:
      - {text: "{{ text }}", keywords: explained, align: justify, hyphenate: true}
      - {text: "Needs {{ item }}.", repeat: {each: needs}, font: Source Code Pro, size: 7}
      - {text: "{{ flavour }}", when: flavour, italic: true, font: Crimson Text, spacing: 1, align: right}
  - kind: group
    box: [4, 72, 30, 6]
    clip: true
    opacity: 0.9
    layers:
      - {kind: rectangle, box: trim, radius: 1, fill: "#00000060", stroke: white, stroke_width: 0.2, dash: [1, 0.5]}
      - {kind: ellipse, box: [1, 0.7, 2, 2], fill: white, repeat: {each: might, step: [2.5, 2.5], columns: 2}}
      - {kind: path, box: [24, 1, 8, 8], path: M0 0 C4 0 8 2 8 6 L0 4 Z, fill: [white, gold]}
      - {kind: text, box: [7, 0, 17, 6], style: label, text: "{{ type | upper }}", tracking: 0.08}
  - {kind: line, from: [4, 79.5], to: [59.5, 79.5], stroke: white, stroke_width: 0.25}
  - {name: might, when: might is not none, kind: text, box: [46, 72, 13, 6], style: figure, font: Lilita One, text: "{blow}{{ might }}", outline: black, outline_width: 0.2}
  - {kind: text, box: [35, 72, 11, 6], style: label, font: Fredoka, text: "{{ odds }}{% if rare %} ★{% endif %}"}
  - kind: text
    box: [4, 80.5, 55.5, 4.5]
    style: label
    font: Source Sans 3
    features: [smcp, -liga]
    text: "{{ game.title }} {{ game.version }} · {{ number | pad(3) }}/{{ set_size }} · {{ count | plural('copy', 'copies') }} {{ added }}"
