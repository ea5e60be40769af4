"""Template + card = a face: plain positioned boxes, nothing drawn yet."""
