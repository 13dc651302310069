"""Fitting a head with thinc. `network` has the formula."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Adam, Linear, Model

from ..arrays.terms import spread
from ..arrays.threads import thread_map
from .batch import Batch
from .features.columns import NAMES
from .features.pairs import Features
from .network import Head, Weights


class Schedule(NamedTuple):
    epochs: int
    rate: float = 0.003
    batch: int = 128
    decay: float = 0.02  # each step pulls the weights to their start by this share of the rate
    dropout: float = 0.1


def take(features: Features, pairs: np.ndarray) -> Features:
    """The features of some of the pairs."""
    texts = np.column_stack([2 * pairs, 2 * pairs + 1]).reshape(-1)
    rows, offsets = spread(features.offsets, texts)
    by_word = (features.words[rows], features.shares[rows], features.partners[rows])
    return Features(*by_word, offsets, features.texts[texts], features.pairs[pairs])


def join(parts: Sequence[Features]) -> Features:
    lengths = np.concatenate([np.diff(part.offsets) for part in parts])
    joined = Features(*map(np.concatenate, zip(*parts)))
    return joined._replace(offsets=np.concatenate([[0], np.cumsum(lengths)]))


def features_of(batch: Batch, a: np.ndarray, b: np.ndarray) -> Features:
    """The features of the pairs (a[i], b[i]), all in memory at once."""
    return join(batch.in_batches(lambda features: features, a, b))


def _forward(model: Model, f: Features, is_train: bool) -> tuple[np.ndarray, Callable[[Any], Any]]:
    word_layer, hidden_layer, output_layer = model.layers
    ops: Any = model.ops
    lengths = np.diff(f.offsets).astype(np.int32)
    words, back_words = word_layer(f.words, is_train)
    np.maximum(words, 0, out=words)
    most, which = ops.reduce_max(words, lengths)
    texts = np.hstack([ops.reduce_sum(words * f.shares[:, None], lengths), most, f.texts])
    flip = np.arange(len(texts)) ^ 1
    inputs = np.hstack([texts, texts[flip], np.repeat(f.pairs, 2, axis=0)])
    hidden, back_hidden = hidden_layer(inputs, is_train)
    dropout = model.attrs["dropout"] if is_train else 0
    kept = model.attrs["rng"].random(hidden.shape, np.float32) >= dropout
    gate = ((hidden > 0) & kept) / np.float32(1 - dropout)
    hidden *= gate
    scores, back_output = output_layer(hidden[::2] + hidden[1::2], is_train)

    def backprop(d_scores: np.ndarray) -> None:
        d_inputs = back_hidden(np.repeat(back_output(d_scores[:, None]), 2, axis=0) * gate)
        width, size = words.shape[1], texts.shape[1]
        d_texts = d_inputs[:, :size] + d_inputs[flip, size : 2 * size]
        d_words = np.repeat(d_texts[:, :width], lengths, axis=0) * f.shares[:, None]
        d_most = np.ascontiguousarray(d_texts[:, width : 2 * width])
        back_words((d_words + ops.backprop_reduce_max(d_most, which, lengths)) * (words > 0))

    return scores[:, 0], backprop


def network(weights: Sequence[np.ndarray], seed: int = 0, dropout: float = 0) -> Model:
    """One network as a thinc model. weights: in the order of `Weights`, with no leading axis."""
    layers = []
    for matrix, bias in zip(weights[::2], weights[1::2]):
        layer: Any = Linear(*matrix.T.shape)
        layer.set_param("W", np.array(matrix.T, np.float32, order="C"))
        layer.set_param("b", np.array(bias, np.float32))
        layers.append(layer)
    attrs = {"dropout": dropout, "rng": np.random.default_rng(seed)}
    return Model("sts_head", _forward, layers=layers, attrs=attrs)


class _Scaling(NamedTuple):
    """Networks learn on centred, scaled features, and are stored for the features as they are."""

    means: tuple[np.ndarray, ...]  # of the word, text and pair features
    scales: tuple[np.ndarray, ...]

    @classmethod
    def of(cls, f: Features) -> "_Scaling":
        parts = (f.words[:: len(f.words) // 200_000 + 1], f.texts, f.pairs)
        return cls(tuple(p.mean(axis=0) for p in parts), tuple(p.std(axis=0) + 0.1 for p in parts))

    def apply(self, f: Features) -> Features:
        parts = zip((f.words, f.texts, f.pairs), self.means, self.scales)
        words, texts, pairs = ((part - mean) / scale for part, mean, scale in parts)
        return f._replace(words=words, texts=texts, pairs=pairs)

    def convert(self, weights: Sequence[np.ndarray], *, to_raw: bool) -> list[np.ndarray]:
        word_W, word_b, hidden_W, hidden_b, *output = weights
        pooled = 2 * len(word_b)
        mean = np.concatenate([np.zeros(pooled), self.means[1]] * 2 + [self.means[2]])
        scale = np.concatenate([np.ones(pooled), self.scales[1]] * 2 + [self.scales[2]])
        converted = []
        for W, b, m, s in (
            (word_W, word_b, self.means[0], self.scales[0]),
            (hidden_W, hidden_b, mean, scale),
        ):
            converted += [W / s[:, None], b - m / s @ W] if to_raw else [W * s[:, None], b + m @ W]
        return [*converted, *output]


def new_head(
    features: Features, top: float, *, networks: int = 3, word: int = 32, hidden: int = 64
) -> Head:
    """Random weights, scaled to suit these features."""
    rng, scaling = np.random.default_rng(0), _Scaling.of(features)
    inputs = 2 * (2 * word + features.texts.shape[1]) + features.pairs.shape[1]
    shapes = ((features.words.shape[1], word), (inputs, hidden), (hidden, 1))
    drawn = []
    for _ in range(networks):
        weights = [w for n, m in shapes for w in (rng.normal(0, 0.5 / n**0.5, (n, m)), np.zeros(m))]
        weights[-1] += top / 2
        drawn.append(scaling.convert(weights, to_raw=True))
    return _head(drawn, top)


def _head(networks: Sequence[Sequence[np.ndarray]], top: float) -> Head:
    arrays = (np.array(same, np.float32) for same in zip(*networks))
    return Head({"top": top, "features": NAMES}, dict(zip(Weights._fields, arrays)))


def train(
    head: Head,
    features: Features,
    labels: np.ndarray,
    schedule: Schedule,
    importance: np.ndarray | None = None,
) -> Head:
    """Minimise the squared error of the clipped score, from the head's weights on."""
    scaling, top = _Scaling.of(features), head.meta["top"]
    scaled = scaling.apply(features)
    emphasis = np.ones(len(labels)) if importance is None else importance / importance.mean()

    def fit(seed: int) -> list[np.ndarray]:
        start = scaling.convert([array[seed] for array in head.weights], to_raw=False)
        model, rng = network(start, seed, schedule.dropout), np.random.default_rng(seed)
        parameters: list[tuple[Any, str]] = [
            (layer, name) for layer in model.layers for name in "Wb"
        ]
        anchors = [layer.get_param(name).copy() for layer, name in parameters]
        optimizer = Adam(schedule.rate, use_averages=False)
        count = -(-len(labels) // schedule.batch)
        for step in range(schedule.epochs * count):
            if step % count == 0:
                batches = np.array_split(rng.permutation(len(labels)), count)
            batch = batches[step % count]
            rate = schedule.rate * (1 - step / (schedule.epochs * count))
            optimizer.learn_rate = rate  # type: ignore[assignment]
            scores, backprop = model.begin_update(take(scaled, batch))
            errors = scores - labels[batch]
            errors[
                ((scores > top) & (labels[batch] >= top)) | ((scores < 0) & (labels[batch] <= 0))
            ] = 0
            backprop((errors * emphasis[batch] / len(batch)).astype(np.float32))
            model.finish_update(optimizer)
            for (layer, name), anchor in zip(parameters, anchors):
                value = layer.get_param(name)
                value -= rate * schedule.decay * (value - anchor)
        return scaling.convert([layer.get_param(n).T for layer, n in parameters], to_raw=True)

    return _head(thread_map(fit, range(len(head.weights.word_b))), top)


def calibrate(
    head: Head, features: Features, labels: np.ndarray, top: float, importance: np.ndarray
) -> Head:
    """The head, moved onto the labels' scale by a weighted least-squares line."""
    root = np.sqrt(importance)
    design = np.column_stack([head.predict(features) * root, root])
    slope, shift = np.linalg.lstsq(design, labels * root, rcond=None)[0]
    old = head.weights
    new = old._replace(output_W=old.output_W * slope, output_b=old.output_b * slope + shift)
    return _head(list(zip(*new)), top)
