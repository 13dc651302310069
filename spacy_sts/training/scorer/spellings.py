"""Finding the spellings that a table needs to know: compounds, and words that look like typos."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from ...errors import import_extra
from ...scorer.languages.rules import Rules
from ...scorer.table import WordTable
from ...scorer.text.lexicon import Lexicon
from ...storage.strings import pack_strings
from .teachers import Teacher

_LEAST_USES = 2  # of each spelling of a compound
_SAME_MEANING = 0.75  # the teacher's cosine for two spellings of one word. "A part" falls below.
_LISTED_WORDS = 200_000
# Even the commonest misspellings are rarer than this, beside the word that is meant.
_RARER_THAN_MEANT = 1 / 150


def find_compounds(
    texts: Sequence[str], rules: Rules, function_words: Collection[str], teacher: Teacher
) -> dict[str, str]:
    """Find the words that the texts write both as one and as two, and choose one spelling.

    Two words are joined if that is the commoner spelling, as "website" is. A word that ends in a
    particle is split, so that "login" and "logout" differ by two opposites. Returns the `compounds`
    of a `Lexicon`.
    """
    lexicon, words, pairs = Lexicon(rules), Counter[str](), Counter[tuple[str, str]]()
    for text in texts:
        own = lexicon.words(text)
        words.update(own)
        pairs.update(pairwise(own))
    # A negation, a number or another small word must stay a word of its own.
    small = {*function_words, *rules.negation, *rules.implied_negation, *rules.numbers}
    candidates = [
        (first, second)
        for (first, second), uses in pairs.items()
        if min(uses, words[first + second]) >= _LEAST_USES
        and (first + second).isalpha()
        and min(len(first), len(second)) > 1
        and (second in rules.particles or second not in small)
        and small.isdisjoint([first, first + second])
    ]
    apart, joined = [" ".join(pair) for pair in candidates], ["".join(pair) for pair in candidates]
    compounds = {}
    for (first, second), two, one, cosine in zip(
        candidates, apart, joined, teacher.cosines(apart, joined)
    ):
        if cosine < _SAME_MEANING:
            continue
        if second in rules.particles:
            compounds[one] = two
        elif words[one] >= pairs[first, second]:
            compounds[two] = one
    return {**dict(sorted(compounds.items())), **rules.compounds}


def find_lookalikes(table: WordTable, teacher: Teacher) -> list[str]:
    """Find the real words that the table lacks and would correct, such as "venmo" to "venom".

    They are too common in wordfreq's lists to be slips, and the teacher reads them as other words.
    """
    wordfreq, lang = import_extra("wordfreq", "distill"), table.meta["lang"]
    frequencies: Mapping[str, float] = wordfreq.get_frequency_dict(lang)
    corrected = {}
    for word in wordfreq.top_n_list(lang, _LISTED_WORDS):
        is_new = word.isalpha() and word not in table.rows and table.lexicon.words(word) == [word]
        meant = table.speller.correct(word) if is_new else None
        if meant and frequencies.get(word, 0) > _RARER_THAN_MEANT * frequencies.get(meant, 0):
            corrected[word] = meant
    cosines = teacher.cosines(list(corrected), list(corrected.values()))
    return sorted(word for word, cosine in zip(corrected, cosines) if cosine < _SAME_MEANING)


def with_lookalikes(table: WordTable, teacher: Teacher) -> WordTable:
    """Return a table that does not correct these words."""
    lookalikes = pack_strings("lookalikes", find_lookalikes(table, teacher))
    return WordTable(table.meta, {**table.arrays, **lookalikes})
