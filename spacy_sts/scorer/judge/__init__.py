"""The judge: a small cross-encoder for the pairs that the fast stage cannot settle."""
