"""Finding a project, and loading a game from its files."""
