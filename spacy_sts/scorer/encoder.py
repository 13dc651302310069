"""The transformer that teaches a table, and that a scorer may use beside it.

Its name is a repository of the Hugging Face Hub, perhaps with @REVISION, or a folder. That is run by
sentence-transformers. With :FILE.onnx after it, or as the path of such a file, it needs no torch.
"""

import hashlib
import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..arrays.progress import hugging_face_progress
from ..arrays.threads import thread_count, thread_map
from ..errors import InputError, import_extra

# sentence-transformers/all-MiniLM-L6-v2, exported. A model that names no encoder has this one.
MINILM = "Xenova/all-MiniLM-L6-v2:onnx/model.onnx"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_TOKENIZER = "tokenizer.json"
_POOLING, _PROMPTS = "1_Pooling/config.json", "config_sentence_transformers.json"
_MODULES, _LENGTHS = "modules.json", "sentence_bert_config.json"
_WINDOW_PIECES = 256
_BATCH_PIECES = 512  # batches are small, so that even a few texts spread over the threads
# The prompts that suit two texts of one kind, for a model that has several and no default.
_PROMPT_NAMES = ("STS", "sts", "sentence_similarity", "similarity", "query")


class _Pin(NamedTuple):
    revision: str
    sha256: dict[str, str]  # by file


# The shipped heads were fitted to these very files. Others would move scores with no sign of it.
_PINS = {
    "Xenova/all-MiniLM-L6-v2": _Pin(
        "751bff37182d3f1213fa05d7196b954e230abad9",
        {
            _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
            "onnx/model_quantized.onnx": (
                "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
            ),
        },
    ),
    MULTILINGUAL: _Pin("e8f8c211226b894fcb81acc59f3b34ba3efd5f42", {}),
}

Progress = Callable[[int], object]  # is told how many more texts are done


class _Files(NamedTuple):
    """Where an encoder's files are."""

    place: str  # a repository, or else a folder
    revision: str | None
    file: str  # the ONNX file in it, if any
    is_local: bool

    @classmethod
    def of(cls, name: str) -> "_Files":
        is_onnx = name.endswith(".onnx")
        place, _, file = name.rpartition(":") if is_onnx else (name, "", "")
        if is_onnx and Path(name).is_file():
            # Exports keep the model either beside the tokenizer or in a folder called onnx.
            model = Path(name).absolute()
            folder = model.parent.parent if model.parent.name == "onnx" else model.parent
            return cls(str(folder), None, model.relative_to(folder).as_posix(), True)
        if place and Path(place).is_dir() and Path(place, file).exists():
            return cls(str(Path(place).absolute()), None, file, True)
        if Path(place).is_dir() or not re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?(@[\w./-]+)?", place):
            raise InputError(
                f"There is no encoder at {name}. Give a folder, the path of an .onnx file, or the "
                "name of a model on the Hugging Face Hub."
            )
        repository, _, revision = place.partition("@")
        if "/" not in repository:  # as sentence-transformers reads such a name
            repository = f"sentence-transformers/{repository}"
        pin = _PINS.get(repository)
        return cls(repository, revision or (pin.revision if pin else None), file, False)

    def fetch(self, file: str) -> Path:
        """Return one of its files, which is downloaded if need be, and checked if it is pinned."""
        if self.is_local:
            if not Path(self.place, file).is_file():
                raise InputError(f"The encoder in {self.place} has no {file}. Put that beside it.")
            return Path(self.place, file)
        path = self._download(file)
        if path is None:
            raise InputError(f"{self.place} on the Hugging Face Hub has no {file}. Check the name.")
        if file in self._checksums and _sha256(path) != self._checksums[file]:
            raise InputError(
                f"{file} of {self.place} has the wrong checksum, so it is not the file that the "
                f"model was fitted to. Delete {path.resolve()}, and it is fetched again."
            )
        return path

    def settings(self, file: str) -> Any:
        """Return the content of a JSON file that it need not have."""
        if self._checksums:  # these are all of its files that matter
            return {}
        path = Path(self.place, file) if self.is_local else self._download(file)
        return json.loads(path.read_text("utf8")) if path and path.is_file() else {}

    def check_modules(self) -> None:
        """Fetch the settings for which sentence-transformers, offline, would take its defaults."""
        if modules := self.settings(_MODULES):
            folders = [module["path"] for module in modules if module["type"].endswith("Pooling")]
            for file in (_PROMPTS, _LENGTHS, *(f"{folder}/config.json" for folder in folders)):
                self.settings(file)

    def exact_name(self) -> str:
        """Return a name that will always mean these files: with a commit, or an absolute path."""
        file = f":{self.file}" if self.file else ""
        if self.is_local:
            return self.place + file
        is_commit = re.fullmatch("[0-9a-f]{40}", self.revision or "")
        # The Hub's cache keeps each file in a folder that is named for its commit.
        commit = self.revision if is_commit else self.fetch("config.json").parent.name
        return f"{self.place}@{commit}{file}"

    @property
    def _checksums(self) -> dict[str, str]:
        pin = _PINS.get(self.place)
        return pin.sha256 if pin and pin.revision == self.revision else {}

    def _download(self, file: str) -> Path | None:
        """Return a file of the repository, or None if the Hub has said that there is none.

        A file that is merely out of reach is an error: without it, the vectors would be others.
        """
        hub = import_extra("huggingface_hub", "encoder")
        errors = import_extra("huggingface_hub.errors", "encoder")
        cached = hub.try_to_load_from_cache(self.place, file, revision=self.revision)
        if not isinstance(cached, str | None):  # the cache's mark for a file that does not exist
            return None
        options = {"revision": self.revision, "local_files_only": cached is not None}
        try:
            with hugging_face_progress():
                return Path(hub.hf_hub_download(self.place, file, **options))
        except (OSError, ValueError, errors.EntryNotFoundError) as error:
            is_offline = isinstance(error, errors.LocalEntryNotFoundError)
            if isinstance(error, errors.EntryNotFoundError) and not is_offline:
                return None
            raise InputError(
                f"{file} of {self.place} could not be fetched from the Hugging Face Hub ({error}). "
                "Check the name and connect once, or set HF_HOME to a cache that holds it."
            ) from None


