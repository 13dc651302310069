"""Başkaya's S-CODE system: the sphere fit, n-gram models and substitutes."""
