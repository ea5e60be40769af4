"""Checks on faces and pages before anything is printed, and the report on them."""
