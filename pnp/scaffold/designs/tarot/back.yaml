# The back of every card. The rulebook's cover and the box are made from it too.
design_size: poker
let:
  tagline: none
layers:
  - {kind: frame, box: full, fill: {radial: true, reach: 1.4, colors: ["{{ theme.main | lighten(0.1) }}", "{{ theme.main | darken(0.45) }}"]}}
  - {kind: rectangle, box: trim, inset: 3.5, radius: 1.5, stroke: "{{ theme.accent }}", stroke_width: 0.45}
  - {kind: rectangle, box: trim, inset: 4.4, radius: 0.8, stroke: "{{ theme.accent }}", stroke_width: 0.15}
  # It looks the same either way up, so a reversed card doesn't show.
  - kind: group
    box: trim
    repeat: {each: [0, 180], step: [0, 0]}
    rotate: "{{ item }}"
    layers:
      - kind: stack
        box: [10, 7.5, 43.5, 11]
        gap: 1.2
        align: center
        layers:
          - kind: stack
            direction: row
            align: center
            gap: 2.4
            layers:
              - {kind: icon, height: 3, src: mdi:moon-waxing-crescent, color: "{{ theme.accent }}"}
              - {kind: icon, height: 4.4, src: "{{ theme.emblem }}", color: "{{ theme.accent }}"}
              - {kind: icon, height: 3, src: mdi:moon-waning-crescent, color: "{{ theme.accent }}"}
          - {kind: text, when: not tagline, text: "{{ game.title | upper }}", font: "{{ theme.heading_font }}", size: 9, min_size: 3, tracking: 0.15, align: center, color: "{{ theme.accent }}"}
  - kind: group
    box: [7.75, 20.45, 48, 48]
    anchor: center
    layers:
      - {kind: polygon, box: trim, sides: 32, star: 0.66, stroke: "{{ theme.accent }}", stroke_width: 0.15}
      - {kind: ellipse, box: trim, inset: 7, fill: "{{ theme.main | darken(0.3) }}", stroke: "{{ theme.accent }}", stroke_width: 0.4}
      - {kind: ellipse, box: trim, inset: 8.4, stroke: "{{ theme.accent }}", stroke_width: 0.5, dash: [0.15, 0.87]}
      - {kind: polygon, when: not tagline, box: trim, inset: 10, sides: 8, star: 0.42, fill: "{{ theme.accent }}"}
      - {kind: ellipse, when: not tagline, box: trim, inset: 20.5, fill: "{{ theme.main }}"}
      - kind: text
        when: tagline
        box: trim
        inset: [14, 11]
        font: "{{ theme.heading_font }}"
        size: 12
        min_size: 3
        color: "{{ theme.accent }}"
        align: center
        valign: middle
        paragraphs: [{text: "{{ game.title }}", weight: 700}, {text: "{{ tagline }}", size: 6}]
