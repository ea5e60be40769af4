"""The one expression language of templates, card rules and deck rules."""
