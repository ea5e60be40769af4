# A Wind: a travel poster, with how far it sails in the corner.
styles:
  display: {font: Fraunces, weight: 800, align: center, valign: middle, wrap: false}

layers:
  - {name: paper, kind: rectangle, box: full, fill: "{{ palette.cream }}"}
  - {name: art, kind: image, box: [4, 4, 55.5, 55.5], src: "{{ art }}", radius: 1.5}
  - name: badge
    kind: group
    box: [5.5, 5.5, 10, 16]
    layers:
      - {kind: rectangle, box: trim, radius: 5, fill: "{{ palette.cream }}"}
      - {name: sail, kind: text, style: display, box: [0, 1, 10, 8], text: "{{ sail }}", size: 18, color: "{{ palette.navy }}"}
      - {kind: icon, box: [2.3, 8.8, 5.4, 5.4], src: sail}
  - name: name
    kind: text
    style: display
    box: [4.5, 61, 54.5, 7.5]
    text: "{{ name }}"
    size: 16
    min_size: 12
    color: "{{ palette.red }}"
  - {kind: line, from: [25, 69.6], to: [38.5, 69.6], stroke: "{{ palette.gold }}", stroke_width: 0.6}
  - name: effect
    kind: text
    box: [6, 71, 51.5, 13]
    text: "{{ text }}"
    size: 11
    features: lnum
    min_size: 9
    weight: 500
    leading: 1.1
    align: center
    valign: middle
    color: "{{ palette.navy }}"
