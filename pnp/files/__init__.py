"""Reading a project's files, telling when they change, writing outputs, and the cache."""
