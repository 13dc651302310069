"""From two texts' vectors to a number. Arrays in, arrays out: nothing here imports spaCy."""
