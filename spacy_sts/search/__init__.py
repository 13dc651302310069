"""Search and de-duplication: candidates by dense vectors, then the full scorer."""
