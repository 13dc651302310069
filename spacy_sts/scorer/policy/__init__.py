"""The last step of a score, which keeps the rules whatever the head and the judge say.

Text that two texts share earns nothing toward 4.0. So `sentences` and `differences` find the places
where they differ, `rules` says which of those change a fact, `earning` what the others must show,
and `scale` moves a score to its side of 4.0.
"""
