# The back of the Main deck.
styles:
  gilt: {font: Cinzel, weight: bold, color: "#efd08a", align: center, valign: middle}

layers:
  - {name: picture, kind: image, box: full, src: manacaster/back-main.svg}
  - name: title
    kind: text
    style: gilt
    box: [7, 12, 49.5, 9]
    text: "{{ game.title }}"
    size: 18
    min_size: 10
  - {name: deck, kind: text, style: gilt, box: [17, 76.5, 29.5, 5], text: Main, size: 10, tracking: 0.15}
