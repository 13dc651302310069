"""The passages in which two texts of several sentences differ, and their cores."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

# A full stop after a single letter or an inner stop belongs to an abbreviation. A line that goes on
# in lower case was only wrapped.
_BOUNDARY = re.compile(
    r"(?:(?<=[.!?…])(?<!\b[^\W\d]\.)|(?<=[.!?…][\"”')]))\s+|(?<=[。！？])\s*|\n\s*(?![a-z\s])|\n\s*\n"
)
_LONGEST_PASSAGE = 50  # words; a longer one is cut into its sentences where they can be paired
_ALIKE = 75  # the percentage of their letters that two versions of one sentence share
_CONTEXT = 1  # the shared words that a core keeps on each side
_LEAST_CUT = 3  # with fewer shared words than this to cut away, a passage is its own core


class Extent(NamedTuple):
    """A range of a text's characters. It is empty where a text has nothing."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


Passage = tuple[Extent, Extent]
_NOTHING = Extent(0, 0)


def has_sentences(text: str) -> bool:
    """Whether a text has more than one sentence."""
    return _BOUNDARY.search(text.strip()) is not None


def split_sentences(text: str) -> list[Extent]:
    cuts = [0, *(cut for match in _BOUNDARY.finditer(text) for cut in match.span()), len(text)]
    return [extent for extent in map(Extent, cuts[::2], cuts[1::2]) if extent.of(text).strip()]


def _joined(sentences: Sequence[Extent]) -> Extent:
    return Extent(sentences[0].start, sentences[-1].end) if sentences else _NOTHING


def differing_passages(left: str, right: str) -> list[Passage] | None:
    """Return what is left of two texts without the sentences that they share, in order.

    Returns None if they have no sentence in common, nor two versions of one among many others.
    """
    if not (has_sentences(left) or has_sentences(right)):
        return None
    a, b = split_sentences(left), split_sentences(right)
    keys = ([" ".join(s.of(text).split()) for s in own] for own, text in ((a, left), (b, right)))
    hunks = [(a[i:j], b[k:m]) for tag, i, j, k, m in _opcodes(*keys) if tag != "equal"]
    if len(hunks) > 1 and not any(x and y for x, y in hunks):
        # A few short sentences in another order are read together.
        spans = [[s for hunk in hunks for s in hunk[side]] for side in (0, 1)]
        if all(spans) and _words(left + " " + right) <= _LONGEST_PASSAGE:
            return None
    passages = [passage for x, y in hunks for passage in _paired(left, right, x, y)]
    return None if passages == [(_joined(a), _joined(b))] else passages


def _opcodes(a: Sequence[object], b: Sequence[object]) -> list[tuple[str, int, int, int, int]]:
    """Cut two sequences into the runs that they share, tagged "equal", and the hunks between."""
    opcodes, i, k = [], 0, 0
    for start, other_start, size in LCSseq.editops(a, b).as_matching_blocks():
        if start > i or other_start > k:
            opcodes.append(("differ", i, start, k, other_start))
        i, k = start + size, other_start + size
        opcodes.append(("equal", start, i, other_start, k))
    return opcodes


def _words(text: str) -> int:
    return len(text.split())


def _paired(left: str, right: str, a: list[Extent], b: list[Extent]) -> Iterator[Passage]:
    """Cut a long run of differing sentences wherever two of them are versions of one."""
    whole = _joined(a), _joined(b)
    if (
        not (a and b)
        or max(_words(whole[0].of(left)), _words(whole[1].of(right))) <= _LONGEST_PASSAGE
    ):
        yield whole
        return
    likeness = process.cdist(
        [s.of(right) for s in b],
        [s.of(left) for s in a],
        scorer=fuzz.ratio,
        score_cutoff=_ALIKE,
        dtype=np.uint8,
    )
    versions = [int(row.argmax()) if row.any() else len(a) for row in likeness]
    for tag, i, j, k, m in _opcodes(list(range(len(a))), versions):
        yield from zip(a[i:j], b[k:m]) if tag == "equal" else [(_joined(a[i:j]), _joined(b[k:m]))]


def cores(left: str, right: str, least_cut: int = _LEAST_CUT) -> list[tuple[str, str]]:
    """Return the parts in which two passages differ, each with little of what they share around it.

    Returns nothing if that would cut away fewer than `least_cut` words.
    """
    a, b = left.split(), right.split()
    keys = ([word.strip(".,;:!?").lower() for word in words] for words in (a, b))
    hunks = [(i, j, k, m) for tag, i, j, k, m in _opcodes(*keys) if tag != "equal"]
    if not hunks:
        return []
    groups = [[hunks[0]]]
    for hunk in hunks[1:]:
        if hunk[0] - groups[-1][-1][1] > 2 * _CONTEXT + _LEAST_CUT:
            groups.append([])
        groups[-1].append(hunk)
    spans = [(group[0][0], group[-1][1], group[0][2], group[-1][3]) for group in groups]
    if not all(j > i and m > k for i, j, k, m in spans):  # words have moved from one to another
        spans = [(hunks[0][0], hunks[-1][1], hunks[0][2], hunks[-1][3])]
    found = [
        (a[max(0, i - _CONTEXT) : j + _CONTEXT], b[max(0, k - _CONTEXT) : m + _CONTEXT])
        for i, j, k, m in spans
    ]
    if len(a) - sum(len(words) for words, _ in found) < least_cut:
        return []
    return [(" ".join(x), " ".join(y)) for x, y in found]
