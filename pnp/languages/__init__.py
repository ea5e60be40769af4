"""The words that pnp itself prints on a product, in each language. Babel is imported late."""
