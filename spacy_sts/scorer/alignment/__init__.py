"""Aligning the words of two texts: which are linked, which are kept, and which face each other."""
