layers:
  - {kind: rectangle, box: full, fill: "#23344d"}
  - {kind: text, box: [8, 20, "{{ width - 16 }}", 20], text: "{{ game.title }}", size: 24, color: white, align: center}
