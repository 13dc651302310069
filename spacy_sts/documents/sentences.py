"""A document's sentences: its own if it has them, and otherwise those of spaCy's rules."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from spacy.attrs import IDX, IS_PUNCT, IS_SPACE, LENGTH, SENT_START, SPACY
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

from ..errors import InputError
from .changes import Excerpt
from .files.document import Document
from .layout import read_layout
from .markers import false_stops
from .wording import typed_words

MAX_SENTENCES = 50_000
# A longer run of tokens with no full stop, as in a transcript, is cut into pieces. The longest
# sentences of the GNU licences have about 200.
_LONGEST, _SHORTEST_PIECE = 300, 20
_ENDS_UNIT = {"line": r"\r\n?|\n", "paragraph": "\n\n", "page": "\f"}
_NO_FILE = Document("")


class Sentences:
    """The sentences of a Doc or Span, which is not changed. None has spaces at its ends.

    bounds: each sentence's first token and the one after its last, counted within the text.
    """

    def __init__(self, text: Doc | Span, file: Document = _NO_FILE) -> None:
        """file: what the text was read from, which says how its places are counted."""
        doc = text if isinstance(text, Doc) else text.as_doc()
        self.text = doc.text
        self._unit_ends = [end.end() for end in re.finditer(_ENDS_UNIT[file.unit], self.text)]
        self._numbers = file.pages or range(1, len(self._unit_ends) + 2)
        self._layout = read_layout(self.text, lambda word: doc.vocab[word].is_stop, file.labels)
        self._content, breaks, _ = self._layout
        columns = doc.to_array([IDX, LENGTH, IS_SPACE, SENT_START]).astype(np.int64).reshape(-1, 4)
        self._starts, lengths, is_space, sentence_starts = columns.T
        self._ends = self._starts + lengths
        visible = np.flatnonzero(is_space == 0)

        def first_visible(tokens: np.ndarray) -> set[int]:
            places = np.searchsorted(visible, tokens)
            return set(places[places < len(visible)].tolist())

        # Until `bounds`, tokens are counted among the visible ones.
        paragraphs = first_visible(np.searchsorted(self._ends, breaks, side="right"))
        if text.doc.has_annotation("SENT_START"):
            cuts = sorted({0, *first_visible(np.flatnonzero(sentence_starts == 1)), len(visible)})
        else:
            starts = _rule_starts(doc)
            starts = starts[~np.isin(self._starts[starts], list(false_stops(self.text, breaks)))]
            cuts = sorted({0, *paragraphs, *first_visible(starts), len(visible)})
            cuts = [0, *(cut for a, b in pairwise(cuts) for cut in _pieces(doc, visible, a, b))]
        self.bounds = self._join_markers(
            [(int(visible[a]), int(visible[b - 1]) + 1) for a, b in pairwise(cuts) if b > a]
        )
        self._paragraphs = set(visible[sorted(paragraphs)].tolist())
        if len(self) > MAX_SENTENCES:
            raise InputError(
                f"The text '{self.text[:30]}...' has {len(self):,} sentences, and the "
                f"limit is {MAX_SENTENCES:,}. Give its chapters one by one."
            )

    def __len__(self) -> int:
        return len(self.bounds)

    def content(self, sentences: range) -> str:
        """The sentences' text, with spaces in place of markers such as clause numbers."""
        return self._content[self._place(sentences)]

    def typed(self, sentences: range) -> list[str]:
        """The sentences' words and signs, markers included."""
        return typed_words(self.text[self._place(sentences)])

    def excerpt(self, sentences: range) -> Excerpt:
        """The sentences as plain data for a page."""
        place = self._place(sentences)
        paragraph = bisect_right(self._layout.breaks, place.start) - 1
        return Excerpt(
            self.text[place],
            self._content[place],
            sentences,
            start=place.start,
            first=self._numbers[bisect_right(self._unit_ends, place.start)],
            last=self._numbers[bisect_right(self._unit_ends, place.stop - 1)],
            clause=self._layout.clauses[paragraph] if paragraph >= 0 else "",
            opens_paragraph=self.bounds[sentences[0]][0] in self._paragraphs,
        )

    def _place(self, sentences: range) -> slice:
        return self._characters(self.bounds[sentences[0]][0], self.bounds[sentences[-1]][1])

    def _characters(self, start: int, end: int) -> slice:
        return slice(int(self._starts[start]), int(self._ends[end - 1]))

    def _join_markers(self, bounds: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Join a lone marker, such as the "4." that the rules cut off, to the next sentence."""
        joined: list[tuple[int, int]] = []
        waiting = False
        for start, end in bounds:
            first = joined.pop()[0] if waiting else start
            joined.append((first, end))
            waiting = self._content[self._characters(start, end)].isspace()
        return joined


def _rule_starts(doc: Doc) -> np.ndarray:
    """The tokens at which spaCy's Sentencizer starts a sentence.

    It leaves an opening quote or bracket with the sentence before. Here that goes with its word.
    """
    starts = np.flatnonzero(Sentencizer().predict([doc])[0])
    columns = doc.to_array([IS_PUNCT, SPACY, IS_SPACE]).astype(bool).reshape(-1, 3)
    is_punctuation, has_space, is_space = columns.T
    for i, start in enumerate(starts.tolist()):
        if is_space[start]:
            continue
        while start > 0 and is_punctuation[start - 1] and not has_space[start - 1]:
            start -= 1
        if start > 0 and has_space[start - 1]:
            starts[i] = start
    return starts


def _pieces(doc: Doc, visible: np.ndarray, start: int, end: int) -> Iterator[int]:
    """The end of each piece of one sentence, which is usually one piece.

    The words around a cut choose it, and not its position (content-defined chunking). So two
    versions are cut in the same places again soon after an insertion.
    """

    def rank(cut: int) -> tuple[bool, int]:
        before, after = (doc[int(token)].text for token in visible[cut - 1 : cut + 1])
        return before != ";", zlib.crc32(f"{before} {after}".encode())

    while end - start > _LONGEST:
        start = min(range(start + _SHORTEST_PIECE, start + _LONGEST - _SHORTEST_PIECE), key=rank)
        yield start
    yield end
