description: For young children, with a sunny hillside and big round letters
size: poker
theme:
  main: "#1f78c1"
  accent: "#ffd23f"
  paper: "#fffdf5"
  ink: "#3a2c4a"
  heading_font: Baloo 2
  body_font: Fredoka
  emblem: mdi:teddy-bear
palette: ["#d9480f", "#1f78c1", "#2b8a3e", "#9c36b5", "#d6336c", "#0c8599"]
rulebook: {type_size: 13, hyphenate: false}
