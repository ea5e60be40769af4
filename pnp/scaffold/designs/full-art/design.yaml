description: Your picture from edge to edge, with words on a soft shade
size: poker
theme:
  main: "#2b4a73"
  accent: "#f4cf8a"
  paper: "#fbf6ec"
  ink: "#15171f"
  heading_font: Marcellus
  body_font: Source Sans 3
  emblem: mdi:weather-night
palette: ["#b4503a", "#2b6484", "#4b4089", "#2f6f5a", "#94406a", "#8a6a24"]
rulebook: {type_size: 10.5}
