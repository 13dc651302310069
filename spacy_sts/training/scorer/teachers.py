"""The transformers that we learn from. Their answers are slow, so they can be kept on disk."""

import hashlib
import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ...arrays.threads import thread_count
from ...errors import InputError, import_extra
from ...scorer.encoder import load_encoder
from ...storage.models import StoredModel
from ...storage.strings import pack_strings, unpack_strings

# all-MiniLM-L6-v2 in 8 bits. It is twice as fast, and its noise averages out in a table.
TEACHER = "Xenova/all-MiniLM-L6-v2:onnx/model_quantized.onnx"
JUDGE = "cross-encoder/stsb-distilroberta-base"


class Answers(StoredModel):
    kind = "answers"


class _Remembered:
    """A model's answers to strings, each asked once. Every `step` answers are saved together."""

    def __init__(self, name: str, cache: Path | None, step: int) -> None:
        self.name, self._step = name, step
        self._folder = cache and cache / hashlib.sha256(name.encode()).hexdigest()[:12]
        self._known: dict[str, np.ndarray] = {}
        for folder in sorted(self._folder.glob("[!.]*")) if self._folder else ():
            arrays = Answers.from_disk(folder).arrays
            self._known.update(zip(unpack_strings("questions", arrays), arrays["answers"]))

    def _ask(
        self, questions: Sequence[str], answer: Callable[[list[str]], np.ndarray]
    ) -> np.ndarray:
        new = sorted(set(questions) - self._known.keys(), key=lambda text: (len(text), text))
        with tqdm(desc=self.name, total=len(new), delay=5) as bar:
            for start in range(0, len(new), self._step):
                asked = new[start : start + self._step]
                answers = answer(asked).astype(np.float16)
                self._known.update(zip(asked, answers))
                if self._folder:
                    kept = Answers({}, {"answers": answers, **pack_strings("questions", asked)})
                    kept.to_disk(self._folder / kept.fingerprint)
                bar.update(len(asked))
        return np.array([self._known[question] for question in questions], np.float32)

    def _load(self, class_name: str) -> Any:
        library = import_extra("sentence_transformers", "distill")
        import_extra("torch", "distill").set_num_threads(thread_count())
        try:
            return getattr(library, class_name)(self.name)
        except (OSError, ValueError) as error:
            raise InputError(
                f"The model '{self.name}' could not be loaded ({error}). Give the name of a "
                "sentence-transformers model on the Hugging Face Hub, or its folder."
            ) from None


class Teacher(_Remembered):
    """Sentence vectors from a sentence-transformers model, or from REPOSITORY:FILE.onnx."""

    def __init__(self, name: str = TEACHER, cache: Path | None = None) -> None:
        super().__init__(name, cache, 5000)
        self._onnx = name.endswith(".onnx")

    @cached_property
    def _model(self) -> Any:
        return load_encoder(self.name) if self._onnx else self._load("SentenceTransformer")

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        options = {} if self._onnx else {"normalize_embeddings": True, "show_progress_bar": False}
        return self._ask(texts, lambda batch: self._model.encode(batch, **options))

    def pieces(self) -> list[str]:
        """Its vocabulary in WordPiece's spelling, where a piece inside a word starts with ##."""
        ids = self._model.pieces if self._onnx else self._model.tokenizer.get_vocab()
        pieces = sorted(ids, key=ids.get)
        for start in ("\N{LOWER ONE EIGHTH BLOCK}", "Ġ"):  # SentencePiece's and byte-level BPE's
            if sum(piece.startswith(start) for piece in pieces) > len(pieces) / 20:
                return [piece[1:] if piece.startswith(start) else f"##{piece}" for piece in pieces]
        return pieces


class Judge(_Remembered):
    """Labels from 0 to 5, by a cross-encoder that was trained for similarity."""

    def __init__(self, name: str = JUDGE, cache: Path | None = None) -> None:
        super().__init__(name, cache, 1000)

    @cached_property
    def _model(self) -> Any:
        model, torch = self._load("CrossEncoder"), import_extra("torch", "distill")
        if model.device.type == "cpu":  # twice as fast, for labels that differ by about 0.1
            eight_bits = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                torch.ao.quantization.quantize_dynamic(model, eight_bits, inplace=True)
        return model

    def label(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        def answer(batch: list[str]) -> np.ndarray:
            split = [question.split("\0") for question in batch]
            return 5 * self._model.predict(split, batch_size=8, show_progress_bar=False)

        return self._ask(["\0".join(pair) for pair in pairs], answer)
