"""The default scorer's head: a small network over a pair's features.

    word  = relu(W x + E[the word] + F[its substitute] + b), for each word's features x
    text  = [weighted mean of its words, maximum over its words, the text's features]
    score = v . (g(text1, text2) + g(text2, text1)) + c,  g(s, t) = relu(U [s, t, pair] + d)

The sum over both orders makes the score symmetric. E and F have a row for each of a few hundred
common words, and count only where a word is changed. A head is the mean of a few such networks.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays.kernels import kernel, run, subroutine
from ..errors import InputError
from ..storage.models import StoredModel
from .batch import WORD_SECONDS
from .features.columns import NAMES
from .features.pairs import Features
from .gathering import word_keys
from .relations import find


class Weights(NamedTuple):
    """Each with a leading axis for the networks. Matrices are (networks, inputs, outputs)."""

    word_W: np.ndarray
    word_b: np.ndarray
    hidden_W: np.ndarray
    hidden_b: np.ndarray
    output_W: np.ndarray
    output_b: np.ndarray
    identity_W: np.ndarray  # (networks, 2 * vocabulary, outputs): E, and below it F


class _WordLayers(NamedTuple):
    """The word layers of all the networks side by side, so that one loop computes them."""

    matrix: np.ndarray  # (word features + 2 * vocabulary, networks * outputs)
    bias: np.ndarray
    keys: np.ndarray  # the vocabulary's, sorted, as are its rows


@subroutine
def _accumulate(inputs: np.ndarray, matrix: np.ndarray, first: int, out: np.ndarray) -> None:
    """out += inputs @ matrix[first : first + len(inputs)]. About half of the inputs are zero."""
    for i in range(len(inputs)):
        x = inputs[i]
        if x != 0:
            for j in range(len(out)):
                out[j] += x * matrix[first + i, j]


@subroutine
def _pool_words(
    f: Features, text: int, layers: _WordLayers, word: np.ndarray, out: np.ndarray
) -> None:
    """Put the weighted mean and the maximum of a text's word layer in out[0] and out[1].

    word: scratch space for one word's outputs.
    """
    matrix, mean, most = layers.matrix, out[0], out[1]
    for j in range(len(word)):
        mean[j] = most[j] = 0
    for w in range(f.offsets[text], f.offsets[text + 1]):
        for j in range(len(word)):
            word[j] = layers.bias[j]
        _accumulate(f.words[w], matrix, 0, word)
        for role in range(2):
            known = find(layers.keys, f.identities[w, role]) if f.identities[w, role] else -1
            if known >= 0:
                row = matrix[f.words.shape[1] + role * len(layers.keys) + known]
                for j in range(len(word)):
                    word[j] += row[j]
        share = f.shares[w]
        for j in range(len(word)):
            unit = max(word[j], np.float32(0))
            mean[j] += share * unit
            most[j] = max(most[j], unit)


@kernel
def _predict(f: Features, weights: Weights, layers: _WordLayers, scores: np.ndarray) -> None:
    """Add the mean output of the networks for each pair to its score."""
    networks, width = weights.word_b.shape
    text_size = 2 * width + f.texts.shape[1]
    word = np.zeros(networks * width, np.float32)
    pooled = np.zeros((2, 2, len(word)), np.float32)  # by text, then mean or maximum
    hidden = np.zeros(weights.hidden_b.shape[1], np.float32)
    for pair in range(len(scores)):
        for side in range(2):
            _pool_words(f, 2 * pair + side, layers, word, pooled[side])
        for k in range(networks):
            matrix, start, end = weights.hidden_W[k], k * width, (k + 1) * width
            total = weights.output_b[k, 0]
            for order in range(2):
                for j in range(len(hidden)):
                    hidden[j] = weights.hidden_b[k, j]
                for place in range(2):
                    side, first = place ^ order, place * text_size
                    _accumulate(pooled[side, 0][start:end], matrix, first, hidden)
                    _accumulate(pooled[side, 1][start:end], matrix, first + width, hidden)
                    _accumulate(f.texts[2 * pair + side], matrix, first + 2 * width, hidden)
                _accumulate(f.pairs[pair], matrix, 2 * text_size, hidden)
                for j in range(len(hidden)):
                    total += max(hidden[j], np.float32(0)) * weights.output_W[k, j, 0]
            scores[pair] += total / networks


# The top of the scale is kept for texts with the same words.
_BELOW_TOP = 0.01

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

    arrays: as in `Weights`. meta, of which a head of format 1 has only the first:
        top: the top of its scale.
        features: the names that its weights are for.
        vocabulary: the words that it tells apart, in the order of their keys.
        by_context: whether repeated words are linked by their context, or else in order.
        curve: the outputs and the scores at the knots of a rising map, which `adapting` fits.
    """

    kind = "head"
    version = 2

    @property
    def by_context(self) -> bool:
        return self.meta.get("by_context", False)

    @cached_property
    def keys(self) -> np.ndarray:
        """The keys of its vocabulary, sorted."""
        return word_keys(self.meta.get("vocabulary", ()))

    @cached_property
    def weights(self) -> Weights:
        """The stored weights, laid out for today's features."""
        networks, width = self.arrays["word_b"].shape
        arrays = {"identity_W": np.zeros((networks, 0, width), np.float32), **self.arrays}
        stored = Weights(*(np.array(arrays[name]) for name in Weights._fields))
        features = self.meta.get("features", _FORMAT_1_FEATURES)
        unknown = [n for group, names in features.items() for n in names if n not in NAMES[group]]
        if unknown:
            raise InputError(
                f"This model was fitted by a newer spacy-sts, on the feature '{unknown[0]}'. "
                "Upgrade spacy-sts to use it."
            )
        return stored._replace(
            word_W=_rearrange(stored.word_W, features["word"], NAMES["word"]),
            hidden_W=_rearrange(
                stored.hidden_W, _hidden_inputs(features, width), _hidden_inputs(NAMES, width)
            ),
        )

    @cached_property
    def _word_layers(self) -> _WordLayers:
        weights = self.weights
        matrix = np.hstack(list(np.concatenate([weights.word_W, weights.identity_W], axis=1)))
        return _WordLayers(np.ascontiguousarray(matrix), weights.word_b.reshape(-1), self.keys)

    def raw(self, features: Features) -> np.ndarray:
        """Return the mean output of the networks for each pair, which may be off the scale."""
        weights, layers = self.weights, self._word_layers
        scores = np.zeros(len(features.pairs))
        run(_predict, features, weights, layers, scores, seconds=len(features.words) * WORD_SECONDS)
        return scores

    def predict(self, features: Features) -> np.ndarray:
        """Return each pair's score."""
        return self.on_scale(self.raw(features))

    def on_scale(self, outputs: np.ndarray) -> np.ndarray:
        """Turn outputs of the networks into scores."""
        scores = np.minimum(np.maximum(outputs, 0), self.meta["top"] - _BELOW_TOP)
        if "curve" in self.meta:
            scores = np.interp(scores, *self.meta["curve"])
        return scores