def _prompt(settings: Mapping[str, Any]) -> str:
    """Return what a model wants before each text. settings: its `_PROMPTS`."""
    prompts, names = settings.get("prompts") or {}, [settings.get("default_prompt_name")]
    return next(filter(None, map(prompts.get, [*names, *_PROMPT_NAMES])), "")


class _Window(NamedTuple):
    text: int  # the position of the text that it is part of
    size: int  # in pieces
    content: Any  # what the model is given


class Encoder:
    """Gives a unit vector for each text. A long text is read in windows that cover it.

    pieces: its vocabulary, with each piece's id.
    """

    pieces: dict[str, int]

    def encode(self, texts: Sequence[str], progress: Progress = lambda _: None) -> np.ndarray:
        """Return (texts, dimensions) unit vectors."""
        # Half of a character is no text to a tokenizer.
        clean = (text.encode(errors="ignore").decode() for text in texts)
        batches = _batches([w for i, text in enumerate(clean) for w in self._windows(i, text)])
        started: set[int] = set()

        def pool(batch: list[_Window]) -> np.ndarray:
            sums = self._pool([window.content for window in batch]) * batch[0].size
            new = {window.text for window in batch} - started
            started.update(new)
            progress(len(new))
            return sums

        sums = np.vstack(self._map(pool, batches))
        vectors = np.zeros((len(texts), sums.shape[1]), np.float32)
        np.add.at(vectors, [window.text for batch in batches for window in batch], sums)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _windows(self, position: int, text: str) -> list[_Window]:
        """Cut a text into the fewest windows that fit the model, of about equal length."""
        raise NotImplementedError

    def _pool(self, contents: list[Any]) -> np.ndarray:
        """Return a vector for each of some windows of one size."""
        raise NotImplementedError

    def _map(self, pool: Callable[[Any], np.ndarray], batches: list[Any]) -> list[np.ndarray]:
        return thread_map(pool, batches)


