"""Substitutes from a masked language model, for those who have no large corpus."""

import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ..arrays.terms import Terms
from ..arrays.threads import thread_count
from ..errors import InputError, import_extra
from ..storage.models import StoredModel
from .substitutes import TOP, Substitutes

_CONTEXT = 8  # tokens on each side
_LONGEST_TOKEN = 30  # of context, so that a window always fits the model
_BATCH = 64


def _load(name: str | Path) -> tuple[Any, Any]:
    transformers = import_extra("transformers", "masked")
    import_extra("torch", "masked").set_num_threads(thread_count())
    try:
        model = transformers.AutoModelForMaskedLM.from_pretrained(name)
        return transformers.AutoTokenizer.from_pretrained(name), model.eval()
    except (OSError, ValueError) as error:
        raise InputError(
            f"The masked language model '{name}' could not be loaded ({error}). Give lm a folder "
            "or a name on the Hugging Face Hub, such as distilbert/distilbert-base-uncased."
        ) from None


class MaskedModel(StoredModel):
    """Holds the files that transformers saves, so that a pipeline needs the Hub no more."""

    kind = "masked"

    @classmethod
    def fetch(cls, name: str) -> "MaskedModel":
        with tempfile.TemporaryDirectory() as folder:
            for part in _load(name):
                part.save_pretrained(folder)
            files = sorted(Path(folder).iterdir())
            arrays = {f"file{i}": np.fromfile(file, np.uint8) for i, file in enumerate(files)}
        return cls({"lang": None, "sources": [name], "files": [f.name for f in files]}, arrays)

    @cached_property
    def _loaded(self) -> tuple[Any, Any, list[str]]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for i, name in enumerate(self.meta["files"]):
                self.arrays[f"file{i}"].tofile(Path(folder, Path(name).name))
            tokenizer, model = _load(folder)
        ids = [[i] for i in range(min(len(tokenizer), model.config.vocab_size))]
        words = [word.strip() for word in tokenizer.batch_decode(ids, skip_special_tokens=True)]
        return (
            tokenizer,
            model,
            ["" if word.startswith(("##", "[unused")) else word for word in words],
        )

    def substitutes(self, tokens: Terms, positions: np.ndarray) -> Substitutes:
        torch = import_extra("torch", "masked")
        tokenizer, model, words = self._loaded
        unusable = torch.tensor([not word for word in words])
        strings = [s[:_LONGEST_TOKEN].replace(tokenizer.mask_token, "") for s in tokens.strings]
        ids = np.zeros((len(positions), min(TOP, int((~unusable).sum()))), np.int32)
        logits = np.zeros(ids.shape, np.float32)
        bounds = np.searchsorted(positions, tokens.offsets)
        # A batch never mixes texts, so that rounding cannot make one depend on another.
        for text in tqdm(range(len(bounds) - 1), desc="Finding substitutes", delay=2):
            own = [strings[i] for i in tokens.ids[tokens.offsets[text] : tokens.offsets[text + 1]]]
            for start in range(bounds[text], bounds[text + 1], _BATCH):
                rows = slice(start, min(start + _BATCH, bounds[text + 1]))
                windows = [
                    " ".join(
                        [
                            *own[max(0, i - _CONTEXT) : i],
                            tokenizer.mask_token,
                            *own[i + 1 :][:_CONTEXT],
                        ]
                    )
                    for i in positions[rows] - tokens.offsets[text]
                ]
                inputs = tokenizer(windows, return_tensors="pt", padding=True, truncation=True)
                with torch.inference_mode():
                    found = model(**inputs).logits[inputs["input_ids"] == tokenizer.mask_token_id]
                    best = found[:, : len(words)].masked_fill(unusable, -np.inf).topk(ids.shape[1])
                ids[rows], logits[rows] = best.indices.numpy(), best.values.numpy()
        return Substitutes.from_logits(words, ids, logits)
