"""Sentence vectors from a BERT-style encoder in ONNX, such as all-MiniLM-L6-v2."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ..arrays.threads import thread_map
from ..errors import InputError, import_extra
from .wordpiece import fold, split_word

# sentence-transformers/all-MiniLM-L6-v2, exported. The repository, a colon, and the file in it.
MINILM = "Xenova/all-MiniLM-L6-v2:onnx/model.onnx"
_WINDOW = 254
_BATCH_TOKENS = 512


def _download(repository: str, file: str) -> str:
    hub = import_extra("huggingface_hub", "encoder")
    try:
        return hub.hf_hub_download(repository, file, local_files_only=True)
    except OSError:  # not cached yet
        pass
    try:
        return hub.hf_hub_download(repository, file)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{file} of {repository} could not be fetched from the Hugging Face Hub ({error}). "
            "Connect once, or set HF_HOME to a cache that holds it."
        ) from None


def _apart(character: str) -> str:
    """BERT drops control characters, and takes punctuation and Chinese characters for words."""
    category, code = unicodedata.category(character), ord(character)
    if category[0] == "C":
        return " " if character in "\t\n\r" else ""
    chinese = 0x3400 <= code <= 0x9FFF or 0xF900 <= code <= 0xFAFF or 0x20000 <= code <= 0x2FA1F
    alone = chinese or category[0] == "P" or (code < 128 and category[0] == "S")
    return f" {character} " if alone else character


class Encoder:
    def __init__(self, name: str) -> None:
        runtime = import_extra("onnxruntime", "encoder")
        repository, _, file = name.partition(":")
        vocabulary = Path(_download(repository, "vocab.txt")).read_text("utf8").split("\n")
        self.pieces = {piece: i for i, piece in enumerate(vocabulary) if piece}
        options = runtime.SessionOptions()
        # Batches run side by side on our threads. onnxruntime's own would not survive a fork.
        options.intra_op_num_threads = 1
        self._session = runtime.InferenceSession(
            _download(repository, file), options, providers=["CPUExecutionProvider"]
        )

    def tokenize(self, text: str) -> list[int]:
        words = fold(text).translate({ord(c): _apart(c) for c in set(fold(text))}).split()
        return [
            i for word in words for i in split_word(word, self.pieces) or [self.pieces["[UNK]"]]
        ]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, dimensions) unit vectors. A long text is the mean of windows that cover it."""
        first, last = self.pieces["[CLS]"], self.pieces["[SEP]"]
        # Only windows of one length share a batch, so no padding is computed.
        windows: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        for i, text in enumerate(texts):
            ids = self.tokenize(text)
            size = -(-len(ids) // -(-len(ids) // _WINDOW)) if ids else 1
            for start in range(0, max(len(ids), 1), size):
                window = [first, *ids[start : start + size], last]
                windows[len(window)].append((i, window))
        batches = [
            same[start : start + _BATCH_TOKENS // length]
            for length, same in windows.items()
            for start in range(0, len(same), _BATCH_TOKENS // length)
        ]
        sums = thread_map(lambda batch: self._summed([window for _, window in batch]), batches)
        vectors = np.zeros((len(texts), sums[0].shape[1]), np.float32)
        np.add.at(vectors, [i for batch in batches for i, _ in batch], np.vstack(sums))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _summed(self, windows: list[list[int]]) -> np.ndarray:
        ids = np.array(windows, np.int64)
        ones = np.ones_like(ids)
        inputs = {"input_ids": ids, "attention_mask": ones, "token_type_ids": 0 * ones}
        return self._session.run(None, inputs)[0].sum(axis=1)


@cache
def load_encoder(name: str = MINILM) -> Encoder:
    return Encoder(name)
