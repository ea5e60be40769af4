# The chart. Its sheet says which terrain each cell has.
styles:
  display: {font: Fraunces, weight: 800, align: center, valign: middle, wrap: false}

layers:
  - {kind: image, box: full, src: board.svg}
  - {kind: text, style: display, box: [14, 6, 170, 23], text: "{{ game.title }}", size: 52, align: left, color: "{{ palette.navy }}"}
  # Nine columns in 280 mm make each cell 40 mm across its corners, like a tile.
  - kind: group
    box: [12, 42, 280, 226]
    grid: {columns: 9, rows: 6, shape: hexagon, cells: cells, stroke: "{{ palette.cream }}", stroke_width: 0.7}
    layers:
      - {kind: image, box: trim, src: "cell-{{ cell.terrain | slug }}.svg"}
      - kind: text
        style: display
        when: cell.terrain == "Harbour"
        box: [9, 26.5, 22, 6]
        text: Harbour
        size: 12
        color: "{{ palette.cream }}"
  - kind: group
    box: [302, 44, 67, 92]
    repeat: {each: [Winds, Fortunes], as: stack, step: [0, 97]}
    layers:
      - {kind: rectangle, box: trim, radius: 4, fill: "{{ palette.navy }}", stroke: "{{ palette.aqua }}", stroke_width: 0.6}
      - {kind: ellipse, box: [15.5, 18, 36, 36], fill: "{{ palette.cream }}"}
      - {kind: icon, box: [21.5, 23, 24, 24], src: "{{ 'sail' if loop.first else 'fortune' }}"}
      - {kind: text, style: display, box: [4, 60, 59, 12], text: "{{ stack }}", size: 22, color: "{{ palette.cream }}"}
  - {kind: rectangle, box: [302, 238, 67, 29.5], radius: 4, fill: "{{ palette.cream }}"}
  - kind: text
    box: [307, 240, 59, 25.5]
    size: 12
    spacing: 0.4
    valign: middle
    features: lnum
    color: "{{ palette.navy }}"
    paragraphs:
      - "**1. Roll** the tide die."
      - "**2. Play** a Wind, and sail."
      - "**3. Land:** chart, light or load."
      - "**4. Draw** a Wind."
