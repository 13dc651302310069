"""The form of a language's rules. Every rule is optional, and words are in lower case."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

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


def keyed(text: str) -> dict[str, str]:
    """Split a list as `groups` does, and each of its parts at the equals sign.

    A key that stands twice gets the words of both parts.
    """
    values: dict[str, str] = {}
    for key, _, value in (line.partition("=") for line in groups(text)):
        values[key] = f"{values.get(key, '')} {value}".strip()
    return values


class Connectives(NamedTuple):
    """The small words in and around values, by their roles. "_" joins the words of a phrase."""

    a: Sequence[str] = ()  # "a million", "a week"
    the: Sequence[str] = ()  # "the 14th"
    and_: Sequence[str] = ()  # within a number: "two hundred and five"
    plus: Sequence[str] = ()  # between the parts of a measure: "an hour and a half"
    half: Sequence[str] = ()
    point: Sequence[str] = ()
    minus: Sequence[str] = ()
    of: Sequence[str] = ()  # "14th of March", "2 millones de euros"
    per: Sequence[str] = ()  # all are read as the first
    counting: Sequence[str] = ()  # beside these, an article that may mean "per" means "one"
    range_: Sequence[str] = ()  # "7 to 14 days"
    is_: Sequence[str] = ()  # after these, a number in brackets is negative
    weighing: Sequence[str] = ()  # near these, "pounds" are a weight
    paying: Sequence[str] = ()  # and near these, a currency
    on: Sequence[str] = ()  # before a date
    year: Sequence[str] = ()  # after the number of a year
    at: Sequence[str] = ()  # before a time of day
    ago: Sequence[str] = ()  # phrases that end like `at`, and precede a length of time
    oclock: Sequence[str] = ()
    hours: Sequence[str] = ()  # after the hour of a time of day, or of a length of time
    version: Sequence[str] = ("version",)  # all are read as the first, as is the v of "v2.1"


def connectives(text: str) -> Connectives:
    """Read a list of roles, each with an equals sign and its words."""
    return Connectives(**{role: words(own) for role, own in keyed(text).items()})


@dataclass(frozen=True, eq=False)
class Rules:
    locales: Sequence[str] = ("root",)  # those whose spellings are taken from CLDR; see `Cldr`

    # Spelling.
    folds_accents: bool = False  # whether Latin letters mean the same without their accents
    letters: Mapping[str, str] = field(default_factory=dict)  # single ones that do: ß is ss
    latin: Mapping[str, str] = field(default_factory=dict)  # another alphabet, as names are spelt
    spellings: Mapping[str, str] = field(default_factory=dict)  # a word, and what it is read as
    endings: Mapping[str, str] = field(default_factory=dict)  # the same for the end of a word
    elisions: Mapping[str, str] = field(default_factory=dict)  # for what precedes an apostrophe
    phrases: Mapping[str, str] = field(default_factory=dict)  # the same for two words

    # Missing accents. They are restored if the word is this many times as common with them.
    accent_odds: float = 30
    accented_endings: Sequence[str] = ()  # those that tell a tense or a case, and need far more
    unaccented_words: Sequence[str] = ()  # words of their own, though rarer: "ano" is not "año"
    digraphs: Mapping[str, str] = field(default_factory=dict)  # what is typed for a letter: ue

    # What may stand between the parts of a compound, in a language that writes them as one word.
    joints: Sequence[str] = ()

    # Values. These lists hold what CLDR lacks, such as number words and inflected forms.
    # Those that add up: twenty, five. One may be up to three words, and may begin with "and".
    numbers: Mapping[str, float] = field(default_factory=dict)
    magnitudes: Mapping[str, float] = field(default_factory=dict)  # those that multiply: million
    short_magnitudes: Mapping[str, float] = field(default_factory=dict)  # only after a number: mn
    bare_magnitudes: bool = False  # whether "hundred" and "thousand" need no "one" before them
    ordinals: Mapping[str, float] = field(default_factory=dict)
    ordinal_endings: Sequence[str] = ()
    quantities: Mapping[str, float] = field(default_factory=dict)  # other words with a value
    connectives: Connectives = Connectives()  # noqa: RUF009 (it is a tuple)
    # By the keys of `measures`: a unit's further names, and after a colon its further symbols.
    units: Mapping[str, str] = field(default_factory=dict)
    rates: Mapping[str, str] = field(default_factory=dict)  # words with a unit's sense: "daily"
    unit_prefixes: Sequence[Sequence[str]] = ()  # the name and the symbol of `measures.PREFIXES`
    wordlike_symbols: Sequence[str] = ()  # besides those that are function words
    labels: Sequence[str] = ()  # words that a number or a rating follows: "type II", "flat 2B"
    months: Mapping[str, float] = field(default_factory=dict)
    weekdays: Mapping[str, float] = field(default_factory=dict)  # from 0 for Monday
    relative_days: Sequence[str] = ()  # yesterday, today, tomorrow and others; see `variants`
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
    # Words that deny after such a particle, or alone after one of the `ungraded_verbs`: "plus".
    weak_negations: Sequence[str] = ()
    ungraded_verbs: Sequence[str] = ()  # what cannot be done "more"
    comparing: Sequence[str] = ()  # words that make a comparison of it: "plus de"
    denying: Sequence[str] = ()  # two words that do not, though the first is of those: "du tout"
    # What a word is read as when it completes such a particle without denying: "ne ... que".
    restrictions: Mapping[str, str] = field(default_factory=dict)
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
    # As `opposites`, for terms that are used alike and name different things. "_" joins a phrase.
    distinct_terms: Sequence[str] = ()
    two_way_verbs: Sequence[str] = ()  # they mean one thing before "to do", another before "doing"
    courtesies: Sequence[str] = FRIENDLY_SIGNS  # phrases that say nothing of the matter
    addressees: Sequence[str] = ()  # words that say nothing right after a courtesy: "hi team"
    fillers: Sequence[str] = ()  # words that come and go with no change of meaning
    tenses: Sequence[str] = ()  # the auxiliaries of the past, the present and the future
    past_endings: Sequence[str] = ()
    irregular_pasts: Sequence[str] = ()
    tense_phrases: Sequence[str] = ()  # as `tenses`, for several words, with slashes between
    waivable_duties: Sequence[str] = ()  # modals whose negation forbids nothing: "need not"
    value_prepositions: Sequence[str] = ()  # in groups, by what they say of a value: "rose by 5"
    range_words: Sequence[str] = ()  # those that a dash between two values stands for: "to"
    denying_quantifiers: Sequence[str] = ()  # those that deny unless they have an article: "few"
    # What stands before a number, by sense: at_least, over, at_most, under and about. "_" joins the
    # words of a phrase.
    bounds: Mapping[str, str] = field(default_factory=dict)
    trailing_bounds: Mapping[str, str] = field(default_factory=dict)  # what follows it: "or more"
    limiters: Sequence[str] = ()  # quantifiers that change a fact by being added: "almost"
    degree_endings: Sequence[str] = ()  # of the comparative and the superlative
    inner_courtesies: Sequence[str] = ()  # those that may stand inside a sentence: "please"
    capitalises_nouns: bool = False  # so that a capital does not tell a name
    asks_by_tone: bool = False  # whether a question mark alone makes a question of a statement
    has_cases: bool = False  # whether endings and articles tell who does what

    # For building a table.
    compounds: Mapping[str, str] = field(default_factory=dict)  # besides those that it finds
    particles: Sequence[str] = ()  # a word that ends in one is split, as "login" is
    # Greetings and thanks, which it learns to ignore.
    openings: Sequence[str] = ()
    closings: Sequence[str] = ()

    def spelt(self, name: str) -> str:
        """Return a name in lower case, with the letters that this language's words are read in."""
        name = " ".join(name.lower().split())
        for letter, plain in self.letters.items():
            name = name.replace(letter, plain)
        return name

    @property
    def function_words(self) -> set[str]:
        """Those of `function` and of the other closed classes. Empty if `function` is."""
        lists = [self.function, self.negation, self.determiner, self.conjunction, self.passive]
        lists += [self.prepositions, self.pronouns, self.modals]
        return set(re.findall(r"\w+", " ".join(map(" ".join, lists)))) if self.function else set()
