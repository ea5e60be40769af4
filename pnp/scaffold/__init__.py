"""The files that `pnp new` puts in a new project."""
