"""The jobs: which files to make, and writing them whole."""
