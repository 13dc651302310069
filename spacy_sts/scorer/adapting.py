"""Adapting a head to a user's labelled pairs."""

import numpy as np

from .batch import Batch
from .learning import Schedule, calibrate, features_of, join, train
from .network import Head

# Yes and no say on which side of 80% of the scale a pair belongs: 4.0, the duplicates' default.
_LEAST_YES, _MOST_NO = 0.9, 0.64


def adapt(head: Head, batch: Batch, labels: np.ndarray) -> Head:
    """Recalibrate the head, then train it on while a pull holds it near its start.

    batch: the N left texts, then the N right texts.
    labels: (N,), on the head's scale, or all 0 and 1 for no and yes.

    With few pairs the pull is strong, so little more than the scale moves. Randomly mismatched
    pairs keep the scores that they have. Without them, labels for close pairs alone would lift the
    bottom of the scale.
    """
    count, top = len(labels), head.meta["top"]
    rows = np.arange(count)
    labelled = features_of(batch, rows, rows + count, head.by_context)
    mismatched = features_of(
        batch, rows, np.random.default_rng(0).permutation(count) + count, head.by_context
    )
    if set(labels) == {0, 1}:
        now = head.predict(labelled)
        labels = np.where(labels, now.clip(min=_LEAST_YES * top), now.clip(max=_MOST_NO * top))
    features = join([labelled, mismatched])
    targets = np.concatenate([labels, head.predict(mismatched)])
    importance = np.repeat([1, 0.1], count)
    calibrated = calibrate(head, features, targets, top, importance)
    schedule = Schedule(epochs=10, rate=0.001, batch=64, decay=min(100, 5000 / count))
    return train(calibrated, features, targets, schedule, importance)
