"""A word table that several languages share with English."""
