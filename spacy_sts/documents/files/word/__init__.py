"""Word files, which ECMA-376 specifies. Section numbers are those of its Part 1."""
