"""Swedish, for a table of your own. No package has a model for it."""

from .rules import Rules, numbered, words

RULES = Rules(
    locales=words("sv"),
    numbers=numbered(
        """noll två tre fyra fem sex sju åtta nio tio elva tolv tretton fjorton femton sexton sjutton
        arton nitton tjugo trettio fyrtio femtio sextio sjuttio åttio nittio""",
        [0, *range(2, 20), *range(20, 100, 10)],
    ),
    magnitudes=numbered("hundra", [1e2]),
    bare_magnitudes=True,
    negation=words("inte ej icke aldrig ingen inget inga ingenting varken"),
    determiner=words("en ett den det de denna detta dessa"),
    conjunction=words("och eller med samt mellan än"),
    symmetric=words("och eller med samt"),
)
