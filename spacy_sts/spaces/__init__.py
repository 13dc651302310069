"""From a term to its vector."""
