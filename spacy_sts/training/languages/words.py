"""The words of a language: wordfreq's list of forms, grouped by simplemma's dictionary forms."""

from collections import Counter
from typing import Any, NamedTuple

from ...errors import import_extra

_FORMS = 150_000
_LONGEST = 30
# Polish lists "niewinny" under "winny", which means the opposite.
_NEGATING_PREFIXES = {"pl": "nie", "ru": "не"}


class WordList(NamedTuple):
    """Each mapping is in order of frequency."""

    frequencies: dict[str, float]  # each form's share of running text
    lemmas: dict[str, str]  # each form's dictionary form, with its usual capital, or else itself
    listed: set[str]  # the forms that the dictionary has

    def common_lemmas(self, count: int) -> list[str]:
        """Return the lemmas whose forms together are the most frequent."""
        totals = Counter[str]()
        for form, lemma in self.lemmas.items():
            totals[lemma] += self.frequencies[form]  # type: ignore[assignment]
        return [lemma for lemma, _ in totals.most_common(count)]


def _lemma(dictionary: Any, form: str, lang: str) -> str | None:
    # wordfreq writes every ß as ss.
    spellings = [form.replace("ss", "ß"), form] if lang == "de" and "ss" in form else [form]
    lemma = next(filter(None, (dictionary.get_lemma(word, lang) for word in spellings)), None)
    prefix = _NEGATING_PREFIXES.get(lang, "")
    if lemma and (
        not lemma.isalpha() or (form.startswith(prefix) and not lemma.startswith(prefix))
    ):
        return form
    return lemma


def word_list(lang: str, size: int = _FORMS) -> WordList:
    """Return a language's commonest forms."""
    wordfreq = import_extra("wordfreq", "distill")
    dictionary = import_extra("simplemma.strategies", "distill").DictionaryLookupStrategy()
    shares = wordfreq.get_frequency_dict(lang)
    # The Latin words in a Russian list are English ones.
    forms = [
        form
        for form in shares
        if form.isalpha() and len(form) <= _LONGEST and not (lang == "ru" and form.isascii())
    ][:size]
    found = {form: _lemma(dictionary, form, lang) for form in forms}
    return WordList(
        {form: shares[form] for form in forms},
        {form: lemma or form for form, lemma in found.items()},
        {form for form, lemma in found.items() if lemma},
    )
