"""Small rewrites of real sentences, for an entailment model to label.

Nothing here knows whether a rewrite keeps the meaning. Words come from a masked language model and
from the teacher's neighbours, and the places are random.
"""

import random
from collections.abc import Sequence

from spacy.lang.en.stop_words import STOP_WORDS

from .swaps import WORD, common_words, nearest_words
from .teachers import Pair, Proposer, Teacher

SENTENCE_WORDS = range(5, 17)  # the entailment model is slow, and less sure of longer ones
_DETERMINERS = frozenset("a an the this that my your his her its our their some".split())
_PHRASE_STARTS = frozenset(
    "in on at for with from to by of near under over after before during while when if because "
    "and but without behind next into through".split()
)


def _split(text: str) -> tuple[list[str], str]:
    """Return a sentence's words, and the punctuation that ends it."""
    body = text.rstrip(".?! ")
    return body.split(), text[len(body) :]


def _join(words: Sequence[str], end: str) -> str:
    return " ".join(words) + end


def _plain_places(words: Sequence[str]) -> list[int]:
    return [i for i, word in enumerate(words) if WORD.fullmatch(word)]


def exchanges_roles(text: str, rewrite: str) -> bool:
    """Whether two words have changed places that are neither neighbours nor items of a list."""
    (words, _), (others, _) = _split(text), _split(rewrite)
    places = [i for i, (word, other) in enumerate(zip(words, others)) if word != other]
    if sorted(words) != sorted(others) or len(places) != 2:
        return False
    between = words[places[0] + 1 : places[1]]
    return not {*between} <= {"and", "or", *_DETERMINERS}


class Rewriter:
    """Each method takes sentences, and returns a rewrite of each that it can change."""

    def __init__(self, texts: Sequence[str], teacher: Teacher, proposer: Proposer) -> None:
        self.rng, self.proposer = random.Random(0), proposer
        words = common_words(texts, 8000)
        self.neighbours = dict(zip(words, nearest_words(words, teacher, len(words), 12)))

    def _likely(self, options: Sequence[str]) -> str:
        """Draw one of some ranked options, the first ones more often."""
        return options[int(len(options) * self.rng.random() ** 2)]

    def _fill(self, texts: Sequence[str], replaces: bool) -> list[Pair]:
        """Open a gap in each text, at a word or between two, and fill it twice."""
        gaps = []
        for text in texts:
            words, end = _split(text)
            if places := _plain_places(words):
                i = self.rng.choice(places)
                gapped = _join([*words[:i], Proposer.GAP, *words[i + replaces :]], end or ".")
                gaps.append((text, words, end, i, gapped))
        pairs = []
        for (text, words, end, i, _), proposals in zip(
            gaps, self.proposer.propose([gap[-1] for gap in gaps])
        ):
            options = [word for word in proposals if word != words[i].lower()]
            for word in dict.fromkeys(self._likely(options) for _ in range(2) if options):
                pairs.append((text, _join([*words[:i], word, *words[i + replaces :]], end)))
        return pairs

    def replace(self, texts: Sequence[str]) -> list[Pair]:
        """Replace a word by one that fits its place."""
        return self._fill(texts, replaces=True)

    def insert(self, texts: Sequence[str]) -> list[Pair]:
        """Add a word that fits."""
        return self._fill(texts, replaces=False)

    def substitute(self, texts: Sequence[str]) -> list[Pair]:
        """Replace a content word by one of like meaning."""
        pairs = []
        for text in texts:
            words, end = _split(text)
            known = [i for i, word in enumerate(words) if word.lower() in self.neighbours]
            if places := [i for i in known if words[i].lower() not in STOP_WORDS]:
                i = self.rng.choice(places)
                words[i] = self._likely(self.neighbours[words[i].lower()])
                pairs.append((text, _join(words, end)))
        return pairs

    def delete(self, texts: Sequence[str]) -> list[Pair]:
        """Leave out a word, or a phrase at the end."""
        pairs = []
        for text in texts:
            words, end = _split(text)
            starts = [i for i in range(3, len(words)) if words[i] in _PHRASE_STARTS]
            if starts and self.rng.random() < 0.25:
                del words[starts[-1] :]
            elif words:
                del words[self.rng.randrange(len(words))]
            pairs.append((text, _join(words, end)))
        return pairs

    def exchange(self, texts: Sequence[str]) -> list[Pair]:
        """Let two content words that stand in like places, such as after "the", change places."""
        pairs = []
        for text in texts:
            words, end = _split(text)
            lower = ["", *(word.lower() for word in words), "."]

            def place(i: int, lower: list[str] = lower) -> tuple[bool, bool]:
                return lower[i] in _DETERMINERS, lower[i + 2] in STOP_WORDS or i + 3 == len(lower)

            content = [i for i in _plain_places(words) if lower[i + 1] not in STOP_WORDS]
            options = [
                (i, k)
                for i in content
                for k in content
                if i < k and lower[i + 1] != lower[k + 1] and place(i)[1] == place(k)[1]
            ]
            alike = [(i, k) for i, k in options if place(i) == place(k)]
            if options:
                i, k = self.rng.choice(alike or options)
                words[i], words[k] = words[k], words[i]
                pairs.append((text, _join(words, end)))
        return pairs

    def move(self, texts: Sequence[str]) -> list[Pair]:
        """Move a phrase to the start or the end of its sentence."""
        pairs = []
        for text in texts:
            words, end = _split(text)
            starts = [i for i in range(2, len(words) - 1) if words[i] in _PHRASE_STARTS]
            if not starts:
                continue
            start = self.rng.choice(starts)
            stop = self.rng.choice([i for i in starts if i > start + 1] + [len(words)])
            phrase, rest = words[start:stop], words[:start] + words[stop:]
            if stop < len(words) and self.rng.random() < 0.5:
                pairs.append((text, _join(rest + phrase, end)))
            elif phrase[0] in ("and", "but"):
                pairs.append((text, _join([*phrase[1:], phrase[0], *rest], end)))
            else:
                pairs.append((text, _join([*phrase[:-1], phrase[-1] + ",", *rest], end)))
        return pairs


def rewritten_pairs(
    sentences: Sequence[str], teacher: Teacher, proposer: Proposer, each: int
) -> list[Pair]:
    """Rewrite a sample of the sentences in each way. each: about how many pairs each way gives."""
    usable = [text for text in sentences if len(text.split()) in SENTENCE_WORDS]
    rewriter = Rewriter(sentences, teacher, proposer)
    # The same sentences come first for every way, so that their rewrites can be combined.
    rewriter.rng.shuffle(usable)
    shares = {
        rewriter.replace: 1.3,
        rewriter.insert: 0.5,
        rewriter.substitute: 1.0,
        rewriter.delete: 0.6,
        rewriter.exchange: 1.2,
        rewriter.move: 1.0,
    }
    pairs = [pair for way, share in shares.items() for pair in way(usable[: round(share * each)])]
    return list(dict.fromkeys(pair for pair in pairs if pair[0].lower() != pair[1].lower()))
