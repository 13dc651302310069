"""Checking the texts and labels that a caller passes, and scoring them in pairs or as a matrix."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import numpy as np
from spacy.tokens import Doc, Span

from ..errors import InputError
from ..scorer.labels import is_yes_no

Text = Doc | Span
T = TypeVar("T", bound=str | Text)

# The limit on one text. A string is not tokenized to measure it, so its words count as its tokens.
MAX_TOKENS = 100_000
MAX_CHARACTERS = 1_000_000  # the default of spaCy's `nlp.max_length`
# The limit on a matrix, which then takes 8 GB.
MAX_CELLS = 1_000_000_000
# A matrix is scored in tiles of this many rows and columns, which bounds the working memory.
_TILE = 512
# Half of a pair, as from a cut emoji. A string can hold one, and spaCy cannot.
SURROGATE = re.compile("[\ud800-\udfff]")


def as_texts(texts: Iterable[Text]) -> list[Text]:
    """Return Docs and Spans as a list, checked for type and length."""
    listed = as_column(texts)
    for text in listed:
        check_type(text)
    check_lengths(listed)
    return listed


def check_type(text: object) -> None:
    """Refuse anything but a Doc or a Span."""
    if not isinstance(text, (Doc, Span)):
        raise TypeError(
            f"Expected a Doc or a Span, and got {type(text).__name__}. Process a string with "
            "nlp(text) or nlp.pipe(texts) first, and pass a token as doc[i : i + 1]."
        )


def as_strings(
    texts: Iterable[str | Text], lang: str, *, max_characters: int = MAX_CHARACTERS
) -> list[str]:
    """Return strings, Docs and Spans as a list of plain strings, checked for type and length.

    lang: the model's language, which Docs and Spans must be in.
    max_characters: the limit for strings. Pass `nlp.max_length` where there is a pipeline.
    """
    listed = as_column(texts)
    if set(map(type, listed)) <= {str}:
        check_lengths(listed, max_characters=max_characters)
        return listed
    for i, text in enumerate(listed):
        if not isinstance(text, (str, Doc, Span)):
            raise TypeError(
                f'Text {i} is {text!r:.40}, not a string or a Doc. Put "" for a missing text, as '
                'column.fillna("") does, and pass a token as doc[i : i + 1].'
            )
    check_lengths(listed, max_characters=max_characters)
    check_language(listed, lang)
    # A subclass of str, such as NumPy's, becomes a plain string with the same characters.
    return [str.__str__(text) if isinstance(text, str) else text.text for text in listed]


def as_column(values: Any, what: str = "texts") -> list[Any]:
    """Return an iterable, an array or a table's column as a list, whatever its index.

    Refuses what would iterate over something else: a text's letters or tokens, a dict's keys, or a
    table's column names. `what` names the values in the message.
    """
    if type(values) is list:
        return values.copy()
    got = f"Expected several {what}, and got one {type(values).__name__}."
    if isinstance(values, (str, bytes, Doc, Span)):
        raise TypeError(f"{got} Put it in a list.")
    if isinstance(values, Mapping):
        raise TypeError(f"{got} Pass its values, and to Index.add its keys as ids.")
    if len(getattr(values, "shape", ())) > 1:
        raise TypeError(f'{got} It is a whole table: pass a column, as in table["name"].')
    # Arrays and columns convert themselves many times faster than they iterate.
    return values.tolist() if hasattr(values, "tolist") else list(values)


def check_lengths(
    texts: Sequence[str | Text],
    *,
    max_characters: int = MAX_CHARACTERS,
    where: Callable[[int], str] | None = None,
) -> None:
    """Refuse the first text that is over the limit on length.

    where: says where text i came from, as in "on line 3 of a.csv". By default its start is quoted.
    """
    if not texts or max(map(len, texts)) <= min(MAX_TOKENS, max_characters):
        return
    for i, text in enumerate(texts):
        if not isinstance(text, str):
            size, limit, unit = len(text), MAX_TOKENS, "tokens"
        elif len(text) > max_characters:
            size, limit, unit = len(text), max_characters, "characters"
        else:
            size, limit, unit = len(text.split()), MAX_TOKENS, "words"
        if size > limit:
            name = where(i) if where else f"'{str(text[:30])[:30]}...'"
            raise InputError(
                f"The text {name} has {size:,} {unit}, and the limit is {limit:,}. "
                "Compare its chapters or paragraphs instead."
            )


def check_language(texts: Iterable[str | Text], lang: str) -> None:
    """Refuse a Doc or Span of another language. A string does not say which it is in."""
    for vocab in {text.vocab for text in texts if not isinstance(text, str)}:
        # A bare Vocab(), as often given to DocBin, has no language.
        if vocab.lang not in (lang, "", None):
            raise InputError(
                f"This text is in '{vocab.lang}', and the model is for '{lang}'. "
                "Process it with the pipeline that holds the component."
            )


def check_choice(name: str, value: str, choices: Sequence[str]) -> None:
    """Refuse an option's value unless it is one of the choices."""
    if value not in choices:
        raise InputError(f"{name}={value!r} is not known. Choose from: {', '.join(choices)}.")


def check_k(k: int) -> None:
    """Refuse a number of results that is not a whole number from 1 up."""
    if not isinstance(k, Integral) or k < 1:
        raise InputError(f"k is {k!r}. Ask for a whole number of results, from 1 up.")


