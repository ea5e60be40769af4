"""A spreadsheet becomes a table, and the table validated cards."""
