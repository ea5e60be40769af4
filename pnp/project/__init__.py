"""Finding a project, and assembling a game from its files."""
