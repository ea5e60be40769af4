design_size: poker
min_size: 6
layers:
  - kind: stack
    box: trim
    padding: 5
    gap: 1.6
    layers:
      - {kind: rectangle, height: 0.7, fill: "{{ the_color }}"}
      - kind: stack
        direction: row
        gap: 2
        valign: top
        layers:
          - name: title
            kind: text
            width: fill
            size: 16
            min_size: 6
            leading: 1.02
            spacing: 0.8
            paragraphs:
              - {text: "{{ the_kind | upper }}", size: 7, weight: 700, tracking: 0.16, color: "{{ the_color }}"}
              - {text: "{{ the_title }}", font: "{{ theme.heading_font }}", weight: 600, color: "{{ theme.ink }}"}
          - name: cost
            kind: group
            when: the_cost is not none
            width: 9.5
            height: 9.5
            layers:
              - {kind: ellipse, box: trim, inset: 0.15, stroke: "{{ theme.ink }}", stroke_width: 0.3}
              - {kind: text, box: trim, inset: 1, text: "{{ the_cost }}", font: "{{ theme.heading_font }}", size: 15, min_size: 6, weight: 600, color: "{{ theme.ink }}", align: center, valign: middle}
      - name: picture
        kind: group
        height: fill
        min_height: 6
        layers:
          - kind: group
            when: not the_art
            box: trim
            clip: true
            layers:
              - {kind: line, from: [0, 0.2], to: ["100%", 0.2], repeat: {each: 48, step: [0, 2]}, stroke: "{{ the_color | lighten(0.3) }}", stroke_width: 0.25, dash: [0.25, 1.75]}
              - {kind: icon, box: ["8%", "8%", "84%", "84%"], src: mdi:circle, color: "{{ theme.paper }}"}
              - {kind: icon, box: ["26%", "26%", "48%", "48%"], src: "{{ the_icon }}", color: "{{ the_color }}"}
          - {kind: image, box: trim, src: "{{ the_art }}", fit: contain}
      - kind: stack
        min_height: 14
        layers:
          - name: rules
            kind: text
            size: 9.5
            min_size: 4.5
            color: "{{ theme.ink }}"
            quotes: typographic
            paragraphs:
              - text: "{{ ('**' ~ part.label ~ '** ') if part.label }}{{ part.text }}"
                repeat: {each: the_texts, as: part, where: part.text is not none}
                keywords: bold
              - {text: "{{ the_flavour }}", size: 8.5, italic: true, color: "{{ theme.ink | lighten(0.22) }}"}
              - {text: "{{ the_details }}", size: 7, color: "{{ theme.ink | lighten(0.22) }}"}
      - name: stats
        kind: stack
        direction: row
        gap: 2
        layers:
          - kind: stack
            repeat: {each: the_stats, as: stat, where: stat.value is not none}
            width: fill
            gap: 0.8
            layers:
              - {kind: rectangle, height: 0.2, fill: "{{ theme.ink }}"}
              - kind: text
                size: 15
                min_size: 7
                leading: 1
                spacing: 0.2
                wrap: false
                color: "{{ theme.ink }}"
                paragraphs:
                  - {text: "{{ stat.label | upper }}", size: 6.5, weight: 600, tracking: 0.1}
                  - {text: "{{ stat.value }}", font: "{{ theme.heading_font }}", weight: 600}
