# The front of every card. Layers are drawn in order, the last on top.
# box: [x, y, width, height] in mm from the card's top left; `full` includes the bleed.
# Type sizes are in points. {{ name }} stands for the card's value in that column.
design_size: poker  # on cards of another size, everything scales to fit
min_size: 6  # but no type is scaled below this
let:
  color: types[type].color

styles:
  number: {size: 13, bold: true, color: white, align: center, valign: middle}

layers:
  - name: background
    kind: frame
    box: full
    fill: ["{{ color }}", "{{ color | darken(0.45) }}"]  # a gradient, from top to bottom

  # A stack puts its layers one below the other, or in a row. One that is blank takes no room.
  - kind: stack
    box: trim
    padding: 4.4
    gap: 2
    layers:
      - kind: stack
        direction: row
        gap: 1.5
        layers:
          - name: title
            kind: text
            width: fill
            text: "{{ name }}"
            size: 14
            min_size: 9  # a long name shrinks, but never below this
            bold: true
            color: white
            wrap: false
          - kind: group
            width: 8
            height: 8
            layers:
              - {kind: ellipse, box: trim, fill: white}
              - {name: cost, kind: text, box: trim, text: "{{ cost }}", style: number, color: black}

      # The picture takes the room that the rest leaves. For your own pictures, add an Art column
      # and change the icon layer to {kind: image, box: trim, src: "{{ art }}", radius: 2}
      - kind: group
        height: fill
        min_height: 15
        layers:
          - kind: frame
            box: trim
            radius: 2
            fill:
              radial: true
              reach: 1.4
              colors: [white, "{{ color | lighten(0.55) }}"]
          - name: picture
            kind: icon
            box: trim
            inset: 12%
            src: "{{ icon }}"
            color: "{{ color | darken(0.3) }}"

      # This panel grows with its text.
      - kind: stack
        min_height: 24
        padding: [1.5, 2]
        valign: middle
        panel: {kind: frame, radius: 2, fill: "#fdfaf3"}
        layers:
          - name: rules
            kind: text
            size: 10
            min_size: 7
            paragraphs:
              - {text: "{{ text }}", keywords: explained}
              - {text: "{{ flavour }}", italic: true, size: 8.5, color: "#555555"}

      - kind: stack
        direction: row
        height: 5.5
        layers:
          - name: type
            kind: text
            width: fill
            text: "{{ type | upper }}"
            size: 9
            bold: true
            tracking: 0.1
            color: white
          - name: stats
            when: type == "Unit"  # only Units get this layer
            kind: text
            text: "{damage} {{ attack }}   {mdi:heart} {{ health }}"
            style: number
            wrap: false
