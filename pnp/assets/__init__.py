"""Pictures, icons, the cache, and safe ways to read and write files."""
