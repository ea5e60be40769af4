"""The files that a factory prints from, and the sheet that describes them."""
