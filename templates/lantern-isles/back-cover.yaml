# The rulebook's last page.
design_size: a5

layers:
  - {kind: rectangle, box: full, fill: "{{ palette.navy }}"}
  - kind: text
    box: [14, 18, 120, 28]
    text: "Eight dark lighthouses.\nOne small boat."
    font: Fraunces
    weight: 800
    size: 26
    align: center
    valign: middle
    color: "{{ palette.cream }}"
  - kind: image
    box: [15, 54, 37, 37]
    radius: 1.5
    src: "{{ picture }}"
    repeat:
      each: [trade-wind.svg, friendly-whale.svg, dawn-air.svg, ships-cat.svg, spring-tide.svg, homeward-wind.svg]
      as: picture
      step: [40.5, 40.5]
      columns: 3
  - kind: text
    box: [20, 140, 108, 36]
    text: Catch the wind, chart the isles and carry oil to their lamps. The skipper who brings the most light to the sea sails home famous.
    size: 15
    align: center
    valign: middle
    color: "{{ palette.cream }}"
  - kind: text
    box: [20, 186, 108, 8]
    text: "{{ game.title }} · version {{ game.version }}"
    font: Marcellus
    size: 11
    tracking: 0.1
    align: center
    color: "{{ palette.gold }}"
