"""Pictures, vector drawings and icons: finding, opening and decoding them."""
