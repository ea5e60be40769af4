format: 1
title: Tides
version: "1.10"
language: en-GB
font: [Alegreya Sans, Noto Sans]
cards:
  - {file: cards.xlsx, sheet: [Base, "Expansion *"], name_column: Card Name, quantity_column: Qty}
  - file: promos.csv
    header: none
    columns: [ID, Card Name, Qty, Type, Mana Cost, Might, Odds, Rare, Keywords, Art, Tint, Needs, Added, Text, Flavour]
    encoding: cp1252
    delimiter: semicolon
    decimal: comma
substitutions: {":pearl:": "{pearl}", "%n": "\n"}
size: poker
paper: a4
front:
  - {when: type == "Place", template: place.yaml}
  - card.yaml
back:
  - {when: type == "Spell", template: spell-back.yaml}
  - {when: type == "Creature", template: back.yaml}
key: id
fields:
  id: {type: text, required: true, unique: true, pattern: '[A-Z]-\d+'}
  name: {type: text, column: Card Name, max: 40}
  type: {type: choice, of: types}
  cost: {type: cost, column: Mana Cost, of: [wave, sun, moon], worth: {moon: 2}, max: 9}
  might: {type: integer, min: 0}
  odds: number
  rare: boolean
  keywords: {type: list, of: abilities, separator: ","}
  art: image
  tint: {type: color, default: "#a8432f"}
  needs: {type: reference, many: true, where: type == "Creature"}
  added: date
  text: text
  flavour:
  price: {compute: cost.total + (needs.might | sum)}
tables:
  types:
    Creature: {sides: 6}
    Spell: {sides: 1}
    Place: {sides: 2}
  abilities:
    Shell: It ignores the first blow.
    Drift: {reminder: It moves with the tide., level: 2}
glossary: abilities
icons:
  blow: mdi:sword
  life: {src: mdi:heart, color: "#c0392b"}
rules:
  - {when: type == "Creature", require: might is not none, field: might, message: A Creature needs might.}
  - for_each: word in keywords
    require: word in text
    severity: warning
    message: "{{ name }} doesn't mention {{ word }}."
set_rules:
  - count: 18
  - {per: type, distinct: {min: 1}}
  - {sum: might, total: {max: 40}}
  - require: cards.price | max <= 20
components:
  - {name: Pearl, shape: round, size: 18, front: token.yaml, back: token.yaml, count: 4, values: {tint: navy}}
  - {name: Reef, shape: hexagon, size: 25, front: token.yaml, values: {tint: teal}}
  - {name: Tide table, size: mini landscape, front: token.yaml, file: trackers, values: {tint: maroon}}
decks:
  standard:
    sections:
      main: {size: {min: 5, max: 9}, allow: type != "Place", description: Five to nine cards.}
      side: {size: {max: 2, house: true}}
    copies:
      max: 3
      except:
        - {when: rare, max: 2}
    banned: [Fog Bank]
    restricted: {when: name == "Low Tide"}
    rules:
      - {section: main, when: type == "Creature", count: {min: 2}, description: Bring two Creatures.}
      - {sum: cost.total, total: {max: 30}, house: true}
  solo:
    sections:
      main: {size: 2}
    copies: 1
rulebook:
  size: a5
  columns: 1
  margins: {top: 16, bottom: 16, inside: 15, outside: 13}
  font: Crimson Text
  heading_font: Cinzel
  type_size: 10
  language: en-GB
  hyphenate: true
  colors: {accent: "#28506e", ink: "#111111", paper: white}
  subtitle: A game of the shore
  cover: cover.yaml
  back_cover: cover.yaml
  page: page.yaml
reference:
  count: 2
  fields: {type: Reference}
  template: page.yaml
  box: [6, 6, 51.5, 76]
  type_size: 9
  min_type_size: 7
  heading_font: Marcellus
box: {thickness: 0.35, sleeved: true, color: "#23344d", text_color: white, font: Cinzel, front: cover.yaml}
proof: {min_type_size: 6, safe_zone: 3, bleed: 3, min_ppi: 40, min_contrast: 3, ignore: [watermark]}
