"""How a pair of texts becomes the one sequence of word pieces that the judge reads."""

from collections.abc import Sequence

import numpy as np

PAD, START, SEPARATOR, UNKNOWN = range(4)  # the ids that stand for no text
FRAME_TOKENS = 3  # a start, and a separator after each text

_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")

Ids = tuple[int, ...]


class Splitter:
    """Splits texts into word pieces. definition: the JSON of a `tokenizers.Tokenizer`."""

    def __init__(self, definition: str) -> None:
        import tokenizers

        tokenizer = tokenizers.Tokenizer.from_str(definition)
        # From tokenizers 1.0 on, it is the compiled object that encodes. transformers needs 0.x.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer

    def split(self, texts: Sequence[str]) -> list[Ids]:
        """Return the ids of each text's pieces."""
        # One text at a time: a batch would start a pool of threads, which a fork does not survive.
        ids = {text: tuple(self._tokenizer.encode(_plain(text)).ids) for text in set(texts)}
        return [ids[text] for text in texts]


def _plain(text: str) -> str:
    """Return a text as the judge met its like in training: on one line, and not in capitals."""
    text = " ".join(text.encode("utf8", "ignore").decode().translate(_PLAIN_QUOTES).split())
    return text.lower() if text.isupper() and " " in text else text


def comes_first(ids: Ids, other: Ids) -> bool:
    """Whether a text is read before another. The longer one is, as a premise usually is."""
    return (len(ids), ids) >= (len(other), other)


def sequence(first: Ids, second: Ids, uncased: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the (tokens,) ids of a pair, and a mark for each token.

    A mark is 0 in the first text and 2 in the second, plus 1 if the other text lacks the piece.
    uncased: (pieces,), an id that a piece shares with its forms in another case.
    """
    ids = np.array([START, *first, SEPARATOR, *second, SEPARATOR])
    forms, boundary = uncased[ids].tolist(), len(first) + 2
    in_first, in_second = set(forms[:boundary]), {START, *forms[boundary:]}
    marks = [form not in in_second for form in forms[:boundary]]
    return ids, np.array(marks + [2 + (form not in in_first) for form in forms[boundary:]])