class OnnxEncoder(Encoder):
    """A model in ONNX, with its own tokenizer, prompt and pooling."""

    def __init__(self, name: str) -> None:
        runtime, source = import_extra("onnxruntime", "encoder"), _Files.of(name)
        tokenizers = import_extra("tokenizers", "encoder")
        tokenizer_file, model = source.fetch(_TOKENIZER), source.fetch(source.file)
        options = runtime.SessionOptions()
        # Batches run side by side on our threads. onnxruntime's own would not survive a fork.
        options.intra_op_num_threads = 1
        try:
            plain = json.loads(tokenizer_file.read_text("utf8")) | {
                "truncation": None,
                "padding": None,
            }
            tokenizer = tokenizers.Tokenizer.from_str(json.dumps(plain))
            self._session = runtime.InferenceSession(
                str(model), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library's errors have a narrower base class
            raise InputError(
                f"The encoder {name} could not be loaded ({error}). Copy or export it again."
            ) from None
        # From tokenizers 1.0 on, it is the compiled object that encodes. transformers needs 0.x.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self.pieces = self._tokenizer.get_vocab()
        self._input_names = {node.name for node in self._session.get_inputs()}
        pooling = source.settings(_POOLING)
        modes = [key for key, on in pooling.items() if key.startswith("pooling_mode_") and on]
        self._mode = str(pooling.get("pooling_mode") or "+".join(modes) or "mean")
        self._mode = self._mode.removeprefix("pooling_mode_").removesuffix("_token")
        if "input_ids" not in self._input_names or self._mode not in _POOLINGS:
            raise InputError(
                f"{name} is not a text encoder whose pooling can be followed in ONNX. Give the name "
                "or the folder of a sentence-transformers model instead."
            )
        self._prompt = _prompt(source.settings(_PROMPTS))
        bare, marked = self._ids("a"), self._tokenizer.encode("a").ids
        start = marked.index(bare[0])
        self._before, self._after = marked[:start], marked[start + len(bare) :]

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _windows(self, position: int, text: str) -> list[_Window]:
        ids, room = self._ids(self._prompt + text), _WINDOW_PIECES - len(self._before + self._after)
        count = max(math.ceil(len(ids) / room), 1)
        length = math.ceil(len(ids) / count)
        cut = ([*self._before, *ids[i * length :][:length], *self._after] for i in range(count))
        return [_Window(position, len(pieces), pieces) for pieces in cut]

    def _pool(self, contents: list[Any]) -> np.ndarray:
        ids = np.array(contents, np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        taken = {name: array for name, array in inputs.items() if name in self._input_names}
        outputs = self._session.run(None, taken)[0]
        return outputs if outputs.ndim == 2 else _POOLINGS[self._mode](outputs)


_POOLINGS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    **dict.fromkeys(["mean", "mean_tokens"], lambda pieces: pieces.mean(axis=1)),
    **dict.fromkeys(["max", "max_tokens"], lambda pieces: pieces.max(axis=1)),
    "cls": lambda pieces: pieces[:, 0],
    "lasttoken": lambda pieces: pieces[:, -1],
}


class TorchEncoder(Encoder):
    """A sentence-transformers model, which brings its own pooling.

    rough: whether to use 16-bit arithmetic, whose noise would make a score depend on its batch.
    """

    def __init__(self, name: str, rough: bool = False) -> None:
        source = _Files.of(name)
        source.check_modules()
        self._model = load_torch_model(
            name,
            "sentence_transformers",
            lambda library: library.SentenceTransformer(source.place, revision=source.revision),
            rough,
        )
        self.pieces = self._model.tokenizer.get_vocab()
        settings = {key: getattr(self._model, key) for key in ("prompts", "default_prompt_name")}
        self._prompt = _prompt(settings)

    def _windows(self, position: int, text: str) -> list[_Window]:
        size = len(self._model.tokenizer.encode(self._prompt + text, verbose=False))
        if size <= (self._model.max_seq_length or size) or len(text) < 2:
            return [_Window(position, size, text)]
        space = text.find(" ", len(text) // 2, 3 * len(text) // 4)
        middle = space if space > 0 else len(text) // 2
        return self._windows(position, text[:middle]) + self._windows(position, text[middle:])

    def _pool(self, contents: list[Any]) -> np.ndarray:
        options = {"batch_size": len(contents), "show_progress_bar": False}
        return self._model.encode(contents, prompt=self._prompt or None, **options)

    def _map(self, pool: Callable[[Any], np.ndarray], batches: list[Any]) -> list[np.ndarray]:
        return list(map(pool, batches))  # torch has threads of its own


def load_torch_model(name: str, module: str, load: Callable[[Any], Any], rough: bool) -> Any:
    """Return `load` of the imported module: a torch model, ready to run."""
    library, torch = import_extra(module, "distill"), import_extra("torch", "distill")
    torch.set_num_threads(thread_count())
    try:
        with hugging_face_progress():
            model = load(library)
    except Exception as error:  # a damaged folder fails in many ways
        raise InputError(
            f"The model '{name}' could not be loaded ({error}). Give the name of a "
            "sentence-transformers model on the Hugging Face Hub, or its folder."
        ) from None
    # Where the processor has 16-bit arithmetic, it is three times as fast and as accurate.
    is_faster = torch.cpu.get_capabilities().get("avx512_bf16") and model.device.type == "cpu"
    return model.to(torch.bfloat16) if rough and is_faster else model


@cache
def _open(name: str, rough: bool) -> Encoder:
    return OnnxEncoder(name) if name.endswith(".onnx") else TorchEncoder(name, rough)


def load_encoder(name: str = MINILM, rough: bool = False) -> Encoder:
    """Return the encoder of this name, which is loaded once in a process."""
    return _open(exact_name(name), rough and not name.endswith(".onnx"))


def exact_name(name: str) -> str:
    """Return the name to store for an encoder: with its commit, or as an absolute path."""
    return _Files.of(name).exact_name()


def _batches(windows: list[_Window]) -> list[list[_Window]]:
    """Group windows of one size, so that no padding is computed."""
    by_size: dict[int, list[_Window]] = defaultdict(list)
    for window in windows:
        by_size[window.size].append(window)
    batches = []
    for size, group in by_size.items():
        count = max(_BATCH_PIECES // size, 1)
        batches += [group[start : start + count] for start in range(0, len(group), count)]
    return batches


def _sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(2**20):
            digest.update(block)
    return digest.hexdigest()
