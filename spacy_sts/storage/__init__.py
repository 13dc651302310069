"""Models as folders, and files that appear whole."""
