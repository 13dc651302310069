"""Substitutes from a masked language model, for those who have no large corpus."""

import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays.progress import hugging_face_progress, progress_bar
from ..arrays.terms import Terms
from ..arrays.threads import thread_count
from ..errors import InputError, import_extra
from ..storage.models import StoredModel
from .substitutes import TOP, Substitutes

# Tokens on each side of the mask. The time grows with it, and a 4-gram model sees only three.
_CONTEXT = 8
# Characters of a token of context, so that a window always fits the model.
_LONGEST_TOKEN = 30
# Windows in one call: over a thousand tokens, which is enough to keep the processor busy.
_BATCH = 64


def _window(tokens: list[str], position: int, mask: str) -> str:
    """Write the text around one position, with the mask in its place."""
    before = tokens[max(0, position - _CONTEXT) : position]
    after = tokens[position + 1 : position + 1 + _CONTEXT]
    return " ".join([*before, mask, *after])


def _load(name: str | Path) -> tuple[Any, Any]:
    """Load a tokenizer and its model, from a folder or from the Hub."""
    transformers = import_extra("transformers", "masked")
    import_extra("torch", "masked").set_num_threads(thread_count())
    try:
        with hugging_face_progress():
            model = transformers.AutoModelForMaskedLM.from_pretrained(name)
            return transformers.AutoTokenizer.from_pretrained(name), model.eval()
    except Exception as error:  # each format of weights has its own error for a damaged file
        raise InputError(
            f"The masked language model '{name}' could not be loaded ({error}). Give lm a folder "
            "or a name on the Hugging Face Hub, such as distilbert/distilbert-base-uncased."
        ) from None


def _predict_masks_only(model: Any, mask_id: int) -> None:
    """Make the model's logits (windows, 1, vocabulary), with the masked position alone.

    Scoring the vocabulary at every other position too would be a third of all the arithmetic.
    """

    def keep_masks(encoder: Any, args: Any, kwargs: Any, output: Any) -> None:
        is_mask = (args[0] if args else kwargs["input_ids"]) == mask_id
        output.last_hidden_state = output.last_hidden_state[is_mask][:, None]

    model.base_model.register_forward_hook(keep_masks, with_kwargs=True)


class MaskedModel(StoredModel):
    """Holds the files that transformers saves, so that a pipeline needs the Hub no more."""

    kind = "masked"

    @classmethod
    def fetch(cls, name: str) -> "MaskedModel":
        """Load a model by name, and keep each of its files as an array of bytes."""
        parts = _load(name)
        with tempfile.TemporaryDirectory() as folder, hugging_face_progress():
            for part in parts:
                part.save_pretrained(folder)
            files = sorted(Path(folder).iterdir())
            arrays = {f"file{i}": np.fromfile(file, np.uint8) for i, file in enumerate(files)}
        return cls({"lang": None, "sources": [name], "files": [f.name for f in files]}, arrays)

    @cached_property
    def _loaded(self) -> tuple[Any, Any, list[str]]:
        """The tokenizer, the model, and each output's word: "" for any that is no whole word."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for i, name in enumerate(self.meta["files"]):
                self.arrays[f"file{i}"].tofile(Path(folder, Path(name).name))
            tokenizer, model = _load(folder)
        _predict_masks_only(model, tokenizer.mask_token_id)
        ids = [[i] for i in range(min(len(tokenizer), model.config.vocab_size))]
        words = [word.strip() for word in tokenizer.batch_decode(ids, skip_special_tokens=True)]
        whole_words = ["" if word.startswith(("##", "[unused")) else word for word in words]
        return tokenizer, model, whole_words

    @cached_property
    def _unusable(self) -> np.ndarray:
        return np.array([not word for word in self._loaded[2]])

    def _predict(self, windows: list[str], top: int) -> tuple[np.ndarray, np.ndarray]:
        """Return (windows, top) ids and logits of the likeliest words for each window's mask."""
        torch = import_extra("torch", "masked")
        tokenizer, model, words = self._loaded
        inputs = tokenizer(windows, return_tensors="pt", padding=True, truncation=True)
        with torch.inference_mode():
            logits = model(**inputs).logits.squeeze(1)
            usable = logits[:, : len(words)].masked_fill(torch.tensor(self._unusable), -np.inf)
            best = usable.topk(top)
        return best.indices.numpy(), best.values.numpy()

    def substitutes(self, tokens: Terms, positions: np.ndarray) -> Substitutes:
        """Find the likeliest substitutes for the tokens at these positions."""
        tokenizer, _, words = self._loaded
        mask = tokenizer.mask_token
        strings = [string[:_LONGEST_TOKEN].replace(mask, "") for string in tokens.strings]
        top = min(TOP, int((~self._unusable).sum()))
        ids = np.zeros((len(positions), top), np.int32)
        logits = np.zeros((len(positions), top), np.float32)
        bounds = np.searchsorted(positions, tokens.offsets)
        # A batch never mixes texts, so that rounding cannot make one depend on another.
        for text in progress_bar("Finding substitutes", range(len(bounds) - 1), unit=" texts"):
            first, end = tokens.offsets[text], tokens.offsets[text + 1]
            text_tokens = [strings[i] for i in tokens.ids[first:end]]
            for start in range(bounds[text], bounds[text + 1], _BATCH):
                rows = slice(start, min(start + _BATCH, bounds[text + 1]))
                windows = [_window(text_tokens, i - first, mask) for i in positions[rows]]
                ids[rows], logits[rows] = self._predict(windows, top)
        return Substitutes.from_logits(words, ids, logits)
