# Lantern Isles: a whole box, with two piles of cards, a board, tiles, standees and a die.
format: 1
title: Lantern Isles
version: "1.0"
size: poker
font: Alegreya Sans
language: en-GB

cards:
  - file: cards.xlsx
    sheet: Isles Winds
    pile: Winds
    front: wind.yaml
    back: wind-back.yaml
    fields:
      sail: {type: integer, required: true, min: 1, max: 5}
  - file: cards.xlsx
    sheet: Isles Fortunes
    pile: Fortunes
    front: fortune.yaml
    back: fortune-back.yaml
    fields:
      timing:
        type: choice
        of: [On your turn, After you roll, Before you sail, As you land, At the end]
        required: true

tables:
  palette:
    navy: "#16324a"
    sea: "#1d5670"
    aqua: "#7cc4bb"
    cream: "#fbf0d9"
    gold: "#f2b43c"
    red: "#b93c28"
    plum: "#54406b"

fields:
  name: {type: text, required: true, unique: true}
  text: {type: text, required: true}
  art: {type: image, required: true, unique: true}

set_rules:
  - {when: pile == "Winds", count: 23}
  - {when: pile == "Fortunes", count: 18}

components:
  - name: Board
    size: [380, 277]
    front: board.yaml
    file: board
    cells: {file: cards.xlsx, sheet: Isles Board}
    fields:
      cell: {type: text, required: true, unique: true}
      terrain: {type: choice, of: [Sea, Uncharted, Reef, Whirlpool, Harbour], required: true}
  - name: Isle tiles
    shape: hexagon
    size: 40
    front: tile.yaml
    back: tile-back.yaml
    file: tiles
    rows: {file: cards.xlsx, sheet: Isles Tiles}
    fields:
      name: {type: text, required: true, unique: true}
      kind: {type: choice, of: [Lighthouse, Store, Salvage], required: true}
      oil: {type: integer, min: 1, max: 4}
      fame: {type: integer, min: 1}
      art: {type: image, required: true}
    rules:
      - when: kind == "Lighthouse"
        require: oil is not none and fame is not none
        message: a lighthouse costs oil and earns fame; fill in both
  - name: Boats
    shape: standee
    size: [24, 34]
    front: boat.yaml
    rows: {file: cards.xlsx, sheet: Isles Boats}
  - name: Lanterns
    shape: round
    size: 15
    count: 4  # of each boat's row
    front: lantern.yaml
    rows: {file: cards.xlsx, sheet: Isles Boats}
  - {name: Oil drops, shape: oil-outline.svg, size: [15, 18.5], count: 16, front: oil.yaml}
  - name: Tide die
    shape: die
    size: 20
    front: die.yaml
    rows: {file: cards.xlsx, sheet: Isles Die}

rulebook:
  heading_font: Fraunces
  type_size: 11.5
  colors: {accent: "#b93c28", ink: "#16324a"}
  cover: cover.yaml
  back_cover: back-cover.yaml

reference:
  count: 4
  template: reference.yaml
  box: [6, 6, 51.5, 77]
  type_size: 11
  min_type_size: 7.5

box:
  color: "#16324a"
  text_color: "#fbf0d9"
  font: Fraunces
  front: cover.yaml
  lid: true
