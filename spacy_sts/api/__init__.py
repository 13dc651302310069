"""`Index`, `match` and the duplicate functions: they check a pipeline's input, and call `search`."""
