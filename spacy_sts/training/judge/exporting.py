"""Turning a trained network into a stored judge, and fitting the weights that join the stages."""

import copy
import zlib
from collections.abc import Sequence

import numpy as np
import torch

from ...arrays.pairs import Pairs
from ...scorer.judge.joining import Joining, terms
from ...scorer.judge.model import Judge
from ...scorer.model import Model
from .graph import export_graph, quantize
from .network import Network
from .sources import EverydayRow
from .vocabulary import Pieces

GATE = 0.5
MERGED_NEAR_MISSES = 0.05
LEAST_SAME = 0.4  # the threshold is never lower, however few near misses would pass
COSINE_SHARE = 0.25  # of the likeness; the rest is the grade that the cross-encoder taught


def with_one_likeness(network: Network) -> Network:
    """Return a network whose last two outputs are blended into one."""
    blend = torch.eye(network.output.out_features)[:-1]
    blend[-1, -2:] = torch.tensor([1 - COSINE_SHARE, COSINE_SHARE])
    blended = copy.deepcopy(network)
    blended.output = torch.nn.Linear(network.output.in_features, len(blend))
    blended.output.weight.data = blend @ network.output.weight.data
    blended.output.bias.data = blend @ network.output.bias.data
    return blended


def export_judge(network: Network, vocabulary: Pieces) -> Judge:
    """Return a judge that can read, and still needs its `joining`."""
    codes, scales = quantize(network.pieces.numpy(), axis=1)
    arrays = {
        "graph": np.frombuffer(export_graph(with_one_likeness(network)), np.uint8),
        "tokenizer": np.frombuffer(zlib.compress(vocabulary.definition.encode()), np.uint8),
        "codes": codes,
        "scales": scales,
        "uncased": vocabulary.uncased,
    }
    return Judge({"lang": "en", "max_tokens": network.max_tokens}, arrays)


def _least_same(judge: Judge, rows: Sequence[EverydayRow]) -> float:
    """Return the threshold on `same` that few of these rows' near misses reach."""
    missed = [row for row in rows if row.different]
    same = judge.read([row.text for row in missed], [row.different for row in missed]).same
    return round(max(float(np.quantile(same, 1 - MERGED_NEAR_MISSES)), LEAST_SAME), 3)


def _grade_weights(judge: Judge, graded: Pairs, fast: Model) -> list[float]:
    """Fit the grade by least squares, on those graded pairs that pass the gate."""
    left, right = np.arange(2 * len(graded.left)).reshape(2, -1)
    fast_scores = fast.estimate(fast.read([*graded.left, *graded.right]), left, right)
    rows = np.flatnonzero((fast_scores >= GATE) & judge.fits(graded.left, graded.right))
    verdicts = judge.read([graded.left[i] for i in rows], [graded.right[i] for i in rows])
    weights = np.linalg.lstsq(terms(fast_scores[rows], verdicts), graded.gold[rows])[0]
    return weights.round(4).tolist()


def with_joining(judge: Judge, fast: Model, graded: Pairs, rows: Sequence[EverydayRow]) -> Judge:
    """Return the judge with its joining, fitted on pairs and rows that neither stage learned from."""
    joining = Joining(GATE, _least_same(judge, rows), _grade_weights(judge, graded, fast))
    return judge.with_meta(joining=joining._asdict())
