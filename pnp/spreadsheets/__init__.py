"""Read spreadsheet files and DataFrames into tables of cells that know their places."""
