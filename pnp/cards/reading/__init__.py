"""From the bytes of a spreadsheet to its tables of cards."""
