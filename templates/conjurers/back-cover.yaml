design_size: a5

styles:
  heading: {font: Marcellus, size: 16, color: "#54297d", align: center, spacing: 4.5}

layers:
  - {kind: image, box: full, src: conjurers/back-cover.svg, fit: stretch}
  - kind: group
    box: [22, 25, 104, 158]
    layers:
      - {kind: rectangle, box: trim, radius: 6, fill: "#fbf5e4", stroke: "#221a2b", stroke_width: 0.8}
      - {kind: rectangle, box: [2, 2, 100, 154], radius: 4.4, stroke: "#c9982c", stroke_width: 0.4}
      - kind: text
        box: [8, 8, 88, 66]
        size: 12
        min_size: 9
        color: "#221a2b"
        features: lnum
        spacing: 1.2
        paragraphs:
          - {text: Your turn, style: heading}
          - "**Manifest.** Draw 4 Lux and pay Longevity."
          - "**Befriend.** Conjure, cast, brew, landscape, revitalize."
          - "**Engage.** Your Familiars may fight."
          - "**Regroup.** As Befriend."
          - "**Turnover.** Leftover Lux go under your Pot."
          - {text: To win, style: heading}
          - text: Reach 10 {fp}, outlast your rival’s {magic} and {vp}, or meet a card’s {instant-victory} Instant Victory.
            align: center
      - {kind: image, box: [30, 77, 44, 7.4], src: conjurers/divider.svg, fit: contain}
      - {kind: image, box: [6, 88, 92, 54], src: conjurers/element-cycles.svg, fit: contain}
      - kind: text
        box: [8, 145, 88, 6]
        text: +25% {atk} and {def} against the Element it points at
        size: 11
        features: lnum
        color: "#221a2b"
        align: center
