description: A euro-style card of icons, tokens and a coloured ribbon on linen
size: poker
theme:
  main: "#2f6468"
  accent: "#e2b14c"
  paper: "#f5eedc"
  ink: "#33291f"
  heading_font: Fraunces
  body_font: Alegreya Sans
  emblem: mdi:barley
palette: ["#9a4a2c", "#2f6468", "#5d7032", "#6b4a78", "#8a6420", "#3d5688"]
rulebook: {type_size: 11.5, columns: 1}
