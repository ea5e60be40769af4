design_size: poker
min_size: 6
styles:
  gold: {font: "{{ theme.heading_font }}", color: "{{ theme.accent }}", align: center, min_size: 5}
layers:
  - {name: night, kind: frame, box: full, fill: "{{ the_color | darken(0.3) }}", texture: {src: grain, strength: 0.06}}
  - {kind: rectangle, box: trim, inset: 3, radius: 1.5, stroke: "{{ theme.accent }}", stroke_width: 0.45}
  - {kind: rectangle, box: trim, inset: 3.9, radius: 0.8, stroke: "{{ theme.accent }}", stroke_width: 0.15}
  - kind: stack
    box: trim
    padding: [5.4, 5.8]
    gap: 1.3
    layers:
      - kind: stack
        when: the_cost is not none
        direction: row
        gap: 2
        layers:
          - {kind: rectangle, height: 0.15, fill: "{{ theme.accent }}"}
          - {name: cost, kind: text, text: "{{ the_cost }}", style: gold, size: 12, weight: 700, leading: 1, tracking: 0.1}
          - {kind: rectangle, height: 0.15, fill: "{{ theme.accent }}"}
      - name: picture
        kind: group
        height: fill
        min_height: 10
        layers:
          - kind: group
            box: trim
            radius: &arch [26, 26, 0, 0]
            layers:
              - {kind: frame, box: trim, fill: {radial: true, reach: 1.3, colors: ["{{ the_color | lighten(0.2) }}", "{{ the_color | darken(0.45) }}"]}}
              - kind: group
                when: not the_art
                box: trim
                layers:
                  - {kind: line, from: ["-100%", "50%"], to: ["200%", "50%"], repeat: {each: 24, step: [0, 0]}, rotate: "{{ item * 7.5 }}", stroke: "{{ theme.accent | alpha(0.6 if item % 2 else 0.25) }}", stroke_width: 0.12}
                  - kind: icon
                    repeat: {each: [[9, 34, 5], [86, 30, 6], [18, 16, 3], [76, 13, 4], [6, 72, 4], [88, 68, 3], [16, 88, 6], [79, 86, 5], [48, 4, 5], [48, 92, 3]], as: star}
                    box: ["{{ star[0] }}%", "{{ star[1] }}%", "{{ star[2] }}%", "{{ star[2] }}%"]
                    src: mdi:star-four-points
                    color: "{{ theme.accent }}"
                  - {kind: icon, box: ["15%", "15%", "70%", "70%"], src: mdi:circle, color: "{{ theme.accent }}"}
                  - {kind: icon, box: ["15.6%", "15.6%", "68.8%", "68.8%"], src: mdi:circle, color: "{{ the_color | darken(0.3) }}"}
                  - {kind: icon, box: ["18%", "18%", "64%", "64%"], src: mdi:circle, color: "{{ theme.accent }}"}
                  - {kind: icon, box: ["18.3%", "18.3%", "63.4%", "63.4%"], src: mdi:circle, color: "{{ the_color }}"}
                  - {kind: icon, box: ["29%", "29%", "42%", "42%"], src: "{{ the_icon }}", color: "{{ theme.accent }}"}
              - {kind: image, box: trim, src: "{{ the_art }}"}
          - {kind: rectangle, box: trim, radius: *arch, stroke: "{{ theme.accent }}", stroke_width: 0.35}
      - name: title
        kind: text
        style: gold
        size: 14
        leading: 1.05
        spacing: 0.4
        padding: [0.6, 0, 0, 0]
        paragraphs:
          - {text: "{{ the_title }}", weight: 700, tracking: 0.05}
          - {text: "{{ the_kind | upper }}", size: 6.5, tracking: 0.25}
      - name: rules
        kind: text
        size: 9
        min_size: 4.5
        color: "{{ theme.paper }}"
        quotes: typographic
        align: center
        leading: 1.08
        paragraphs:
          - text: "{{ ('**' ~ part.label ~ '** ') if part.label }}{{ part.text }}"
            repeat: {each: the_texts, as: part, where: part.text is not none}
            keywords: bold
          - {text: "{{ the_flavour }}", size: 8.5, italic: true, color: "{{ theme.accent }}"}
          - {text: "{{ the_details }}", size: 7, color: "{{ theme.accent }}"}
      - name: stats
        kind: stack
        direction: row
        align: center
        gap: 3
        layers:
          - {kind: text, repeat: {each: the_stats, as: stat, where: stat.value is not none}, text: "{{ stat.label }} **{{ stat.value }}**", style: gold, size: 8}
