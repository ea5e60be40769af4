layers:
  - {kind: image, box: full, src: manacaster/combat-priority.svg}
  - kind: text
    box: trim
    curve: -15.4
    text: Combat Priority
    font: Cinzel
    weight: bold
    size: 10
    tracking: 0.06
    color: "#fbefcf"
    shadow: true
