# The rulebook's cover and the box's front. Everything is a share of `width` and `height`,
# so one template fits both, on any paper.
styles:
  gilt: {font: Cinzel, weight: bold, color: "#efd08a", align: center, valign: middle, wrap: false}

layers:
  - {kind: image, box: full, src: manacaster/cover.svg}
  - kind: text
    style: gilt
    box: ["{{ width * 0.06 }}", "{{ height * 0.075 }}", "{{ width * 0.88 }}", "{{ height * 0.1 }}"]
    text: "{{ game.title }}"
    size: "{{ width * 0.34 }}"
  - kind: icon
    box: ["{{ width * 0.2 }}", "{{ height * 0.175 }}", "{{ width * 0.6 }}", "{{ height * 0.02 }}"]
    src: manacaster/divider.svg
    color: "#e3bf6e"
  - kind: text
    style: gilt
    box: ["{{ width * 0.06 }}", "{{ height * 0.205 }}", "{{ width * 0.88 }}", "{{ height * 0.04 }}"]
    text: A duel of six elements
    size: "{{ width * 0.105 }}"
    tracking: 0.1
    color: "#fbefcf"
