"""Fitting a head with thinc. `network` has the formula."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from thinc.api import Adam, Linear, Model

from ..arrays.terms import spread
from ..arrays.threads import thread_map
from .batch import Batch
from .comparing import compare
from .features.columns import NAMES
from .features.pairs import Features
from .gathering import word_keys
from .network import Head, Weights
from .table import WordTable

_BY_WORD = Features._fields.index("offsets")  # the fields before this have a row for each word


class Schedule(NamedTuple):
    epochs: int
    rate: float = 0.003  # of Adam's first step, from which it falls linearly to 0
    batch: int = 128
    decay: float = 0.02  # each step pulls the weights to their start by this share of the rate
    dropout: float = 0.1


def take(features: Features, pairs: np.ndarray) -> Features:
    """Return the features of some of the pairs."""
    texts = np.column_stack([2 * pairs, 2 * pairs + 1]).reshape(-1)
    rows, offsets = spread(features.offsets, texts)
    by_word = (array.take(rows, axis=0) for array in features[:_BY_WORD])
    return Features._make([*by_word, offsets, features.texts[texts], features.pairs[pairs]])


def join(parts: Sequence[Features]) -> Features:
    """Put the pairs of several batches end to end."""
    lengths = np.concatenate([np.diff(part.offsets) for part in parts])
    joined = Features(*map(np.concatenate, zip(*parts)))
    return joined._replace(offsets=np.concatenate([[0], np.cumsum(lengths)]))


def features_of(batch: Batch, a: np.ndarray, b: np.ndarray, by_context: bool = True) -> Features:
    """Return the features of the pairs (a[i], b[i]), all in memory at once."""
    return join(compare(lambda compared: compared.features, batch, a, b, by_context))


def features_of_texts(table: WordTable, left: Sequence[str], right: Sequence[str]) -> Features:
    """Return what a new head learns from, for the pairs (left[i], right[i])."""
    rows = np.arange(len(left))
    return features_of(Batch(table, [*left, *right]), rows, rows + len(rows))


def _identity_matrix(identities: np.ndarray, keys: np.ndarray) -> sparse.csr_array:
    """Return (words, 2 * vocabulary), with a 1 for each changed word and for its substitute."""
    words, roles = np.nonzero(identities)
    wanted = identities[words, roles]
    places = np.searchsorted(keys, wanted)
    known = np.append(keys, np.uint64(0))[places] == wanted
    cells = words[known], (places + roles * len(keys))[known]
    return sparse.csr_array(
        (np.ones(known.sum(), np.float32), cells), (len(identities), 2 * len(keys))
    )


def _forward(model: Model, f: Features, is_train: bool) -> tuple[np.ndarray, Callable[[Any], Any]]:
    """Return the (pairs,) outputs of one network, and a function that backpropagates through it."""
    word_layer, hidden_layer, output_layer = model.layers
    ops: Any = model.ops
    lengths = np.diff(f.offsets).astype(np.int32)
    identities = _identity_matrix(f.identities, model.attrs["keys"])
    words, back_words = word_layer(f.words, is_train)
    words += identities @ model.get_param("W")
    np.maximum(words, 0, out=words)

    most, which = ops.reduce_max(words, lengths)
    texts = np.hstack([ops.reduce_sum(words * f.shares[:, None], lengths), most, f.texts])
    partner = np.arange(len(texts)) ^ 1
    inputs = np.hstack([texts, texts[partner], np.repeat(f.pairs, 2, axis=0)])
    hidden, back_hidden = hidden_layer(inputs, is_train)
    dropout = model.attrs["dropout"] if is_train else 0
    kept = model.attrs["rng"].random(hidden.shape, np.float32) >= dropout
    gate = ((hidden > 0) & kept) / np.float32(1 - dropout)
    hidden *= gate
    scores, back_output = output_layer(hidden[::2] + hidden[1::2], is_train)

    def backprop(d_scores: np.ndarray) -> None:
        d_inputs = back_hidden(np.repeat(back_output(d_scores[:, None]), 2, axis=0) * gate)
        width, size = words.shape[1], texts.shape[1]
        d_texts = d_inputs[:, :size] + d_inputs[partner, size : 2 * size]
        d_words = np.repeat(d_texts[:, :width], lengths, axis=0) * f.shares[:, None]
        d_most = np.ascontiguousarray(d_texts[:, width : 2 * width])
        d_words += ops.backprop_reduce_max(d_most, which, lengths)
        d_words *= words > 0
        back_words(d_words)
        if identities.shape[1]:
            model.inc_grad("W", identities.T @ d_words)

    return scores[:, 0], backprop


def network(
    weights: Sequence[np.ndarray], keys: np.ndarray, seed: int = 0, dropout: float = 0
) -> Model:
    """Build one network as a thinc model, whose own parameter is `identity_W`.

    weights: in the order of `Weights`, with no leading axis. keys: as `Head.keys`.
    """
    *linear, identity_W = weights
    layers = []
    for matrix, bias in zip(linear[::2], linear[1::2]):
        layer: Any = Linear(*matrix.T.shape)
        layer.set_param("W", np.array(matrix.T, np.float32, order="C"))
        layer.set_param("b", np.array(bias, np.float32))
        layers.append(layer)
    attrs = {"dropout": dropout, "rng": np.random.default_rng(seed), "keys": keys}
    params: Any = {"W": np.array(identity_W, np.float32)}
    return Model("sts_head", _forward, layers=layers, attrs=attrs, params=params)


class _Scaling(NamedTuple):
    """Networks learn on centred, scaled features, and are stored for the features as they are."""

    means: tuple[np.ndarray, ...]  # of the word, text and pair features
    scales: tuple[np.ndarray, ...]

    @classmethod
    def of(cls, f: Features) -> "_Scaling":
        parts = (f.words[:: len(f.words) // 200_000 + 1], f.texts, f.pairs)
        # The 0.1 keeps a feature that is nearly constant from being blown up.
        return cls(tuple(p.mean(axis=0) for p in parts), tuple(p.std(axis=0) + 0.1 for p in parts))

    def apply(self, f: Features) -> Features:
        parts = zip((f.words, f.texts, f.pairs), self.means, self.scales)
        words, texts, pairs = ((part - mean) / scale for part, mean, scale in parts)
        return f._replace(words=words, texts=texts, pairs=pairs)

    def convert(self, weights: Sequence[np.ndarray], *, to_raw: bool) -> list[np.ndarray]:
        """Turn one network's weights for scaled features into those for raw ones, or back."""
        word_W, word_b, hidden_W, hidden_b, *unchanged = weights
        pooled = 2 * len(word_b)
        mean = np.concatenate([np.zeros(pooled), self.means[1]] * 2 + [self.means[2]])
        scale = np.concatenate([np.ones(pooled), self.scales[1]] * 2 + [self.scales[2]])
        converted = []
        for W, b, m, s in (
            (word_W, word_b, self.means[0], self.scales[0]),
            (hidden_W, hidden_b, mean, scale),
        ):
            converted += [W / s[:, None], b - m / s @ W] if to_raw else [W * s[:, None], b + m @ W]
        return [*converted, *unchanged]


