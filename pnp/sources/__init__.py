"""Games that are made from something other than a project: a spreadsheet, pictures, a table."""
