"""Docs and Spans as flat arrays, and the pairs of them that a call asks for."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..errors import InputError

Text = Doc | Span

MAX_TOKENS = 100_000
MAX_CELLS = 1_000_000_000


def as_texts(texts: Iterable[Text]) -> list[Text]:
    """The texts as a list, or an error if one is no Doc or Span, or is too long."""
    if isinstance(texts, Doc | Span | str):
        raise TypeError(
            f"Expected several Docs or Spans, and got one {type(texts).__name__}. Put it in a list."
        )
    listed = list(texts)
    for text in listed:
        if not isinstance(text, Doc | Span):
            raise TypeError(
                f"Expected a Doc or a Span, and got {type(text).__name__}. Process a string with "
                "nlp(text) or nlp.pipe(texts) first, and pass a token as doc[i : i + 1]."
            )
        check_length(text)
    return listed


def check_length(text: Text) -> None:
    if len(text) > MAX_TOKENS:
        raise InputError(
            f"The text '{text[:6].text[:30]}...' has {len(text):,} tokens, and the limit is "
            f"{MAX_TOKENS:,}. Compare its chapters or paragraphs instead."
        )


def check_language(texts: Iterable[Text], lang: str) -> None:
    for vocab in {text.vocab for text in texts}:
        # A bare Vocab(), as often given to DocBin, has no language.
        if vocab.lang not in (lang, "", None):
            raise InputError(
                f"This text is in '{vocab.lang}', and the model is for '{lang}'. "
                "Process it with the pipeline that holds the component."
            )


def check_choice(name: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InputError(f"{name}={value!r} is not known. Choose from: {', '.join(choices)}.")


class Tokens(NamedTuple):
    """Token attributes of many texts, end to end."""

    texts: Sequence[Text]
    attributes: np.ndarray  # (tokens, attributes) uint64
    offsets: np.ndarray  # (texts + 1,): text i is attributes[offsets[i] : offsets[i + 1]]

    @classmethod
    def read(cls, texts: Sequence[Text], attributes: Sequence[int]) -> "Tokens":
        wanted = list(attributes)
        arrays = [text.to_array(wanted).reshape(-1) for text in texts]  # type: ignore[arg-type, union-attr]
        flat = np.concatenate([np.empty(0, np.uint64), *arrays]).reshape(-1, len(wanted))
        return cls(texts, flat, np.cumsum([0, *map(len, texts)]))

    def strings(self, column: int) -> tuple[list[str], np.ndarray]:
        """The distinct strings of one attribute, and each token's index among them."""
        hashes, first, index = np.unique(
            self.attributes[:, column], return_index=True, return_inverse=True
        )
        # Texts may come from different Vocabs, so each hash is looked up where it was seen.
        owners = np.searchsorted(self.offsets, first, side="right") - 1
        texts = self.texts
        return [texts[i].vocab.strings[h] for i, h in zip(owners.tolist(), hashes.tolist())], index


# Given texts and two arrays of indices into them, the score of each pair.
PairScorer = Callable[[list[Text], np.ndarray, np.ndarray], np.ndarray]


def check_paired(left: Sequence[object], right: Sequence[object]) -> None:
    if len(left) != len(right):
        raise InputError(
            f"There are {len(left):,} texts on the left and {len(right):,} on the right. "
            "Give two lists of one length, or use matrix() to compare each with each."
        )


def check_cells(left: Sequence[object], right: Sequence[object]) -> None:
    if len(left) * len(right) > MAX_CELLS:
        raise InputError(
            f"A matrix of {len(left):,} by {len(right):,} is over the limit of {MAX_CELLS:,} "
            "scores. Ask for it in blocks of rows, or search with spacy_sts.Index."
        )


def as_labels(
    left: Sequence[Text],
    right: Sequence[Text],
    scores: Iterable[float],
    top: float,
    *,
    yes_and_no: bool = False,
) -> np.ndarray:
    """The labels of some pairs as an array, or an error if they cannot be learned from."""
    try:
        labels = np.array(list(scores), np.float64)
    except ValueError as error:
        raise InputError(f"A score is not a number ({error}). Convert the scores first.") from None
    if not len(left) == len(right) == len(labels) > 0:
        raise InputError(
            f"There are {len(left):,} left texts, {len(right):,} right texts and {len(labels):,} "
            "scores. Give one of each for every labelled pair."
        )
    wrong = np.flatnonzero(~((labels >= 0) & (labels <= top)))
    if len(wrong):
        raise InputError(
            f"Pair {wrong[0] + 1} has the score {labels[wrong[0]]:g}. "
            f"Rescale the scores to run from 0 to {top:g}, and leave out unlabelled pairs."
        )
    if np.ptp(labels) == 0:
        raise InputError(
            f"Every pair has the same label ({labels[0]:g}). Give both alike and unlike pairs."
        )
    if labels.max() <= 1 and not (yes_and_no and set(labels) == {0, 1}):
        raise InputError(
            f"No label is above 1, and the scale runs from 0 to {top:g}. "
            f"Multiply labels of 0 to 1 by {top:g}"
            + ("." if yes_and_no else f", or write {top:g} for yes and 0 for no.")
        )
    return labels


def is_blank(texts: Sequence[Text]) -> np.ndarray:
    return np.array([all(token.text.isspace() for token in text) for text in texts])


def score_pairs(score: PairScorer, left: list[Text], right: list[Text]) -> np.ndarray:
    """Score left[i] against right[i]."""
    check_paired(left, right)
    rows = np.arange(len(left))
    return score(left + right, rows, rows + len(left)) if left else np.zeros(0)


def score_matrix(score: PairScorer, left: list[Text], right: list[Text]) -> np.ndarray:
    """Score each left text against each right one, in tiles that bound the working memory."""
    check_cells(left, right)
    scores = np.zeros((len(left), len(right)))
    side = 512
    for i in range(0, len(left), side):
        for j in range(0, len(right), side):
            rows, columns = left[i : i + side], right[j : j + side]
            a, b = np.divmod(np.arange(len(rows) * len(columns)), len(columns))
            tile = score(rows + columns, a, b + len(rows))
            scores[i : i + side, j : j + side] = tile.reshape(len(rows), len(columns))
    return scores
