"""Reading a user's two documents: plain text, Markdown, Word or PDF."""

from pathlib import Path

from ..documents.files.document import Document, check_size
from ..documents.files.pdf.reading import Pdf
from ..documents.files.word.reading import read_word
from ..errors import InputError
from ..tables.messages import note
from ..tables.reading import decode

_WORD = (".docx", ".docm", ".dotx")
_UNREADABLE = ".doc .odt .pages .rtf .epub .html .htm .pptx .xlsx .zip .gz".split()


def read_documents(paths: tuple[Path, Path], encoding: str) -> list[Document]:
    """Read two files, each in the format that its name gives."""
    has_pdf = any(path.suffix.lower() == ".pdf" for path in paths)
    files = [_open(path, encoding, as_printed=has_pdf) for path in paths]
    alone = [file.document(Document("")) if isinstance(file, Pdf) else file for file in files]
    documents = [
        file.document(other) if isinstance(file, Pdf) else file
        for file, other in zip(files, reversed(alone))
    ]
    for path, document in zip(paths, documents):
        check_size(path, len(document.text))
        if not document.text.strip():
            note(f"{path} holds no text.")
    return documents


def _open(path: Path, encoding: str, as_printed: bool) -> Document | Pdf:
    suffix = path.suffix.lower()
    if not path.exists() or path.is_dir():
        raise InputError(f"There is no file {path}. Give a text, Markdown, .docx or .pdf file.")
    if suffix in _UNREADABLE:
        raise InputError(f"{suffix} files cannot be read. Save {path} as .docx, .pdf or text.")
    if suffix == ".pdf":
        return Pdf(path)
    if suffix in _WORD:
        return read_word(path, as_printed)
    # No encoding takes more than four bytes for a character.
    check_size(path, path.stat().st_size // 4)
    return Document(decode(path.read_bytes(), str(path), encoding))
