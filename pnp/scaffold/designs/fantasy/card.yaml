design_size: poker
min_size: 6
styles:
  gilt:
    border: ["{{ theme.accent | lighten(0.5) }}", "{{ theme.accent }}", "{{ theme.accent | darken(0.45) }}"]
    border_width: 0.55
    shadow: {blur: 0.9, offset: [0, 0.4], color: "#000000aa"}
  number: {font: "{{ theme.body_font }}", weight: 700, color: white, align: center, valign: middle, wrap: false, min_size: 5}
layers:
  - {name: edge, kind: frame, box: full, fill: "{{ the_color | darken(0.82) }}"}
  - name: stone
    kind: frame
    box: trim
    inset: 2.4
    radius: 2
    fill: ["{{ the_color }}", "{{ the_color | darken(0.55) }}"]
    texture: {src: stone, strength: 0.3}
    bevel: 0.7
  - kind: stack
    box: trim
    padding: 4.4
    gap: 1
    layers:
      - kind: stack
        direction: row
        gap: 1
        layers:
          - kind: stack
            width: fill
            min_height: 8.6
            padding: [0.8, 2.4]
            valign: middle
            panel:
              kind: frame
              style: gilt
              radius: [1.2, 4.3, 4.3, 1.2]
              fill: ["{{ the_color | darken(0.45) }}", "{{ the_color | darken(0.75) }}"]
            layers:
              - name: title
                kind: text
                text: "{{ the_title }}"
                font: "{{ theme.heading_font }}"
                size: 11.5
                min_size: 5
                weight: 700
                leading: 1.02
                color: "{{ theme.paper }}"
          - name: cost
            kind: group
            when: the_cost is not none
            width: 9.6
            height: 9.6
            layers:
              - kind: frame
                box: trim
                style: gilt
                sides: 8
                bevel: 1.3
                fill: {radial: true, center: [0.35, 0.3], reach: 1.5, colors: ["#3f83d2", "#0c2455"]}
              - {kind: text, box: trim, inset: 1, style: number, size: 18, text: "{{ the_cost }}"}
      - name: picture
        kind: group
        height: fill
        min_height: 8
        radius: 1.2
        layers:
          - kind: frame
            box: trim
            fill:
              radial: true
              reach: 1.5
              colors: ["{{ theme.accent | lighten(0.7) }}", "{{ the_color | mix(theme.accent, 0.45) }}", "{{ the_color | darken(0.6) }}"]
          - {kind: polygon, box: ["-60%", "-80%", "220%", "260%"], sides: 20, star: 0.16, fill: "{{ theme.accent | lighten(0.5) | alpha(0.2) }}"}
          - {kind: icon, when: not the_art, box: ["14%", "13%", "72%", "78%"], src: "{{ the_icon }}", color: "{{ the_color | darken(0.78) }}"}
          - {kind: image, box: trim, src: "{{ the_art }}"}
          - {kind: frame, box: trim, radius: 1.2, style: gilt, shadow: {inside: true, blur: 2, color: "#000000aa"}}
      - kind: stack
        padding: [0.7, 2.4]
        panel:
          kind: frame
          style: gilt
          border_width: 0.3
          radius: 2.6
          fill: ["{{ theme.accent | lighten(0.45) }}", "{{ theme.accent | darken(0.08) }}"]
        layers:
          - {name: type, kind: text, text: "{{ the_kind }}", font: "{{ theme.heading_font }}", size: 7.5, min_size: 5, weight: 800, tracking: 0.08, align: center, color: "{{ theme.ink }}"}
      - kind: stack
        min_height: 17
        padding: [1.6, 2.2]
        valign: middle
        panel:
          kind: frame
          style: gilt
          border_width: 0.3
          radius: 1.2
          fill: {radial: true, reach: 1.6, colors: ["{{ theme.paper | lighten(0.4) }}", "{{ theme.paper | darken(0.07) }}"]}
          texture: {src: parchment, strength: 0.12}
        layers:
          - name: rules
            kind: text
            size: 9.5
            min_size: 4.5
            color: "{{ theme.ink }}"
            quotes: typographic
            align: center
            leading: 1.08
            paragraphs:
              - text: "{{ ('**' ~ part.label ~ '** ') if part.label }}{{ part.text }}"
                repeat: {each: the_texts, as: part, where: part.text is not none}
                keywords: bold
              - {text: "{{ the_flavour }}", size: 8.5, italic: true, color: "{{ theme.ink | lighten(0.22) }}"}
              - {text: "{{ the_details }}", size: 7, color: "{{ theme.ink | lighten(0.22) }}"}
      - name: stats
        kind: stack
        direction: row
        align: justify
        gap: 0.8
        layers:
          - kind: stack
            repeat: {each: the_stats, as: stat, where: stat.value is not none}
            min_width: 7
            padding: [0.9, 2]
            panel:
              kind: frame
              style: gilt
              radius: [1, 1, 3.4, 3.4]
              fill: ["{{ the_color | darken(0.4) }}", "{{ the_color | darken(0.8) }}"]
            layers:
              - kind: text
                style: number
                size: 13
                leading: 1
                spacing: 0
                paragraphs:
                  - "{{ stat.icon | icon }} {{ stat.value }}"
                  - {text: "{{ stat.label }}", when: not stat.icon, font: "{{ theme.body_font }}", size: 7, weight: 600}
