"""The recipe of the judge: its pairs, its teachers, its training and its export."""
