"""The pretrained models that the judge starts from and learns from, each at a fixed commit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from ...arrays.progress import hugging_face_progress
from ..scorer.teachers import CachedModel, Pair
from .network import Network

ENTAILMENT = "cross-encoder/nli-deberta-v3-xsmall@a150876415327c80daeff35ca6f68f5ed8cf5c24"
LIKENESS = "cross-encoder/stsb-roberta-base@d576534b67143e2c70ee9966d7fdbf5835728d13"

_BATCH_TOKENS = 800
_MAX_TOKENS = 512


def load_pretrained(name: str) -> tuple[Any, Any]:
    """Return the tokenizer and the classifier of REPOSITORY@COMMIT, or of a folder."""
    repository, _, commit = name.partition("@")
    with hugging_face_progress():
        tokenizer = transformers.AutoTokenizer.from_pretrained(repository, revision=commit or None)
        model = transformers.AutoModelForSequenceClassification.from_pretrained(
            repository, revision=commit or None, dtype=torch.float32
        )
    return tokenizer, model.eval()


def _equal_lengths(rows: Sequence[Sequence[int]]) -> Iterator[np.ndarray]:
    """Yield the indices of batches that need no padding."""
    lengths = np.array([len(row) for row in rows])
    for length in np.unique(lengths):
        group = np.flatnonzero(lengths == length)
        yield from np.array_split(group, min(len(group), len(group) * length // _BATCH_TOKENS + 1))


class _PairTeacher(CachedModel):
    def __init__(self, name: str, cache: Path | None) -> None:
        super().__init__(name, cache, 2000)

    def _prepare(self, model: Any) -> Callable[[torch.Tensor], torch.Tensor]:
        """Return a function from (pairs, tokens) ids to (pairs, outputs) answers."""
        raise NotImplementedError

    @cached_property
    def _loaded(self) -> tuple[Any, Callable[[torch.Tensor], torch.Tensor]]:
        tokenizer, model = load_pretrained(self.name)
        return tokenizer, self._prepare(model)

    def _answer(self, questions: list[str]) -> np.ndarray:
        tokenizer, run = self._loaded
        rows = tokenizer([question.split("\0") for question in questions])["input_ids"]
        batches = list(_equal_lengths(rows))
        with torch.inference_mode():
            answers = [run(torch.tensor([rows[i] for i in batch])).numpy() for batch in batches]
        return np.concatenate(answers)[np.argsort(np.concatenate(batches))]

    def label(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Return (pairs, outputs) answers."""
        return self._ask(["\0".join(pair) for pair in pairs], self._answer)


class LikenessTeacher(_PairTeacher):
    """One output: a likeness from 0 to 1. It runs in 8 bits, which moves an answer by 0.02."""

    def _prepare(self, model: Any) -> Callable[[torch.Tensor], torch.Tensor]:
        quantization = torch.ao.quantization
        quick = quantization.quantize_dynamic(
            model, {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
        )
        return lambda ids: quick(ids).logits.sigmoid()


class EntailmentTeacher(_PairTeacher):
    """Three outputs: the probabilities of contradiction, of entailment and of neither."""

    def _prepare(self, model: Any) -> Callable[[torch.Tensor], torch.Tensor]:
        network = Network(model, _MAX_TOKENS)
        return lambda ids: network(ids, torch.zeros_like(ids)).softmax(-1)
