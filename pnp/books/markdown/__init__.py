"""Parse Markdown and the HTML in it into blocks. Nothing here knows about typesetting."""
