"""Sentence vectors from a BERT-style encoder in ONNX, such as all-MiniLM-L6-v2."""

import hashlib
import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..arrays.progress import hugging_face_progress
from ..arrays.threads import thread_map
from ..errors import InputError, import_extra
from .wordpiece import fold, split_word

# sentence-transformers/all-MiniLM-L6-v2, exported. The repository, a colon, and the file in it.
MINILM = "Xenova/all-MiniLM-L6-v2:onnx/model.onnx"

_VOCABULARY = "vocab.txt"
_WINDOW_PIECES = 254  # MiniLM reads 256, of which two are [CLS] and [SEP]
_BATCH_PIECES = 512  # batches are small, so that even a few texts spread over the threads
# Unicode's blocks of CJK ideographs, each of which BERT takes for a word.
_IDEOGRAPHS = (range(0x3400, 0xA000), range(0xF900, 0xFB00), range(0x20000, 0x2FA20))


class _Pin(NamedTuple):
    revision: str
    sha256: dict[str, str]  # by file


# The shipped heads were fitted to these very files. Others would move scores with no sign of it.
_PINS = {
    "Xenova/all-MiniLM-L6-v2": _Pin(
        "751bff37182d3f1213fa05d7196b954e230abad9",
        {
            _VOCABULARY: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
            "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
            "onnx/model_quantized.onnx": (
                "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
            ),
        },
    )
}


class _Window(NamedTuple):
    text: int  # the position of the text that it is part of
    pieces: list[int]  # their ids, from [CLS] to [SEP]


class Encoder:
    """An uncased WordPiece encoder, whose sentence vector is the mean of its pieces' vectors.

    name: REPOSITORY:FILE.onnx on the Hugging Face Hub, FOLDER:FILE.onnx, or a local FILE.onnx.
    """

    def __init__(self, name: str) -> None:
        runtime = import_extra("onnxruntime", "encoder")
        vocabulary, model = _locate(name)
        options = runtime.SessionOptions()
        # Batches run side by side on our threads. onnxruntime's own would not survive a fork.
        options.intra_op_num_threads = 1
        try:
            pieces = vocabulary.read_text("utf8").split("\n")
            self._session = runtime.InferenceSession(
                str(model), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # onnxruntime's errors have no narrower base class
            raise InputError(
                f"The encoder {name} could not be loaded ({error}). Copy or export it again."
            ) from None
        self.pieces = {piece: i for i, piece in enumerate(pieces) if piece}
        self._input_names = {node.name for node in self._session.get_inputs()}
        if "input_ids" not in self._input_names or {"[CLS]", "[SEP]", "[UNK]"} - self.pieces.keys():
            raise InputError(
                f"{name} is not a BERT-style encoder with a WordPiece vocabulary. Give the name or "
                "the folder of a sentence-transformers model instead."
            )

    def tokenize(self, text: str) -> list[int]:
        """Return the ids of a text's word pieces, as BERT's uncased tokenizer gives them."""
        folded, unknown = fold(text), [self.pieces["[UNK]"]]
        words = folded.translate({ord(char): _spaced(char) for char in set(folded)}).split()
        return [piece for word in words for piece in split_word(word, self.pieces) or unknown]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Return (texts, dimensions) unit vectors. A long text is read in windows that cover it."""
        batches = _batches(
            [_Window(i, pieces) for i, text in enumerate(texts) for pieces in self._windows(text)]
        )
        sums = np.vstack(thread_map(self._sum_pieces, batches))
        vectors = np.zeros((len(texts), sums.shape[1]), np.float32)
        np.add.at(vectors, [window.text for batch in batches for window in batch], sums)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _windows(self, text: str) -> list[list[int]]:
        """Cut a text into the fewest windows that fit the model, of about equal length."""
        ids, first, last = self.tokenize(text), self.pieces["[CLS]"], self.pieces["[SEP]"]
        if not ids:
            return [[first, last]]
        count = math.ceil(len(ids) / _WINDOW_PIECES)
        length = math.ceil(len(ids) / count)
        return [[first, *ids[start : start + length], last] for start in range(0, len(ids), length)]

    def _sum_pieces(self, batch: list[_Window]) -> np.ndarray:
        """Return (windows, dimensions): the sum of the last layer's vectors in each window."""
        ids = np.array([window.pieces for window in batch], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        taken = {name: array for name, array in inputs.items() if name in self._input_names}
        return self._session.run(None, taken)[0].sum(axis=1)


@cache
def load_encoder(name: str = MINILM) -> Encoder:
    """Return the encoder of this name, which is loaded once in a process."""
    return Encoder(name)


def _batches(windows: list[_Window]) -> list[list[_Window]]:
    """Group windows of one length, so that no padding is computed."""
    by_length: dict[int, list[_Window]] = defaultdict(list)
    for window in windows:
        by_length[len(window.pieces)].append(window)
    batches = []
    for length, group in by_length.items():
        size = _BATCH_PIECES // length
        batches += [group[start : start + size] for start in range(0, len(group), size)]
    return batches


def _spaced(character: str) -> str:
    """Drop a control character, and put spaces around one that BERT takes for a word."""
    category, code = unicodedata.category(character), ord(character)
    if category[0] == "C":
        return " " if character in "\t\n\r" else ""
    is_punctuation = category[0] == "P" or (character.isascii() and category[0] == "S")
    is_ideograph = any(code in block for block in _IDEOGRAPHS)
    return f" {character} " if is_punctuation or is_ideograph else character


def _locate(name: str) -> tuple[Path, Path]:
    """Return the files of the vocabulary and of the model, which are fetched if need be."""
    repository, _, file = name.rpartition(":")
    if Path(name).is_file():
        model = Path(name)
    elif repository and Path(repository, file).is_file():
        model = Path(repository, file)
    elif not repository or Path(name).is_absolute() or Path(repository).is_dir():
        raise InputError(
            f"There is no encoder at {name}. Give the path of an .onnx file, or REPOSITORY:FILE.onnx "
            "for one on the Hugging Face Hub."
        )
    else:
        return _fetch(repository, _VOCABULARY), _fetch(repository, file)
    # Exports keep the model either beside the vocabulary or in a folder called onnx.
    for folder in model.absolute().parents[:2]:
        if (folder / _VOCABULARY).is_file():
            return folder / _VOCABULARY, model
    raise InputError(f"The encoder {model} has no {_VOCABULARY}. Put its vocabulary beside it.")


def _fetch(repository: str, file: str) -> Path:
    """Return a file of the Hugging Face Hub, at its pinned revision and checked if it has one."""
    pin = _PINS.get(repository)
    path = _download(import_extra("huggingface_hub", "encoder"), repository, file, pin)
    if pin and file in pin.sha256 and _sha256(path) != pin.sha256[file]:
        raise InputError(
            f"{file} of {repository} has the wrong checksum, so it is not the file that the model "
            f"was fitted to. Delete {path.resolve()}, and it is fetched again."
        )
    return path


def _download(hub: Any, repository: str, file: str, pin: _Pin | None) -> Path:
    revision = pin.revision if pin else None
    try:
        try:
            path = hub.hf_hub_download(repository, file, revision=revision, local_files_only=True)
        except OSError:  # not cached yet
            with hugging_face_progress():
                path = hub.hf_hub_download(repository, file, revision=revision)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{file} of {repository} could not be fetched from the Hugging Face Hub ({error}). "
            "Check the name and connect once, or set HF_HOME to a cache that holds it."
        ) from None
    return Path(path)


def _sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(2**20):
            digest.update(block)
    return digest.hexdigest()
