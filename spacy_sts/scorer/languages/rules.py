"""The form of a language's rules. Every rule is optional, and words are in lower case."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

# Each line is one unit. The words before the colon are its names. The abbreviations after the colon
# are read as its first name when they follow a number. One with a capital is matched exactly.
INTERNATIONAL_UNITS = """
    $: usd|€: eur|£: gbp|¥: jpy|%|°
    µg: mcg ug|mg|g|kg|mm|cm|m|km|ml|l|ms|s|min|h|kb|mb|gb|tb|w|kw|kwh|v|hz|khz|mhz|ghz
    milliwatt: mW|megawatt: MW|millivolt: mV|megavolt: MV|megabit: Mb
"""
FRIENDLY_SIGNS = tuple("🙂😊☺😀😃😄😁😉🤗🙏👋👍")


def inflected(text: str, between: str = " ") -> str:
    """Spell out the endings that a list gives in braces: "nuev{o,a}" is "nuevo nueva"."""
    return re.sub(
        r"(\w*)\{(.*?)\}", lambda m: between.join(m[1] + end for end in m[2].split(",")), text
    )


def words(text: str) -> tuple[str, ...]:
    """Split a list of words at its spaces."""
    return tuple(inflected(text).split())


def variants(text: str) -> tuple[str, ...]:
    """Split a list of words, each of which has its other forms after slashes."""
    return tuple(inflected(text, "/").split())


def groups(text: str) -> tuple[str, ...]:
    """Split a list at its bars and line ends."""
    return tuple(filter(None, map(str.strip, inflected(text).replace("|", "\n").split("\n"))))


def with_friendly_signs(text: str) -> tuple[str, ...]:
    """Split a list of courtesies as `groups` does, and add those of every language."""
    return (*groups(text), *FRIENDLY_SIGNS)


def numbered(names: str, values: Sequence[float]) -> dict[str, float]:
    """Give each name its value. Other spellings of a name follow it after a slash."""
    pairs = zip(variants(names), values, strict=True)
    return {spelling: value for name, value in pairs for spelling in name.split("/")}


@dataclass(frozen=True)
class Rules:
    # Spelling.
    folds_accents: bool = False  # whether Latin letters mean the same without their accents
    letters: Mapping[str, str] = field(default_factory=dict)  # single ones that do: ß is ss
    latin: Mapping[str, str] = field(default_factory=dict)  # another alphabet, as names are spelt
    spellings: Mapping[str, str] = field(default_factory=dict)  # a word, and what it is read as
    endings: Mapping[str, str] = field(default_factory=dict)  # the same for the end of a word
    elisions: Mapping[str, str] = field(default_factory=dict)  # for what precedes an apostrophe
    phrases: Mapping[str, str] = field(default_factory=dict)  # the same for two words

    # What may stand between the parts of a compound, in a language that writes them as one word.
    joints: Sequence[str] = ()

    # Values.
    decimal_mark: str = "."
    thousands_mark: str = ","
    spaced_thousands: bool = False  # whether 1 500 is one number
    day_first: bool = False  # whether 03/04/2025 is in April
    # Those that add up: twenty, five. One may be up to three words, and may begin with "and".
    numbers: Mapping[str, float] = field(default_factory=dict)
    magnitudes: Mapping[str, float] = field(default_factory=dict)  # those that multiply: million
    bare_magnitudes: bool = False  # whether "hundred" and "thousand" need no "one" before them
    ordinals: Mapping[str, float] = field(default_factory=dict)
    ordinal_endings: Sequence[str] = ()
    quantities: Mapping[str, float] = field(default_factory=dict)  # other words with a value
    # The small words within values, by their roles: a, and, half, minus, of, per, point, the, am,
    # pm and o'clock.
    connectives: Mapping[str, str] = field(default_factory=dict)
    units: Sequence[str] = groups(INTERNATIONAL_UNITS)
    months: Mapping[str, float] = field(default_factory=dict)  # the full name comes first
    days: Sequence[str] = ()  # each day's spellings, with slashes between
    times: Mapping[str, float] = field(default_factory=dict)  # words for an hour of the day

    # Word classes that a table stores with itself, since its heads were fitted on them.
    negation: Sequence[str] = ()
    function: Sequence[str] = ()  # see `function_words`
    determiner: Sequence[str] = ()
    conjunction: Sequence[str] = ()
    passive: Sequence[str] = ()  # the auxiliaries of the passive
    agent: Sequence[str] = ()  # what introduces the agent of a passive

    # Word classes for finding changed facts.
    implied_negation: Sequence[str] = ()  # words that can stand for a negation: "fails to"
    # Negations that add nothing when another follows, as the French "ne" does before "pas".
    negation_particles: Sequence[str] = ()
    idle_negations: Sequence[str] = ()  # two words in which a negation denies nothing: "or not"
    support_verbs: Sequence[str] = ()  # those that a negation brings with it: "do"
    symmetric: Sequence[str] = ()  # words whose two sides may change places: "and"
    prepositions: Sequence[str] = ()
    pronouns: Sequence[str] = ()  # the forms of each, with slashes between
    modals: Sequence[str] = ()  # of duty, advice, permission and the future, in that order
    # Each is two or more sets of words with slashes between. Words of different sets are opposites.
    opposites: Sequence[str] = ()
    opposite_prefixes: Sequence[str] = ()  # two with a slash between, of which one may be empty

    # Word classes for the policy, spelt as they are read. A group holds words of one meaning.
    question_words: Sequence[str] = ()  # in groups
    quantifiers: Sequence[str] = ()  # in groups: of quantity, frequency, degree and likelihood
    conditions: Sequence[str] = ()  # words that open a condition or an exception
    colours: Sequence[str] = ()  # in groups
    courtesies: Sequence[str] = FRIENDLY_SIGNS  # phrases that say nothing of the matter
    addressees: Sequence[str] = ()  # words that say nothing right after a courtesy: "hi team"
    fillers: Sequence[str] = ()  # words that come and go with no change of meaning
    tenses: Sequence[str] = ()  # the auxiliaries of the past, the present and the future
    past_endings: Sequence[str] = ()
    irregular_pasts: Sequence[str] = ()

    # For building a table.
    compounds: Mapping[str, str] = field(default_factory=dict)  # besides those that it finds
    particles: Sequence[str] = ()  # a word that ends in one is split, as "login" is
    # Greetings and thanks, which it learns to ignore.
    openings: Sequence[str] = ()
    closings: Sequence[str] = ()

    @property
    def function_words(self) -> set[str]:
        """Those of `function` and of the other closed classes. Empty if `function` is."""
        lists = [self.function, self.negation, self.determiner, self.conjunction, self.passive]
        lists += [self.prepositions, self.pronouns, self.modals]
        return set(re.findall(r"\w+", " ".join(map(" ".join, lists)))) if self.function else set()