def new_head(
    features: Features,
    top: float,
    *,
    networks: int = 3,
    word: int = 32,
    hidden: int = 64,
    vocabulary: Sequence[str] = (),
) -> Head:
    """Return a head with random weights, scaled to suit these features.

    word, hidden: the widths of the layers. vocabulary: the words that it may tell apart.
    """
    rng, scaling = np.random.default_rng(0), _Scaling.of(features)
    inputs = 2 * (2 * word + features.texts.shape[1]) + features.pairs.shape[1]
    shapes = ((features.words.shape[1], word), (inputs, hidden), (hidden, 1))
    drawn = []
    for _ in range(networks):
        weights = [w for n, m in shapes for w in (rng.normal(0, 0.5 / n**0.5, (n, m)), np.zeros(m))]
        weights[-1] += top / 2
        drawn.append(
            scaling.convert([*weights, np.zeros((2 * len(vocabulary), word))], to_raw=True)
        )
    in_order = [vocabulary[i] for i in np.argsort(word_keys(vocabulary))]
    return _head(drawn, {"top": top, "vocabulary": in_order, "by_context": True})


def _head(networks: Sequence[Sequence[np.ndarray]], meta: Mapping[str, Any]) -> Head:
    arrays = (np.array(same, np.float32) for same in zip(*networks))
    return Head({**meta, "features": NAMES}, dict(zip(Weights._fields, arrays)))


def _clipped_errors(scores: np.ndarray, labels: np.ndarray, top: float) -> np.ndarray:
    """Return scores - labels, or 0 where a score is past the end of the scale that its label is at."""
    is_past = ((scores > top) & (labels >= top)) | ((scores < 0) & (labels <= 0))
    return np.where(is_past, 0, scores - labels)


def train(
    head: Head,
    features: Features,
    labels: np.ndarray,
    schedule: Schedule,
    importance: np.ndarray | None = None,
) -> Head:
    """Minimise the squared error of the clipped score, from the head's weights on.

    importance: (pairs,), how much each pair counts. The networks are trained apart.
    """
    scaling = _Scaling.of(features)
    scaled = scaling.apply(features)
    emphasis = np.ones(len(labels)) if importance is None else importance / importance.mean()
    batch_count = math.ceil(len(labels) / schedule.batch)
    steps = schedule.epochs * batch_count

    def fit(seed: int) -> list[np.ndarray]:
        start = scaling.convert([array[seed] for array in head.weights], to_raw=False)
        model, rng = network(start, head.keys, seed, schedule.dropout), np.random.default_rng(seed)
        parameters: list[tuple[Any, str]] = [
            (layer, name) for layer in model.layers for name in "Wb"
        ]
        anchors = [
            (node, name, node.get_param(name).copy()) for node, name in [*parameters, (model, "W")]
        ]
        optimizer: Any = Adam(schedule.rate, use_averages=False)
        for step in range(steps):
            if step % batch_count == 0:
                batches = np.array_split(rng.permutation(len(labels)), batch_count)
            batch = batches[step % batch_count]
            optimizer.learn_rate = schedule.rate * (1 - step / steps)
            scores, backprop = model.begin_update(take(scaled, batch))
            errors = _clipped_errors(scores, labels[batch], head.meta["top"])
            backprop((errors * emphasis[batch] / len(batch)).astype(np.float32))
            model.finish_update(optimizer)
            for node, name, anchor in anchors:
                value = node.get_param(name)
                value -= optimizer.learn_rate * schedule.decay * (value - anchor)
        fitted: list[Any] = [
            *(layer.get_param(name).T for layer, name in parameters),
            model.get_param("W"),
        ]
        return scaling.convert(fitted, to_raw=True)

    return _head(thread_map(fit, range(len(head.weights.word_b))), head.meta)


def calibrate(
    head: Head, features: Features, labels: np.ndarray, top: float, importance: np.ndarray
) -> Head:
    """Move the head onto the labels' scale, by a weighted least-squares line."""
    root = np.sqrt(importance)
    design = np.column_stack([head.predict(features) * root, root])
    slope, shift = np.linalg.lstsq(design, labels * root, rcond=None)[0]
    old = head.weights
    new = old._replace(output_W=old.output_W * slope, output_b=old.output_b * slope + shift)
    return _head(list(zip(*new)), {**head.meta, "top": top})
