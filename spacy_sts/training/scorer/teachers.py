"""The transformers that we learn from. Their answers are slow, so they can be kept on disk."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...arrays.progress import progress_bar
from ...errors import import_extra
from ...scorer.encoder import Encoder, load_encoder, load_torch_model
from ...storage.models import StoredModel
from ...storage.strings import pack_strings, unpack_strings

# all-MiniLM-L6-v2 in 8 bits. It is twice as fast, and its noise averages out in a table.
TEACHER = "Xenova/all-MiniLM-L6-v2:onnx/model_quantized.onnx"
JUDGE = "cross-encoder/stsb-distilroberta-base"
ENTAILMENT_JUDGE = "cross-encoder/nli-MiniLM2-L6-H768"
PROPOSER = "distilbert/distilbert-base-uncased"

Pair = tuple[str, str]


class Answers(StoredModel):
    kind = "answers"


class CachedModel:
    """A model that is asked about each string only once.

    cache: a folder that keeps the answers for later runs.
    step: how many answers are saved together, which is the most that an interruption loses.
    """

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
        """Return one row for each question. Those of like length are asked together."""
        new = sorted(set(questions) - self._known.keys(), key=lambda text: (len(text), text))
        with progress_bar(self.name, total=len(new)) as bar:
            self._progress = bar.update  # a model may report in smaller steps
            for start in range(0, len(new), self._step):
                asked = new[start : start + self._step]
                answers = answer(asked)
                if answers.dtype.kind == "f":
                    answers = answers.astype(np.float16)
                self._known.update(zip(asked, answers))
                if self._folder:
                    kept = Answers({}, {"answers": answers, **pack_strings("questions", asked)})
                    kept.to_disk(self._folder / kept.fingerprint)
                bar.update(start + len(asked) - bar.n)
        return np.array([self._known[question] for question in questions], np.float32)

    def _load(self, module: str, load: Callable[[Any], Any]) -> Any:
        """Return `load` of the imported module: a torch model, ready to run."""
        return load_torch_model(self.name, module, load, rough=True)


class Teacher(CachedModel):
    """Sentence vectors from a sentence-transformers model, or from REPOSITORY:FILE.onnx."""

    def __init__(self, name: str = TEACHER, cache: Path | None = None) -> None:
        super().__init__(name, cache, 5000)

    @cached_property
    def _model(self) -> Encoder:
        return load_encoder(self.name, rough=True)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Return (texts, dimensions) unit vectors."""
        return self._ask(texts, lambda batch: self._model.encode(batch, self._progress))

    def cosines(self, left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        """Return the cosine of left[i] and right[i]."""
        if not left:
            return np.zeros(0, np.float32)
        vectors = self.encode([*left, *right])
        return np.einsum("ij,ij->i", vectors[: len(left)], vectors[len(left) :])

    def pieces(self) -> list[str]:
        """Return its vocabulary in WordPiece's spelling, where a piece inside a word has ##."""
        ids = self._model.pieces
        pieces = sorted(ids, key=ids.__getitem__)
        for start in ("\N{LOWER ONE EIGHTH BLOCK}", "Ġ"):  # SentencePiece's and byte-level BPE's
            if sum(piece.startswith(start) for piece in pieces) > len(pieces) / 20:
                return [piece[1:] if piece.startswith(start) else f"##{piece}" for piece in pieces]
        return pieces


class _CrossEncoder(CachedModel):
    """A model that reads two texts together."""

    @cached_property
    def _model(self) -> Any:
        return self._load("sentence_transformers", lambda st: st.CrossEncoder(self.name))

    def _predict(self, pairs: Sequence[Pair], **options: Any) -> np.ndarray:
        def answer(questions: list[str]) -> np.ndarray:
            split = [question.split("\0") for question in questions]
            # Ordered by their length in tokens, the pairs of a batch need almost no padding.
            lengths = [len(ids) for ids in self._model.tokenizer(split)["input_ids"]]
            order = np.argsort(lengths, kind="stable")
            answers = [
                self._model.predict([split[i] for i in batch], show_progress_bar=False, **options)
                for batch in np.array_split(order, len(order) // 32 + 1)
            ]
            return np.concatenate(answers)[np.argsort(order)]

        return self._ask(["\0".join(pair) for pair in pairs], answer)


class Grader(_CrossEncoder):
    """Labels from 0 to 5, by a cross-encoder that was trained for similarity."""

    def __init__(self, name: str = JUDGE, cache: Path | None = None) -> None:
        super().__init__(name, cache, 2000)

    def label(self, pairs: Sequence[Pair]) -> np.ndarray:
        return 5 * self._predict(pairs)


class Entailment(NamedTuple):
    """Probabilities for each pair of texts."""

    forward: np.ndarray  # the first implies the second
    backward: np.ndarray  # the second implies the first
    contradiction: np.ndarray  # they cannot both hold


class EntailmentJudge(_CrossEncoder):
    """Whether two texts imply or contradict each other, by a model of natural language inference."""

    _CONTRADICTION, _ENTAILMENT = 0, 1  # the columns of its answers
    _SURE = 0.8  # a contradiction this likely is not asked about the other way round

    def __init__(self, name: str = ENTAILMENT_JUDGE, cache: Path | None = None) -> None:
        super().__init__(name, cache, 2000)

    def label(self, pairs: Sequence[Pair]) -> Entailment:
        there = self._predict(pairs, apply_softmax=True).reshape(-1, 3)
        open_rows = np.flatnonzero(there[:, self._CONTRADICTION] < self._SURE)
        back = there.copy()
        turned = [(pairs[i][1], pairs[i][0]) for i in open_rows.tolist()]
        back[open_rows] = self._predict(turned, apply_softmax=True).reshape(-1, 3)
        contradiction = (there[:, self._CONTRADICTION] + back[:, self._CONTRADICTION]) / 2
        return Entailment(there[:, self._ENTAILMENT], back[:, self._ENTAILMENT], contradiction)


class Proposer(CachedModel):
    """Words that fit a gap in a text, by a masked language model."""

    GAP = "[MASK]"
    _PROPOSALS = 12

    def __init__(self, name: str = PROPOSER, cache: Path | None = None) -> None:
        super().__init__(name, cache, 2000)

    @cached_property
    def _tokenizer(self) -> Any:
        return import_extra("transformers", "distill").AutoTokenizer.from_pretrained(self.name)

    @cached_property
    def _model(self) -> Any:
        return self._load(
            "transformers", lambda t: t.AutoModelForMaskedLM.from_pretrained(self.name)
        )

    def propose(self, texts: Sequence[str]) -> list[list[str]]:
        """Return the likeliest whole words for the one `GAP` of each text, best first."""
        ids = self._ask(texts, self._likeliest).astype(int).tolist()
        return [
            list(filter(str.isalpha, self._tokenizer.convert_ids_to_tokens(row))) for row in ids
        ]

    def _likeliest(self, texts: list[str]) -> np.ndarray:
        found = []
        for start in range(0, len(texts), 32):
            inputs = self._tokenizer(texts[start : start + 32], padding=True, return_tensors="pt")
            found.append(self._gap_logits(inputs).topk(self._PROPOSALS).indices.numpy())
        return np.concatenate(found)

    def _gap_logits(self, inputs: Any) -> Any:
        """Return (texts, vocabulary). Scoring the vocabulary is slow, so only gaps get that far."""
        gaps = inputs["input_ids"] == self._tokenizer.mask_token_id
        output_layer = self._model.get_output_embeddings()
        with (
            import_extra("torch", "distill").inference_mode(),
            output_layer.register_forward_pre_hook(lambda _, hidden: hidden[0][gaps]),
        ):
            return self._model(inputs["input_ids"], inputs["attention_mask"]).logits.float()
