"""Semantic textual similarity for spaCy."""
