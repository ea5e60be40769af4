"""Rulesets and templates on their way in: YAML with line numbers, checked against models."""
