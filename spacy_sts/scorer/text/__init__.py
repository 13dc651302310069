"""From the characters of a text to its words. `lexicon` has the order of the steps."""
