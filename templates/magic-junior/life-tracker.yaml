styles:
  big: {weight: 800, color: "#3d2a3f", align: center, valign: middle}

layers:
  # The picture has no bleed of its own, so a stretched copy lies behind it.
  - {kind: image, box: full, src: magic-junior/life-tracker.svg, fit: stretch}
  - {kind: rectangle, box: [0, 0, 148, 5], bleed: true, fill: "#b8dfeb"}
  - {kind: image, box: trim, src: magic-junior/life-tracker.svg}
  - {kind: text, style: big, box: [46, 7, 56, 11], text: "{life} My life", size: 24}
  # 0 to 20 along a winding path of three rows; the middle row runs backwards.
  - kind: text
    style: big
    repeat:
      each: [0, 1, 2, 3, 4, 5, 6, 13, 12, 11, 10, 9, 8, 7, 14, 15, 16, 17, 18, 19, 20]
      as: n
      columns: 7
      step: [19, 23.5]
    box: [11, 35, 12, 10]
    text: "{{ n }}"
    size: 20
  - kind: group
    repeat: {each: [Grown-up, Child], as: player, step: [76, 0]}
    box: [43.5, 95.3, 23, 6]
    layers:
      - {kind: rectangle, box: trim, fill: "#fff5de", radius: 3}
      - {kind: text, style: big, box: trim, text: "{{ player }}", size: 11}
