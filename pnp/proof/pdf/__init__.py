"""Proofing a PDF from any program: reading its pages, and the checks on them."""
