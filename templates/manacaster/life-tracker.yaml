styles:
  engraved: {font: Cinzel, weight: bold, align: center, valign: middle}

layers:
  - {kind: image, box: full, src: manacaster/life-tracker.svg}
  - {kind: text, style: engraved, box: [12, 8, 39.5, 8], text: Life, size: 18, color: "#efd08a"}
  # 20 down to 1, four to a row.
  - kind: text
    style: engraved
    repeat: {each: 20, as: place, step: [12, 12], columns: 4}
    box: [9.25, 21.5, 9, 7]
    text: "{{ 21 - place }}"
    size: 14
    color: "#fbefcf"
