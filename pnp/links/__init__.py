"""Links to spreadsheets: what they mean, and the only code that reaches a network."""
