description: Fine lines and good type on white, to spare your printer
size: poker
theme:
  main: "#b23a2a"
  accent: "#b23a2a"
  paper: "#ffffff"
  ink: "#1c1c1c"
  heading_font: Fraunces
  body_font: Source Sans 3
  emblem: mdi:feather
palette: ["#b23a2a", "#1f5f8b", "#2e6b3f", "#6a4193", "#8a5a00", "#1d6b6b"]
rulebook: {type_size: 10.5}
