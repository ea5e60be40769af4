# The back of every card. The rulebook's cover and the box are made from it too.
design_size: poker
let:
  tagline: none
layers:
  - {kind: frame, box: full, fill: "{{ theme.main | lighten(0.12) }}"}
  - {kind: rectangle, box: trim, inset: 3, radius: 5, fill: "{{ theme.paper }}"}
  - kind: group
    box: trim
    inset: 4.4
    radius: 3.8
    layers:
      - {kind: frame, box: trim, fill: ["#8fd6fb", "#e6f8ff"]}
      - {kind: icon, box: ["70%", "2%", "26%", "16%"], src: mdi:white-balance-sunny, color: "{{ theme.accent }}"}
      - {kind: icon, box: ["5%", "6%", "20%", "12%"], src: mdi:cloud, color: white}
      - {kind: icon, box: ["82%", "60%", "16%", "10%"], src: mdi:cloud, color: white}
      - {kind: ellipse, box: ["30%", "70%", "120%", "70%"], fill: "#a5df6f"}
      - {kind: ellipse, box: ["-45%", "76%", "130%", "70%"], fill: "#74c653"}
      - {kind: icon, box: ["6%", "84%", "9%", "9%"], src: mdi:flower, color: white}
      - {kind: icon, box: ["85%", "80%", "8%", "8%"], src: mdi:flower, color: "{{ theme.accent }}"}
  - kind: group
    box: [5.75, 21, 52, 52]
    anchor: center
    layers:
      - {kind: ellipse, box: trim, inset: 11, fill: white}
      - {kind: icon, box: trim, inset: 16, src: "{{ theme.emblem }}", color: "{{ theme.main }}"}
      - {kind: text, box: trim, curve: 18, text: "{{ game.title }}", font: "{{ theme.heading_font }}", size: 22, min_size: 4, weight: 800, color: "{{ theme.main | darken(0.15) }}", outline: white, outline_width: 0.7}
      - {kind: text, box: trim, curve: -21, when: game.title | length < 18, text: "{{ tagline }}", font: "{{ theme.heading_font }}", size: 13, min_size: 3, weight: 800, color: "{{ theme.ink }}", outline: white, outline_width: 0.5}
