title: Sketch
cards: sketch.csv
size: bridge
decks:
  any:
    copies: 4
