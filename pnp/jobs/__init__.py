"""The jobs: a module for each command, and what they share. Each job returns a `Report`."""
