"""The weight of each feature in the log-odds that two cells name the same thing."""

import numpy as np

from ...scorer.model import Model

# Chosen by `benchmarks/record_weights.py`.
DEFAULT_WEIGHTS = {
    "bias": -16.8,
    "spelling": 2.5,
    "meaning": 1.9,
    "higher_coverage": 6.6,
    "lower_coverage": 5.7,
    "missed_words": -2.9,
    "size": 2.6,
    "word_order": 2.6,
    "first_word": 1.5,
    "aliases": 2.3,
    "same_code": 2.2,
    "like_code": 2.7,
    "own_codes": -2.0,
    "other_code": -5.0,
    "other_number": -3.9,
    "other_word": -3.0,
    "sole_difference": -2.8,
    "other_colour": -0.7,
    "other_legal_form": -1.0,
    "other_qualifier": -5.0,
}
FEATURES = tuple(DEFAULT_WEIGHTS)


def weights_of(model: Model) -> np.ndarray:
    """Return the (features,) weights that were fitted for this model, or else the default ones."""
    named = model.stored.meta.get("records", DEFAULT_WEIGHTS)
    return np.array([named.get(name, 0.0) for name in FEATURES])


def with_weights(model: Model, weights: np.ndarray) -> Model:
    """Return a copy of the model that scores records with these (features,) weights."""
    named = dict(zip(FEATURES, weights.tolist()))
    return model._replace(stored=model.stored.with_meta(records=named))
