"""The studio: the requests with which the preview's page edits and prints a game."""
