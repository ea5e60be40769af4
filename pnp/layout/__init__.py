"""Layout: a template and a card become a face of positioned boxes."""
