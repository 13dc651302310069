"""The tasks' baselines, by their published definitions: bow, JI, LCS, lch and lin."""
