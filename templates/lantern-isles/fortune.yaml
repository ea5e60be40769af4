# A Fortune: a picture in an arched window, and a label that says when to play it.
styles:
  display: {font: Fraunces, weight: 800, align: center, valign: middle, wrap: false}

layers:
  - {name: paper, kind: rectangle, box: full, fill: "{{ palette.navy }}"}
  - {name: rim, kind: rectangle, box: [4.5, 4.5, 54.5, 53], radius: [27, 27, 2, 2], fill: "{{ palette.gold }}"}
  - {name: art, kind: image, box: [5.3, 5.3, 52.9, 51.4], radius: [25.7, 25.7, 1.3, 1.3], src: "{{ art }}"}
  - {kind: rectangle, box: [16, 54.4, 31.5, 5.4], radius: 2.7, fill: "{{ palette.gold }}"}
  - name: label
    kind: text
    style: display
    box: [17, 54.4, 29.5, 5.4]
    text: "{{ timing }}"
    size: 8.5
    weight: 700
    color: "{{ palette.navy }}"
  - name: name
    kind: text
    style: display
    box: [4.5, 61, 54.5, 7]
    text: "{{ name }}"
    size: 14.5
    min_size: 12
    color: "{{ palette.cream }}"
  - {kind: rectangle, box: [4.5, 69, 54.5, 15.4], radius: 2, fill: "{{ palette.cream }}"}
  - name: effect
    kind: text
    box: [6.5, 70, 50.5, 13.4]
    text: "{{ text }}"
    size: 11
    features: lnum
    min_size: 9
    weight: 500
    leading: 1.1
    align: center
    valign: middle
    color: "{{ palette.navy }}"
