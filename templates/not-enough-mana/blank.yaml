# A card to fill in by hand: the usual front, with room for a pen in place of its words.
extends: card.yaml
layers:
  - {name: name, when: "false"}
  - {name: type, text: spell}
  - kind: polygon
    style: inked
    box: [3.6, 48, 11, 11]
    sides: 16
    star: 0.85
    fill: "{{ palette.paper }}"
    stroke_width: 0.4
  - kind: text
    style: quotes
    text: “
    box: [6, 60, 3, 5]
  - kind: text
    style: quotes
    text: "!”"
    box: [53, 60, 4.5, 5]
  - {kind: line, style: ruled, from: [17, 56.2], to: [44.5, 56.2]}
  - {kind: line, style: ruled, from: [9.5, 64.5], to: [53, 64.5], stroke: "{{ palette.red }}"}
  - kind: line
    style: ruled
    from: [7, 70.5]
    to: [56.5, 70.5]
    repeat: {each: 3, step: [0, 6]}

styles:
  quotes: {style: prose, color: "{{ palette.red }}", size: 12, bold: true, italic: true}
  ruled: {stroke: "#8a7a5c", stroke_width: 0.2, dash: [0.4, 0.6]}
