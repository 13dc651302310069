"""The default scorer, `sts`: from text to words, features, a score and its explanation."""
