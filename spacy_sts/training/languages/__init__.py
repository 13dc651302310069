"""The recipe of the model in `languages/`: eight languages in the English table's space."""
