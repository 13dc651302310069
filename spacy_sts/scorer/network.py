"""The default scorer's head: a small network over a pair's features.

    word  = relu(W x + b), for each word's features x
    text  = [weighted mean of its words, maximum over its words, the text's features]
    score = v . (g(text1, text2) + g(text2, text1)) + c,  g(s, t) = relu(U [s, t, pair] + d)

The sum over both orders makes the score symmetric. A head is the mean of a few such networks.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays.kernels import kernel
from ..errors import InputError
from ..storage.models import StoredModel
from .features.columns import NAMES
from .features.pairs import Features


class Weights(NamedTuple):
    """Each with a leading axis for the networks. Matrices are (networks, inputs, outputs)."""

    word_W: np.ndarray
    word_b: np.ndarray
    hidden_W: np.ndarray
    hidden_b: np.ndarray
    output_W: np.ndarray
    output_b: np.ndarray


@kernel
def _accumulate(inputs: np.ndarray, matrix: np.ndarray, first: int, out: np.ndarray) -> None:
    """out += inputs @ matrix[first : first + len(inputs)]. About half of the inputs are zero."""
    for i in range(len(inputs)):
        x = inputs[i]
        if x != 0:
            for j in range(len(out)):
                out[j] += x * matrix[first + i, j]


@kernel
def _predict(f: Features, weights: Weights, word_W: np.ndarray) -> np.ndarray:
    """word_W: (inputs, networks x outputs), the networks' word layers side by side."""
    networks, width = weights.word_b.shape
    word_b, size = weights.word_b.reshape(-1), 2 * width + f.texts.shape[1]
    word = np.empty(len(word_b), np.float32)
    pooled = np.empty((2, 2, len(word)), np.float32)  # text, mean or maximum, unit
    hidden = np.empty(weights.hidden_b.shape[1], np.float32)
    scores = np.zeros(len(f.pairs))
    for pair in range(len(scores)):
        pooled[:] = 0
        for side in range(2):
            mean, most = pooled[side, 0], pooled[side, 1]
            for w in range(f.offsets[2 * pair + side], f.offsets[2 * pair + side + 1]):
                for j in range(len(word)):
                    word[j] = word_b[j]
                _accumulate(f.words[w], word_W, 0, word)
                share = f.shares[w]
                for j in range(len(word)):
                    unit = max(word[j], np.float32(0))
                    mean[j] += share * unit
                    most[j] = max(most[j], unit)
        for k in range(networks):
            matrix, own = weights.hidden_W[k], slice(k * width, (k + 1) * width)
            total = weights.output_b[k, 0]
            for order in range(2):
                for j in range(len(hidden)):
                    hidden[j] = weights.hidden_b[k, j]
                for place in range(2):
                    side, first = place ^ order, place * size
                    _accumulate(pooled[side, 0, own], matrix, first, hidden)
                    _accumulate(pooled[side, 1, own], matrix, first + width, hidden)
                    _accumulate(f.texts[2 * pair + side], matrix, first + 2 * width, hidden)
                _accumulate(f.pairs[pair], matrix, 2 * size, hidden)
                for j in range(len(hidden)):
                    total += max(hidden[j], np.float32(0)) * weights.output_W[k, j, 0]
            scores[pair] += total / networks
    return scores


# A head of format 1 does not name its features. It has these, and "encoder" if it has one more.
_FORMAT_1_FEATURES = {
    "word": """link exact best second_best same_stem synonym opposed spelling nearest_number other_sum
        own_sum other_remainder weight share match_weight is_number is_name
        match_is_name is_negation is_function is_unknown before after slot distance
        swapped negated earliness is_noun is_verb is_adjective hyponym hypernym
        same_parent same_field frequency""".split(),
    "text": """length total_weight coherence remainder_share remainder_weight mean_best overlap
        order_kept has_negation has_number has_own_number heaviest_unmatched
        opposed_share swapped_share""".split(),
    "pair": """sums remainders first_words one_negated squared_sums rooted_sums encoder""".split(),
}


def _hidden_inputs(features: Mapping[str, Sequence[str]], width: int) -> list[tuple[object, ...]]:
    """Name each input of the hidden layer. width: the number of units in the word layer."""
    text = [*range(2 * width), *features["text"]]
    return [(side, name) for side in range(2) for name in text] + [(n,) for n in features["pair"]]


def _rearrange(matrices: np.ndarray, stored: Sequence[object], now: Sequence[object]) -> np.ndarray:
    """Move each input's row to where that input is now. A new input gets a row of zeros.

    matrices: (networks, inputs, outputs). stored, now: the names of the inputs.
    """
    networks, inputs, outputs = matrices.shape
    moved = np.zeros((networks, len(now), outputs), np.float32)
    moved[:, [now.index(name) for name in stored[:inputs]]] = matrices
    return moved


class Head(StoredModel):
    """A few networks whose scores are averaged.

    meta: `top` is the top of its scale, and `features` the names that its weights are for.
    arrays: as in `Weights`.
    """

    kind = "head"

    @cached_property
    def weights(self) -> Weights:
        """The stored weights, laid out for today's features."""
        stored = Weights(*(np.array(self.arrays[name]) for name in Weights._fields))
        features = self.meta.get("features", _FORMAT_1_FEATURES)
        unknown = [n for group, names in features.items() for n in names if n not in NAMES[group]]
        if unknown:
            raise InputError(
                f"This model was fitted by a newer spacy-sts, on the feature '{unknown[0]}'. "
                "Upgrade spacy-sts to use it."
            )
        width = stored.word_b.shape[1]
        return stored._replace(
            word_W=_rearrange(stored.word_W, features["word"], NAMES["word"]),
            hidden_W=_rearrange(
                stored.hidden_W, _hidden_inputs(features, width), _hidden_inputs(NAMES, width)
            ),
        )

    @cached_property
    def _word_layers(self) -> np.ndarray:
        return np.ascontiguousarray(np.hstack(list(self.weights.word_W)))

    def raw(self, features: Features) -> np.ndarray:
        """Return the mean output of the networks for each pair, which may be off the scale."""
        return _predict(features, self.weights, self._word_layers)

    def predict(self, features: Features) -> np.ndarray:
        """Return each pair's score."""
        return np.clip(self.raw(features), 0, self.meta["top"])
