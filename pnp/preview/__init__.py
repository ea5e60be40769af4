"""The live preview: a page on this computer that follows a game as its files are saved."""
