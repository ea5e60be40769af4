# An expansion. Its fonts, icons, palette, fields, templates and most of its art are the base game's.
format: 1
extends: lantern-isles
title: "Lantern Isles: Storms"
version: "1.0"

cards:
  - file: cards.xlsx
    sheet: Storms Cards
    pile: Storms
    front: storm.yaml
    back: storm-back.yaml
    fields:
      strikes: {type: choice, of: [One boat, Every boat], required: true}

set_rules:
  - {when: pile == "Storms", count: 5}

components:
  - name: Storm isles
    shape: hexagon
    size: 40
    front: tile.yaml
    back: tile-back.yaml
    file: tiles
    rows: {file: cards.xlsx, sheet: Storms Tiles}

rulebook:
  cover: storm-cover.yaml
  back_cover: null

reference:
  count: 0

box:
  front: storm-cover.yaml
  lid: false
