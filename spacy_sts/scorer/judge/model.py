"""The stored judge, and running it on pairs of texts."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import expit

from ...arrays.progress import progress_bar
from ...arrays.threads import thread_map
from ...errors import InputError
from ...storage.models import StoredModel
from .joining import Joining, Verdicts
from .tokens import FRAME_TOKENS, UNKNOWN, Ids, Splitter, comes_first, sequence

_PAIRS_PER_JOB = 4  # few, so that the threads end together and Ctrl-C is heard soon


class Judge(StoredModel):
    """A cross-encoder that reads two English texts together, in one pass.

    meta: `max_tokens`, and the weights of the `joining`.
    arrays: `graph`, the bytes of an ONNX model; `tokenizer`, compressed JSON; and for each word
    piece its vector as `codes` and `scales`, and its `uncased` id.
    """

    kind = "judge"

    @property
    def max_tokens(self) -> int:
        """The most word pieces in a pair. An English word has about 1.3, with its punctuation."""
        return self.meta["max_tokens"]

    @cached_property
    def _joining(self) -> Joining:
        return Joining(**self.meta["joining"])

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(zlib.decompress(self.arrays["tokenizer"].data).decode())

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # Pairs run side by side on our threads. onnxruntime's own would not survive a fork.
        options.intra_op_num_threads = 1
        graph = self.arrays["graph"].tobytes()
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def pieces(self, words: Sequence[str]) -> np.ndarray:
        """Return how many pieces each word has, or `max_tokens` if it has an unknown character."""
        counts = [
            self.max_tokens if UNKNOWN in ids else len(ids) for ids in self._splitter.split(words)
        ]
        return np.array(counts, int)

    def fits(self, left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        """Return for each pair whether it is short enough to be read."""
        pairs = self._split(left, right)
        return np.array([_tokens(*pair) <= self.max_tokens for pair in pairs], bool)

    def read(self, left: Sequence[str], right: Sequence[str]) -> Verdicts:
        """Return the verdict on each left[i] and right[i]. Every pair must fit.

        Each pair is run alone, in an order of its texts that they decide themselves. So a verdict
        depends on neither the batch nor the threads, and swapping the texts swaps the directions.
        """
        pairs = self._split(left, right)
        longest = max((_tokens(*pair) for pair in pairs), default=0)
        if longest > self.max_tokens:
            raise InputError(
                f"A pair has {longest} word pieces, and the judge reads {self.max_tokens} at most. "
                "Give it single sentences, or choose the pairs with fits()."
            )
        ordered = [(a, b) if comes_first(a, b) else (b, a) for a, b in pairs]
        outputs = self._outputs(ordered)
        there, back, contradiction, same = expit(outputs[:, :4]).T
        forward = np.where([comes_first(a, b) for a, b in pairs], there, back)
        backward = np.where([comes_first(b, a) for a, b in pairs], there, back)
        return Verdicts(forward, backward, contradiction, same, outputs[:, 4].clip(0, 1))

    def needs(self, fast_scores: np.ndarray) -> np.ndarray:
        """Return which pairs the fast stage leaves open."""
        return self._joining.needs(fast_scores)

    def join(self, fast_scores: np.ndarray, verdicts: Verdicts) -> np.ndarray:
        """Return scores from 0 to 5, of which those from 4.0 up are the pairs that mean the same."""
        return self._joining.join(fast_scores, verdicts)

    def _split(self, left: Sequence[str], right: Sequence[str]) -> list[tuple[Ids, Ids]]:
        ids = self._splitter.split([*left, *right])
        return list(zip(ids[: len(left)], ids[len(left) :], strict=True))

    def _outputs(self, pairs: list[tuple[Ids, Ids]]) -> np.ndarray:
        """Return the network's (pairs, 5) outputs. A repeated pair is run once."""
        rows = {pair: row for row, pair in enumerate(dict.fromkeys(pairs))}
        distinct, outputs = list(rows), np.zeros((len(rows), len(Verdicts._fields)))
        session: Any = self._session if distinct else None  # opened before the threads start

        def run(start: int) -> None:
            job = distinct[start : start + _PAIRS_PER_JOB]
            for row, pair in enumerate(job, start):
                ids, marks = sequence(*pair, self.arrays["uncased"])
                pieces = self.arrays["codes"][ids] * self.arrays["scales"][ids]
                outputs[row] = session.run(None, {"pieces": pieces, "marks": marks})[0][0]
            bar.update(len(job))

        with progress_bar("Judging", total=len(distinct), unit=" pairs", leave=False) as bar:
            thread_map(run, range(0, len(distinct), _PAIRS_PER_JOB))
        return outputs[[rows[pair] for pair in pairs]]


def _tokens(first: Ids, second: Ids) -> int:
    return len(first) + len(second) + FRAME_TOKENS
