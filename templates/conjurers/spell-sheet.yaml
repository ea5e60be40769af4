# A deck list to fill in by hand. Two fit on a sheet of A4 or Letter.
styles:
  label: {font: Marcellus, size: 10.5, color: "#221a2b", valign: middle}
  rule: {stroke: "#8f84a3", stroke_width: 0.2}

layers:
  - {kind: image, box: full, src: conjurers/spell-sheet.svg, fit: stretch}
  - {kind: text, style: label, box: [34, 12, 60, 11], text: "{{ name }}", size: 24, align: center}
  - kind: icon
    box: [61.5, 25, 5, 5]
    src: "{{ element | lower }}"
    repeat: {each: elements, as: element, step: [6.5, 0], align: center}

  - {kind: text, style: label, box: [13, 35, 18, 6], text: Conjurer}
  - {kind: line, style: rule, from: [29, 39.6], to: [76, 39.6]}
  - {kind: text, style: label, box: [79, 35, 11, 6], text: Rank}
  - {kind: line, style: rule, from: [89, 39.6], to: [116, 39.6]}

  - {kind: rectangle, box: [12, 44, 104, 7], radius: [2, 2, 0, 0], fill: "#e3d0ee"}
  - kind: group
    box: ["{{ column.x }}", 44, "{{ column.width }}", 133]
    repeat:
      as: column
      each:
        - {title: Qty, x: 12, width: 11}
        - {title: Spell, x: 23, width: 46}
        - {title: Level, x: 69, width: 13}
        - {title: Element or kind, x: 82, width: 34}
    layers:
      - {kind: text, style: label, box: [0, 0, "{{ column.width }}", 7], text: "{{ column.title }}", align: center}
      - {kind: line, style: rule, from: [0, 7], to: [0, 133], when: not loop.first}
  - kind: line
    style: rule
    from: [12, 57.3]
    to: [116, 57.3]
    repeat: {each: 20, step: [0, 6.3]}
