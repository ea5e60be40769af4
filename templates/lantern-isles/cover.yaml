# The rulebook's cover, and the front of the box.
design_size: a5
min_size: 6

styles:
  display: {font: Fraunces, weight: 800, align: center, valign: middle, wrap: false, color: "{{ palette.cream }}"}

layers:
  - {name: picture, kind: image, box: full, src: cover.svg}
  - {name: lead, kind: text, style: display, box: [10, 20, 128, 12], text: SAIL TO THE, font: Marcellus, weight: 400, size: 20, tracking: 0.3, color: "{{ palette.gold }}"}
  - {name: title, kind: text, style: display, box: [8, 31, 132, 27], text: Lantern Isles, size: 52}
  - {name: players, kind: text, style: display, box: [10, 195.5, 128, 9], text: A game for 2–4 skippers, font: Marcellus, weight: 400, size: 17, tracking: 0.06}
