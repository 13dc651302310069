"""Building the default scorer's word table and heads."""
