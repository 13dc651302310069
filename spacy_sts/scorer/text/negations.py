"""Reading a negation of two parts once, whether or not its first part is written, as in French.

il ne marche pas, il marche pas      il marche pas
il ne marche plus, il marche plus    il marche ne plus
il n'a que deux ans                  il a seulement 2 ans
"""

from collections.abc import Sequence

from ..languages.rules import Rules
from .atoms import BOUNDARY

_REACH = 5  # words between the two parts of a negation: "ne le lui a donc pas"


class NegationReader:
    """Reads the `negation_particles` and `weak_negations` of a language's rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._function_words = rules, rules.function_words
        self._seconds = {*rules.negation, *rules.weak_negations} - {*rules.negation_particles}
        self.starters = {*rules.negation_particles, *rules.weak_negations, *rules.restrictions}

    def words(self, atoms: Sequence[str], i: int) -> list[str]:
        """Return what atom i, which is one of the `starters`, is read as."""
        rules, atom = self._rules, atoms[i]
        if atom in rules.negation_particles:
            return [] if self._second_part(atoms, i) else [atom]
        is_second = any(
            atoms[k] in rules.negation_particles and self._second_part(atoms, k) == i
            for k in range(max(i - _REACH, 0), i)
        )
        if atom in rules.restrictions:
            return [rules.restrictions[atom] if is_second else atom]
        denies = is_second or self._denies_alone(atoms, i)
        return [rules.negation_particles[0], atom] if denies else [atom]

    def _second_part(self, atoms: Sequence[str], i: int) -> int:
        """Return the position of the word that completes the particle at i, or 0."""
        following = range(i + 1, i + 1 + _REACH)
        for k in following:
            if atoms[k] in self._seconds or atoms[k] in self._rules.restrictions:
                # In "personne ne sait que ...", the negation is complete before the particle.
                is_complete = atoms[k] in self._rules.restrictions and atoms[i - 1] in self._seconds
                return 0 if is_complete else k
        return 0

    def _denies_alone(self, atoms: Sequence[str], i: int) -> bool:
        """Tell "ça marche plus" (no longer) from "ça marche plus vite" and "il gagne plus" (more)."""
        after, rules = atoms[i + 1], self._rules
        if atoms[i - 1] not in rules.ungraded_verbs:
            return False
        if after in rules.comparing:
            return f"{after} {atoms[i + 2]}" in rules.denying
        return after in ("", BOUNDARY) or after in self._function_words
