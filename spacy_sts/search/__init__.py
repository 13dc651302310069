"""Search, de-duplication and matching: candidates by vectors or spelling, then the full scorer."""
