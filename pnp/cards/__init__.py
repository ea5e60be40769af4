"""Validate a spreadsheet's tables against a ruleset, giving cards."""
