"""Read YAML with its line numbers, and check it against pydantic models."""
