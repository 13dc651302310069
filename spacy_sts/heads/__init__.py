"""Learned combinations of measures."""
