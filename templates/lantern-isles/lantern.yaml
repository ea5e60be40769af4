layers:
  - {kind: image, box: full, src: "{{ lantern }}"}
