"""Labels for texts from labelled examples: the model behind `sts_textcat`."""
