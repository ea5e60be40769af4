layers:
  - {kind: image, box: full, src: manacaster/combat-priority.svg}
  - kind: text
    box: [9, 26.5, 22, 7.5]
    text: "Combat\nPriority"
    font: Cinzel
    weight: bold
    size: 9
    leading: 1.05
    color: "#fbefcf"
    align: center
    valign: middle
