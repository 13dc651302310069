"""One retrieve-then-rerank search on strings, and the index, duplicates and matching built on it."""
