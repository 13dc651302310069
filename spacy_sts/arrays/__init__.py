"""What the systems share: terms, bags, greedy links, compiling and threads."""
