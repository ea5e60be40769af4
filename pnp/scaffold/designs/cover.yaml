# The rulebook's cover: the card's back at the size of a page, with a line added.
extends: back.yaml
let:
  tagline: subtitle or "Rules"
