design_size: poker
min_size: 6
layers:
  - {name: border, kind: frame, box: full, fill: "{{ the_color | lighten(0.12) }}"}
  - {kind: rectangle, box: trim, inset: 3, radius: 5, fill: "{{ theme.paper }}"}
  - kind: stack
    box: trim
    padding: 4.8
    gap: 1
    layers:
      - name: picture
        kind: group
        height: fill
        min_height: 12
        radius: 3.6
        layers:
          - {kind: frame, box: trim, fill: ["#8fd6fb", "#e6f8ff"]}
          - {kind: icon, box: ["70%", "4%", "26%", "22%"], src: mdi:white-balance-sunny, color: "{{ theme.accent }}"}
          - {kind: icon, box: ["3%", "22%", "20%", "12%"], src: mdi:cloud, color: white}
          - {kind: icon, box: ["80%", "42%", "16%", "10%"], src: mdi:cloud, color: white}
          - {kind: ellipse, box: ["30%", "70%", "120%", "70%"], fill: "#a5df6f"}
          - {kind: ellipse, box: ["-45%", "76%", "130%", "70%"], fill: "#74c653"}
          - {kind: icon, box: ["6%", "84%", "9%", "9%"], src: mdi:flower, color: white}
          - {kind: icon, box: ["85%", "80%", "8%", "8%"], src: mdi:flower, color: "{{ theme.accent }}"}
          - kind: group
            when: not the_art
            box: ["13%", "15%", "74%", "76%"]
            layers:
              - {kind: icon, box: ["0%", "2.5%", "100%", "100%"], src: mdi:circle, color: "#00000022"}
              - {kind: icon, box: trim, src: mdi:circle, color: white}
              - {kind: icon, box: ["17%", "17%", "66%", "66%"], src: "{{ the_icon }}", color: "{{ the_color }}"}
          - {kind: image, box: trim, src: "{{ the_art }}"}
          - name: cost
            kind: group
            when: the_cost is not none
            box: [1, 1, 11, 11]
            layers:
              - {kind: ellipse, box: trim, inset: 0.4, fill: "{{ theme.accent }}", stroke: white, stroke_width: 0.8}
              - {kind: text, box: trim, inset: 1.2, text: "{{ the_cost }}", font: "{{ theme.body_font }}", size: 19, min_size: 6, weight: 600, color: "{{ theme.ink }}", align: center, valign: middle}
      - name: title
        kind: text
        text: "{{ the_title }}"
        font: "{{ theme.heading_font }}"
        size: 23
        min_size: 7
        weight: 800
        leading: 0.98
        padding: [1, 0, 0, 0]
        align: center
        color: "{{ the_color }}"
      - name: rules
        kind: text
        size: 11
        min_size: 4.5
        color: "{{ theme.ink }}"
        quotes: typographic
        align: center
        leading: 1.1
        paragraphs:
          - text: "{{ ('**' ~ part.label ~ '** ') if part.label }}{{ part.text }}"
            repeat: {each: the_texts, as: part, where: part.text is not none}
            keywords: bold
          - {text: "{{ the_flavour }}", size: 9, italic: true, color: "{{ theme.ink | lighten(0.22) }}"}
          - {text: "{{ the_details }}", size: 8, color: "{{ theme.ink | lighten(0.22) }}"}
      - kind: stack
        direction: row
        align: center
        gap: 1
        padding: [0.8, 1, 0.4, 1]
        layers:
          - name: type
            kind: stack
            padding: [0.8, 2.2]
            panel: {kind: rectangle, radius: 3, fill: "{{ the_color }}"}
            layers:
              - {kind: text, text: "{{ the_kind }}", size: 9, min_size: 4.5, weight: 600, leading: 1, align: center, color: white}
          - name: stats
            kind: stack
            repeat: {each: the_stats, as: stat, where: stat.value is not none}
            padding: [0.8, 2]
            panel: {kind: rectangle, radius: 3, fill: "{{ theme.accent }}"}
            layers:
              - {kind: text, text: "{{ stat.label }} **{{ stat.value }}**", size: 9, min_size: 4.5, weight: 500, leading: 1, align: center, color: "{{ theme.ink }}"}
