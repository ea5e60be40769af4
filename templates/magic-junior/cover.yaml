# The rulebook's cover and the box's front. Everything is a share of `width` and `height`,
# so one template fits both, on any paper.
styles:
  label: {align: center, valign: middle, wrap: false}

layers:
  - {kind: image, box: full, src: magic-junior/cover.svg}
  - kind: text
    style: label
    box: ["{{ width * 0.18 }}", "{{ height * 0.15 }}", "{{ width * 0.64 }}", "{{ height * 0.09 }}"]
    text: "{{ game.title }}"
    size: "{{ width * 0.28 }}"
    weight: 800
    color: "#c22a44"
