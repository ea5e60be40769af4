title: Faults
cards: faults.csv
fields:
  name: text
  type: {type: choice, of: [Tool], required: true}
  cost: {type: integer, max: 9}
  tint: color
  code: {type: text, unique: true, pattern: '[A-Z]\d'}
  art: image
  needs: reference
  rare: boolean
rules:
  - {require: cost != 3, message: Nothing costs 3.}
