"""Turn a spreadsheet of cards into a print-and-play game."""