class Tokens(NamedTuple):
    """Token attributes of many texts, end to end."""

    texts: Sequence[Text]
    attributes: np.ndarray  # (tokens, attributes) uint64
    offsets: np.ndarray  # (texts + 1,): text i is attributes[offsets[i] : offsets[i + 1]]

    @classmethod
    def read(cls, texts: Sequence[Text], attributes: Sequence[int]) -> "Tokens":
        """Read attributes, given by their ids in `spacy.attrs`, from every token."""
        wanted = list(attributes)
        arrays = [text.to_array(wanted).reshape(-1) for text in texts]  # type: ignore[arg-type, union-attr]
        flat = np.concatenate([np.empty(0, np.uint64), *arrays]).reshape(-1, len(wanted))
        return cls(texts, flat, np.cumsum([0, *map(len, texts)]))

    def strings(self, column: int) -> tuple[list[str], np.ndarray]:
        """Return the distinct strings of one attribute, and each token's index among them."""
        hashes, first, index = np.unique(
            self.attributes[:, column], return_index=True, return_inverse=True
        )
        # Texts may come from different Vocabs, so each hash is looked up where it was seen.
        owners = np.searchsorted(self.offsets, first, side="right") - 1
        texts = self.texts
        return [texts[i].vocab.strings[h] for i, h in zip(owners.tolist(), hashes.tolist())], index


# score(texts, a, b) returns the (N,) scores of texts[a[i]] against texts[b[i]].
PairScorer = Callable[[list[Any], np.ndarray, np.ndarray], np.ndarray]


def check_paired(left: Sequence[object], right: Sequence[object]) -> None:
    """Refuse two lists that cannot be paired one to one."""
    if len(left) != len(right):
        raise InputError(
            f"There are {len(left):,} texts on the left and {len(right):,} on the right. "
            "Give two lists of one length, or use matrix() to compare each with each."
        )


def check_cells(left: Sequence[object], right: Sequence[object]) -> None:
    """Refuse two lists whose matrix would be over the limit."""
    if len(left) * len(right) > MAX_CELLS:
        raise InputError(
            f"A matrix of {len(left):,} by {len(right):,} is over the limit of {MAX_CELLS:,} "
            "scores. Ask for it in blocks of rows, or search with spacy_sts.Index."
        )


def as_labels(
    left: Sequence[str | Text],
    right: Sequence[str | Text],
    scores: Iterable[float],
    top: float,
    *,
    yes_and_no: bool = False,
) -> np.ndarray:
    """Return the labels of N pairs as an (N,) array, checked to be fit for learning from.

    top: the labels run from 0 to this.
    yes_and_no: whether the model can also learn from labels that only say yes or no.
    """
    listed = as_column(scores, "scores")
    try:
        labels = np.array(listed, np.float64)
    except (ValueError, TypeError) as error:  # pandas.NA raises the second
        raise InputError(f"A score is not a number ({error}). Convert the scores first.") from None
    if labels.ndim != 1:
        raise InputError("The scores are a table. Give one flat list, with a number for each pair.")
    if not len(left) == len(right) == len(labels) > 0:
        raise InputError(
            f"There are {len(left):,} left texts, {len(right):,} right texts and {len(labels):,} "
            "scores. Give one of each for every labelled pair."
        )
    in_range = (labels >= 0) & (labels <= top)  # false for NaN too
    wrong = np.flatnonzero(~in_range)
    if len(wrong):
        raise InputError(
            f"Pair {wrong[0] + 1} has the score {labels[wrong[0]]:g}. "
            f"Rescale the scores to run from 0 to {top:g}, and leave out unlabelled pairs."
        )
    if np.ptp(labels) == 0:
        raise InputError(
            f"Every pair has the same label ({labels[0]:g}). Give both alike and unlike pairs."
        )
    if labels.max() <= 1 and not (yes_and_no and is_yes_no(labels)):
        raise InputError(
            f"No label is above 1, and the scale runs from 0 to {top:g}. "
            f"Multiply labels of 0 to 1 by {top:g}"
            + ("." if yes_and_no else f", or write {top:g} for yes and 0 for no.")
        )
    return labels


def is_blank(texts: Sequence[str | Text]) -> np.ndarray:
    """Return (N,) booleans: whether each text holds nothing but whitespace."""
    blank = [
        not text.strip() if isinstance(text, str) else all(token.text.isspace() for token in text)
        for text in texts
    ]
    return np.array(blank, bool)


def score_pairs(score: PairScorer, left: list[T], right: list[T]) -> np.ndarray:
    """Return the (N,) scores of left[i] against right[i]."""
    check_paired(left, right)
    rows = np.arange(len(left))
    return score(left + right, rows, rows + len(left)) if left else np.zeros(0)


def score_matrix(score: PairScorer, left: list[T], right: list[T]) -> np.ndarray:
    """Return the (N, M) scores of each left text against each right one."""
    check_cells(left, right)
    scores = np.zeros((len(left), len(right)))
    for i in range(0, len(left), _TILE):
        for j in range(0, len(right), _TILE):
            rows, columns = left[i : i + _TILE], right[j : j + _TILE]
            a, b = np.divmod(np.arange(len(rows) * len(columns)), len(columns))
            tile = score(rows + columns, a, b + len(rows))
            scores[i : i + _TILE, j : j + _TILE] = tile.reshape(len(rows), len(columns))
    return scores
