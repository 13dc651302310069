"""A user's corpus: a file or folder of plain text, JSONL or DocBin, compressed or not."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..arrays.progress import progress_bar
from ..errors import InputError
from ..storage.files import COMPRESSIONS, UNPACKING_ERRORS, unpacked
from .spacing import space_out

_FORMATS = {
    ".txt": "text",
    ".text": "text",
    ".md": "text",
    "": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".spacy": "docbin",
}
# The tagger's memory grows with a text's length, so longer lines are cut at a space.
_PIECE = re.compile(r"\S.{0,49999}(?!\S)|\S{50000}", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell one alone, and spaCy cannot read it
_TEXTS_PER_UPDATE = 1000  # of the progress bar, which must ask the system for the file's position
_MOST_NAMED_FILES = 20
_BATCH_SIZE = 128  # texts that are tagged at once

# Plain texts, or a serialized DocBin. Either can be sent to another process.
Shard = list[str] | bytes


def _format(file: Path) -> str | None:
    name = Path(file.stem) if file.suffix.lower() in COMPRESSIONS else file
    return _FORMATS.get(name.suffix.lower())


class Corpus:
    """Streams texts: one for each line of a text file, JSONL record or Doc of a DocBin."""

    def __init__(self, path: str | Path, *, encoding: str = "utf-8") -> None:
        self.path = Path(path)
        self.encoding = encoding
        if not self.path.exists():
            raise InputError(
                f"There is no corpus at {path}. Give a file or a folder of files, or write the "
                "open corpus there with: spacy-sts corpus FOLDER"
            )
        self.files = [self.path] if self.path.is_file() else self._visible_files()
        for file in self.files:
            if _format(file) is None:
                raise InputError(
                    f"{file} is not a kind of corpus file that can be read. Use .txt, .jsonl or "
                    ".spacy files, plain or as .gz, .bz2 or .xz: convert, rename or move this one."
                )

    @property
    def names(self) -> list[str]:
        """What a model records as its sources: the files' names, or the folder's if it has many."""
        if len(self.files) > _MOST_NAMED_FILES:
            return [f"{self.path.resolve().name} ({len(self.files)} files)"]
        return [file.name for file in self.files]

    def check_outside(self, output: Path) -> None:
        """Refuse an output inside the corpus, where the next run would read it as text."""
        if output.resolve().is_relative_to(self.path.resolve()):
            raise InputError(f"{output} lies inside the corpus. Choose a folder outside it.")

    def _visible_files(self) -> list[Path]:
        return sorted(
            file
            for file in self.path.rglob("*")
            if file.is_file()
            and not any(part.startswith(".") for part in file.relative_to(self.path).parts)
        )

    def shards(self, characters: int = 1_000_000, *, progress: str = "") -> Iterator[Shard]:
        """Yield the corpus in pieces of about this size. `progress` labels a progress bar.

        Plain texts are gathered across files. A DocBin is one piece, whatever its size.
        """
        texts: list[str] = []
        length, empty = 0, True
        for item in self._items(progress):
            empty = False
            if isinstance(item, bytes):
                yield item
                continue
            texts.append(item)
            length += len(item)
            if length >= characters:
                yield texts
                texts, length = [], 0
        if texts:
            yield texts
        if empty:
            raise InputError(
                f"The corpus at {self.path} is empty. "
                "Give a file or folder with text in .txt, .jsonl or .spacy files."
            )

    def _items(self, progress: str) -> Iterator[str | bytes]:
        """Yield each plain text, and each DocBin that holds a Doc. Progress is in bytes on disk."""
        sizes = [file.stat().st_size for file in self.files]
        options: dict[str, Any] = {"total": sum(sizes), "unit": "B", "unit_scale": True}
        with progress_bar(progress, shown=bool(progress), **options) as bar:
            for file, size in zip(self.files, sizes):
                start = bar.n
                with open(file, "rb") as raw, self._read_errors(file):
                    stream = unpacked(raw, file)
                    if _format(file) != "docbin":
                        lines = io.TextIOWrapper(stream, self.encoding)
                        for count, text in enumerate(_texts(lines, file)):
                            yield text
                            if count % _TEXTS_PER_UPDATE == 0:
                                bar.update(start + raw.tell() - bar.n)
                    elif _count_docs(data := stream.read(), file):
                        yield data
                bar.update(start + size - bar.n)

    def texts(self, *, progress: str = "") -> Iterator[str]:
        """Yield every text that is not blank, as a string."""
        for shard in self.shards(progress=progress):
            if isinstance(shard, bytes):
                docs = DocBin().from_bytes(shard).get_docs(Vocab())
                yield from (doc.text for doc in docs if doc.text.strip())
            else:
                yield from shard

    @contextmanager
    def _read_errors(self, file: Path) -> Iterator[None]:
        """Turn the errors of reading a file into messages."""
        try:
            yield
        except UnicodeError:
            raise InputError(
                f"{file} is not {self.encoding} text. "
                "Name its encoding with --encoding, or save it as UTF-8."
            ) from None
        except LookupError:
            raise InputError(
                f"There is no encoding called '{self.encoding}'. Name one such as cp1252."
            ) from None
        except UNPACKING_ERRORS as error:
            raise InputError(
                f"{file} is cut short or not what its name says ({error}). Copy it again."
            ) from None


def shard_docs(shard: Shard, nlp: Language) -> Iterator[Doc]:
    """Yield a shard's texts as Docs. Stored Docs that have lemmas are taken as they are."""
    if not isinstance(shard, bytes):
        yield from nlp.pipe(shard, batch_size=_BATCH_SIZE)
        return
    docs = list(DocBin().from_bytes(shard).get_docs(nlp.vocab))
    lemmatized = all(doc.has_annotation("LEMMA") for doc in docs)
    yield from docs if lemmatized else nlp.pipe(docs, batch_size=_BATCH_SIZE)


def _count_docs(data: bytes, file: Path) -> int:
    try:
        return len(DocBin().from_bytes(data))
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{file} is cut short or not a DocBin. Write it again with DocBin.to_disk()."
        ) from None


def _texts(lines: Iterable[str], file: Path) -> Iterator[str]:
    jsonl = _format(file) == "jsonl"
    for number, line in enumerate(lines, start=1):
        if "\0" in line:
            raise InputError(
                f"Line {number} of {file} holds a NUL, so the file is binary or UTF-16. "
                "Move it out of the corpus, or name its encoding with --encoding."
            )
        line = line.removeprefix("\ufeff")
        if line.strip():
            text = _record_text(line, f"Line {number} of {file}") if jsonl else line
            yield from _PIECE.findall(space_out(text.strip()))


def _record_text(line: str, where: str) -> str:
    remedy = 'Write one object a line, such as {"text": "..."}.'
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where} is not JSON ({error}). {remedy}") from None
    fields = {key.lower(): value for key, value in record.items()} if type(record) is dict else {}
    if not isinstance(fields.get("text"), str):
        raise InputError(f'{where} has no "text" string. {remedy}')
    if _SURROGATE.search(fields["text"]):
        raise InputError(
            f"{where} holds half of a surrogate pair, as when an emoji is cut in two. "
            "Remove that \\ud... escape."
        )
    return fields["text"]
