"""The `records` score, for names, addresses, products and titles."""
