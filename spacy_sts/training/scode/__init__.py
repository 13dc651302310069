"""Building the language model for S-CODE's substitutes."""
