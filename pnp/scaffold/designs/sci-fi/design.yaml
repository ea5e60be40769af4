description: Science fiction, as a lit console with cut corners and readouts
size: poker
theme:
  main: "#118aa3"
  accent: "#ffb02e"
  paper: "#e6f4f8"
  ink: "#070d16"
  heading_font: Source Code Pro
  body_font: Source Sans 3
  emblem: mdi:rocket-launch
palette: ["#2fd0ea", "#ff6b7d", "#8ce35c", "#c195ff", "#ffb02e", "#5c9dff"]
rulebook: {type_size: 10.5}
