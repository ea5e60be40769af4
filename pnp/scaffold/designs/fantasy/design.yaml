description: A fantasy battler, in carved stone, gilt and parchment
size: poker
theme:
  main: "#7a2a22"
  accent: "#d8b25c"
  paper: "#f3e6c6"
  ink: "#2a1c10"
  heading_font: Cinzel
  body_font: Crimson Text
  emblem: rpg:crossed-swords
palette: ["#8a2d23", "#27508a", "#2f6a3a", "#5c3585", "#8a5a1c", "#1f6a6e"]
rulebook: {type_size: 11.5}
