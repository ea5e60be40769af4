layers:
  - {kind: rectangle, box: full, fill: "{{ tint }}"}
  - {kind: text, box: [2, 2, "{{ width - 4 }}", "{{ height - 4 }}"], text: "{{ name }}", color: white, align: center, valign: middle}
