"""Fine-tuning the network, with checkpoints from which a stopped run goes on."""

import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...arrays.progress import progress_bar
from ...scorer.judge.tokens import FRAME_TOKENS, Splitter, comes_first, sequence
from ...storage.files import whole_file
from .examples import Example, Targets
from .network import Network
from .pruning import prune
from .vocabulary import Pieces

DECISIONS = 4  # the first outputs are logits of yes or no, and the others are grades
_LOSS_WEIGHTS = torch.tensor(Targets(0.5, 0.5, 0.5, 1.5, 14, 10))
_SMOOTHING = 0.01  # some labels are wrong, and a certain answer to one costs without limit
_CHECKPOINT_SECONDS = 180
_PRUNING_BATCHES = 90
_COOLING = 0.7  # the share of the steps in which the rates fall


class Tuning(NamedTuple):
    pruned_share: float = 0.3  # of the feed-forward units
    frozen_layers: int = 4  # the lowest, which stay as they were pretrained
    batch_tokens: int = 640
    rate: float = 9e-5
    new_rate: float = 6e-4  # for the weights that were not pretrained
    warm_up: int = 137  # the steps in which the rates rise


class Minibatch(NamedTuple):
    ids: Tensor  # (pairs, tokens)
    marks: Tensor  # (pairs, tokens)
    targets: Tensor  # (pairs, outputs)


def new_network(pretrained: Any, vocabulary: Pieces, max_tokens: int) -> Network:
    """Return a pretrained entailment model with a pruned vocabulary and the judge's outputs."""
    network = Network(pretrained, max_tokens)
    network.pieces = network.pieces[vocabulary.rows]
    contradiction, entailment, neither = network.output.weight.detach()
    entails = entailment - (contradiction + neither) / 2
    contradicts = contradiction - (entailment + neither) / 2
    start = [entails / 2, entails / 4, contradicts / 3, entails / 3, entails / 40, entails / 80]
    network.output = nn.Linear(len(entails), len(start))
    network.output.weight.data = torch.stack(start)
    network.output.bias.data = torch.tensor(Targets(0.0, -1.0, -1.0, -1.0, 0.6, 0.6))
    return network


def make_batches(
    examples: Sequence[Example], vocabulary: Pieces, max_tokens: int, batch_tokens: int
) -> list[Minibatch]:
    """Return the examples in batches of like length, in a random order. Longer ones are left out."""
    rng, splitter = random.Random(len(examples)), Splitter(vocabulary.definition)
    lefts = splitter.split([example.left for example in examples])
    rights = splitter.split([example.right for example in examples])
    rows = []
    for left, right, (_, _, targets) in zip(lefts, rights, examples):
        # In use, the longer text is first. Texts of nearly one length are shown in either order.
        is_even = abs(len(left) - len(right)) <= 2
        if rng.random() < 0.5 if is_even else not comes_first(left, right):
            left, right, targets = right, left, targets.turned()
        if len(left) + len(right) + FRAME_TOKENS <= max_tokens:
            rows.append((*sequence(left, right, vocabulary.uncased), targets))
    rng.shuffle(rows)
    rows.sort(key=lambda row: -len(row[0]))
    batches, start = [], 0
    while start < len(rows):
        count = max(batch_tokens // len(rows[start][0]), 1)
        ids, marks, all_targets = zip(*rows[start : start + count])
        batches.append(Minibatch(_padded(ids), _padded(marks), torch.tensor(all_targets).float()))
        start += count
    rng.shuffle(batches)
    return batches


def _padded(rows: Sequence[np.ndarray]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.from_numpy(row) for row in rows], batch_first=True)


def loss_of(outputs: Tensor, targets: Tensor) -> Tensor:
    """Return (pairs, outputs) losses: cross-entropy for decisions, and squared error for grades."""
    is_known, targets = ~targets.isnan(), targets.nan_to_num()
    decisions = functional.binary_cross_entropy_with_logits(
        outputs[:, :DECISIONS],
        targets[:, :DECISIONS].clamp(_SMOOTHING, 1 - _SMOOTHING),
        reduction="none",
    )
    grades = (outputs[:, DECISIONS:] - targets[:, DECISIONS:]) ** 2
    return torch.cat([decisions, grades], dim=1) * is_known * _LOSS_WEIGHTS


def fit(network: Network, batches: Sequence[Minibatch], tuning: Tuning, checkpoint: Path) -> None:
    """Prune the network, and then take one step of AdamW for each batch.

    The rates rise, stay, and fall to zero. If the checkpoint exists, training goes on from it.
    """
    state = torch.load(checkpoint, weights_only=True) if checkpoint.is_file() else None
    if state:
        network.restore(state["network"])
    else:
        prune(network, [batch[:2] for batch in batches[:_PRUNING_BATCHES]], tuning.pruned_share)
    network.freeze(tuning.frozen_layers)
    new = [network.marks, *network.output.parameters()]
    upper_layers = network.layers[tuning.frozen_layers :]
    pretrained = [*upper_layers.parameters(), *network.pooler.parameters()]
    groups = [{"params": pretrained}, {"params": new}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-6, fused=True)
    if state:
        optimizer.load_state_dict(state["optimizer"])
    done = state["done"] if state else 0
    # Long pairs come in small batches. Dividing by the mean size lets every pair weigh alike.
    mean_size = np.mean([len(batch.ids) for batch in batches])
    saved_at, recent_loss = time.monotonic(), 0.0
    with progress_bar("Training the judge", total=len(batches), initial=done) as bar:
        for step, batch in enumerate(batches[done:], done + 1):
            passed = step / (len(batches) + 1)
            share = min(step / tuning.warm_up, 1, (1 - passed) / _COOLING)
            for group, rate in zip(optimizer.param_groups, (tuning.rate, tuning.new_rate)):
                group["lr"] = share * rate
            loss = loss_of(network(batch.ids, batch.marks), batch.targets).sum() / mean_size
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(pretrained + new, 3.0)
            optimizer.step()
            recent_loss += (loss.item() - recent_loss) / min(step - done, 100)
            bar.set_postfix(loss=f"{recent_loss:.3f}", refresh=False)
            bar.update()
            if step == len(batches) or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                saved = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
                with whole_file(checkpoint) as file:
                    torch.save(saved | {"done": step}, file)
                saved_at = time.monotonic()
