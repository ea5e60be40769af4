# What is on paper. `pnp printed` writes this file; keep it with the game.
format: 1
cards:
  - name: "Gull"
    count: 3
    front: "f9e180c37aa2d7fb"
    fields:
      art: "photo.jpg"
      attack: "2"
      health: "1"
      name: "Gull"
      text: "Steal a chip ☠"
      type: "Bird"
  - name: "Gull"
    count: 1
    front: "4ab6932308af1082"
    fields:
      attack: "3"
      health: "1"
      name: "Gull"
      text: "Steal two chips."
      type: "Bird"
  - name: "Net"
    count: 1
    front: "afc9bce7e1ef5396"
    fields:
      color: "#b5442e"
      cost: "2"
      health: "3"
      name: "Net"
      text: "Catch a fish, or {mdi:anchor}."
      type: "Tool"
  - name: "Oar"
    count: 2
    front: "c90a57cb3d08eccc"
    fields:
      art: "flat.svg"
      attack: "1"
      color: "teal"
      cost: "1"
      flavour: "Wet at one end."
      name: "Oar"
      text: "Row **one** space."
      type: "Tool"
