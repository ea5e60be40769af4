layers:
  - {name: picture, kind: image, box: full, src: magic-junior/back.svg}
  - kind: text
    box: [11, 11, 41.5, 12.5]
    text: "{{ game.title }}"
    size: 19
    min_size: 10
    weight: 800
    color: "#c22a44"
    align: center
    valign: middle
    wrap: false
