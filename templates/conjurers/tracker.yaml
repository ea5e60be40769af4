# Two fit on a sheet of A4 or Letter.
styles:
  label: {font: Marcellus, size: 15, color: "#221a2b", valign: middle}
  note: {size: 10, color: "#54465f", align: right, valign: middle, features: lnum}
  number: {style: label, size: 16, align: center}
  space: {stroke: "#b8862a", stroke_width: 0.7}

layers:
  - {kind: image, box: full, src: conjurers/tracker.svg, fit: stretch}
  - {kind: text, style: label, box: [48, 10, 100, 13], text: "{{ game.title }}", size: 30, align: center}
  - {kind: image, box: [73, 111.5, 50, 8.4], src: conjurers/divider.svg, fit: contain}

  - {kind: text, style: label, box: [14, 30, 60, 7], text: "{magic} Magic, in %"}
  - kind: text
    style: note
    box: [70, 30, 112, 7]
    text: "Each Level costs a beginner **10%**, a regular **6%** and an expert **3%**"

  # Each row is one space, repeated.
  - kind: group
    box: [11, 39, 15, 15]
    repeat: {each: range(11), as: tens, step: [15.9, 0]}
    layers:
      - {kind: ellipse, style: space, box: trim, fill: "{{ '#b594e0' | lighten(0.9 - tens * 0.06) }}"}
      - {kind: text, style: number, box: trim, text: "{{ tens * 10 }}"}
  - kind: group
    box: [11, 57, 15, 15]
    repeat: {each: range(10), as: ones, step: [15.9, 0]}
    layers:
      - {kind: ellipse, style: space, box: trim, fill: "{{ '#8fbdf0' | lighten(0.9 - ones * 0.06) }}"}
      - {kind: text, style: number, box: trim, text: "+{{ ones }}"}
  - {kind: ellipse, style: space, box: [170, 57, 15, 15], fill: "#fde3c0", dash: [1.2, 0.8]}
  - {kind: text, style: number, box: [170, 57, 15, 15], text: "{vp}VP", size: 11}

  - {kind: text, style: label, box: [14, 81, 70, 7], text: "{fp} Friendship Points"}
  - {kind: text, style: note, box: [90, 81, 92, 7], text: Reach **10** to win}
  - kind: group
    box: [11, 90, 15, 15]
    repeat: {each: range(11), as: points, step: [15.9, 0]}
    layers:
      - kind: ellipse
        style: space
        box: trim
        fill: "{{ '#f6d982' if loop.last else '#f490ae' | lighten(0.9 - points * 0.06) }}"
      - {kind: text, style: number, box: trim, text: "{{ points }}"}
