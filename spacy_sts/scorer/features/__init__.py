"""What the scorer's network sees of a pair of texts."""
