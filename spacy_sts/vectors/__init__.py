"""Dinu and Thater's system: counts, PPMI, context, add and align, and the mixture."""
