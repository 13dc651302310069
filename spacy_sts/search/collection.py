"""Many texts, kept as the default scorer's words so that none is tokenized twice."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from tqdm import tqdm

from ..arrays.terms import Terms, spread
from ..arrays.threads import slices
from ..components.loading import tokenize
from ..components.sts import Similarity, split_words
from ..components.texts import Text, check_language
from ..errors import InputError
from ..scorer.batch import Batch
from ..scorer.encoder import load_encoder
from ..scorer.model import Scorer
from ..storage.strings import pack_strings, unpack_strings
from .growing import Growing

MAX_TEXTS = 5_000_000
_BATCH_CHARACTERS = 500_000


def as_list(texts: Iterable[str | Text], already: int = 0) -> list[str | Text]:
    if isinstance(texts, str | Doc | Span):
        raise TypeError(
            f"Expected several texts, and got one {type(texts).__name__}. Put it in a list."
        )
    if isinstance(texts, Mapping):
        raise TypeError(
            "Expected texts, and got a dict. Pass its values, and to add() its keys as ids."
        )
    listed = list(texts)
    if already + len(listed) > MAX_TEXTS:
        raise InputError(f"A collection holds {MAX_TEXTS:,} texts at most. Split it into several.")
    for i, text in enumerate(listed):
        if not isinstance(text, str | Doc | Span):
            raise TypeError(
                f'Text {i} is {text!r:.40}, not a string or a Doc. Put "" for a missing text.'
            )
    return listed


def check_pipeline(nlp: Language) -> None:
    if not isinstance(nlp, Language):
        raise TypeError(
            f"Expected a spaCy pipeline, and got {type(nlp).__name__}. Pass the nlp that holds 'sts'."
        )


def as_string(text: str | Text) -> str:
    return text if isinstance(text, str) else text.text


def check_min_score(min_score: float) -> None:
    if not 0 <= min_score <= 5:
        raise InputError(f"The least score is {min_score}. Give one on the scale from 0 to 5.")


class Collection:
    def __init__(self, nlp: Language, scorer: Scorer, encoder: bool) -> None:
        self.nlp, self.scorer, self.encoder = nlp, scorer, encoder
        self.head = scorer.head("sts", encoder)
        self._words: list[str] = []
        self._index: dict[str, int] = {}
        self._ids = Growing(np.empty(0, np.int32))
        self._offsets = Growing(np.zeros(1, np.int64))
        self._encoded = Growing(np.empty((0, 0), np.float32))

    @classmethod
    def of(cls, nlp: Language) -> "Collection":
        """An empty one, with the model that the pipeline's `sts` has now."""
        check_pipeline(nlp)
        found = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, Similarity)]
        if len(found) != 1:
            raise InputError(
                f"This needs a pipeline with one 'sts' component, and it has {len(found)}. "
                + ("Disable the others." if found else 'Call nlp.add_pipe("sts") first.')
            )
        return cls(nlp, found[0].stored, found[0].encoder)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def empty(self) -> "Collection":
        return Collection(self.nlp, self.scorer, self.encoder)

    def read(self, texts: Sequence[str | Text]) -> "Collection":
        """A new collection of these texts. Only the pipeline's tokenizer runs."""
        result = self.empty()
        sizes = np.array([len(text) * (1 if isinstance(text, str) else 5) + 20 for text in texts])
        with tqdm(desc="Reading", total=len(texts), unit=" texts", delay=2) as bar:
            for batch in slices(sizes, _BATCH_CHARACTERS):
                docs = [tokenize(self.nlp, t) if isinstance(t, str) else t for t in texts[batch]]
                check_language(docs, self.scorer.meta["lang"])
                strings = [doc.text for doc in docs] if self.encoder else []
                encoded = load_encoder().encode(strings) if strings else None
                result.extend(split_words(self.scorer.table, docs)[0], encoded)
                bar.update(len(docs))
        return result

    def extend(self, words: Terms, encoded: np.ndarray | None) -> None:
        for word in words.strings:
            if self._index.setdefault(word, len(self._words)) == len(self._words):
                self._words.append(word)
        self._offsets.extend(words.offsets[1:] + len(self._ids))
        self._ids.extend(np.array([self._index[w] for w in words.strings], np.int32)[words.ids])
        if encoded is not None:
            self._encoded.extend(encoded)

    def take(self, rows: np.ndarray) -> tuple[Terms, np.ndarray | None]:
        """Some of the texts, over only the words that they use."""
        places, offsets = spread(self._offsets.rows, rows)
        used, ids = np.unique(self._ids.rows[places], return_inverse=True)
        words = Terms([self._words[i] for i in used.tolist()], ids, offsets, np.full(len(ids), -1))
        return words, self._encoded.rows[rows] if self.encoder else None

    def reading(self, rows: np.ndarray) -> Batch:
        return Batch(self.scorer.table, *self.take(rows))

    def arrays(self) -> dict[str, np.ndarray]:
        return {
            "word_ids": self._ids.rows,
            "offsets": self._offsets.rows,
            "encoded": self._encoded.rows,
            **pack_strings("words", self._words),
        }

    def restore(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._words = unpack_strings("words", arrays)
        self._index = {word: i for i, word in enumerate(self._words)}
        self._ids, self._offsets = Growing(arrays["word_ids"]), Growing(arrays["offsets"])
        self._encoded = Growing(arrays["encoded"])
