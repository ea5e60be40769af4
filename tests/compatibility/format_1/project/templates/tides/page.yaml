layers:
  - {kind: rectangle, box: [4, 4, "{{ width - 8 }}", "{{ height - 8 }}"], stroke: "#28506e", stroke_width: 0.3}
