"""Reading a user's document: plain text, Markdown or Word."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError, import_extra
from ..tables.messages import note
from ..tables.reading import decode

MAX_CHARACTERS = 5_000_000
# A Word file spends many bytes of XML on each character.
_MAX_XML_BYTES = 200_000_000
_UNREADABLE = ".doc .docm .dotx .odt .pages .pdf .rtf .epub .html .htm .pptx .xlsx .zip .gz".split()

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# What tracked changes have removed, and the second copy that Word keeps of each text box.
_LEFT_OUT = {f"{_W}del", f"{_W}moveFrom", _FALLBACK}
_TRACKED = (f"{_W}ins", f"{_W}del", f"{_W}moveFrom")
_SIGNS = {f"{_W}noBreakHyphen": "-", **dict.fromkeys((f"{_W}tab", f"{_W}br", f"{_W}cr"), " ")}
_ROW_FORMATS = {f"{_W}{tag}" for tag in ("trPr", "tblPrEx", "bookmarkStart", "bookmarkEnd")}
_OTHER_PARTS = ("footnotes", "endnotes", "header", "footer")


class Document(NamedTuple):
    """A Word file's text has a paragraph on every second line, with blank lines between."""

    text: str
    unit: str  # what a place in the file is counted in: "line" or "paragraph"

    def number(self, line: int) -> int:
        """The number in the file of a line of `text`."""
        return line if self.unit == "line" else (line + 1) // 2


def read_document(path: Path, encoding: str) -> Document:
    """Read a file in the format that its name gives."""
    if not path.exists() or path.is_dir():
        raise InputError(f"There is no file {path}. Give a text, Markdown or .docx file.")
    if path.suffix.lower() in _UNREADABLE:
        raise InputError(f"{path.suffix} files cannot be read. Save {path} as .docx or as text.")
    if path.suffix.lower() == ".docx":
        document = Document("\n\n".join(_word_paragraphs(path)), "paragraph")
    else:
        # No encoding takes more than four bytes for a character.
        _check_size(path, path.stat().st_size // 4)
        document = Document(decode(path.read_bytes(), str(path), encoding), "line")
    _check_size(path, len(document.text))
    if not document.text.strip():
        note(f"{path} holds no text.")
    return document


def _check_size(path: Path, characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"{path} has over {MAX_CHARACTERS:,} characters, the limit. Compare its chapters instead."
        )


def _word_paragraphs(path: Path) -> list[str]:
    """The paragraphs that have text: those of the body, then notes, headers and footers."""
    docx = import_extra("docx", "docx")
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(f.file_size for f in archive.infolist() if f.filename.endswith(".xml"))
        if size > _MAX_XML_BYTES:
            raise InputError(
                f"{path} unpacks to over {_MAX_XML_BYTES:,} bytes of text and formats, the limit. "
                "Compare its chapters instead."
            )
        document = docx.Document(str(path))
        roots = [document.element.body] + [
            docx.oxml.parse_xml(relation.target_part.blob)
            for kind in _OTHER_PARTS
            for relation in document.part.rels.values()
            if relation.reltype.endswith(f"/{kind}")
        ]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError):
        raise InputError(
            f"{path} is not a Word file, or is damaged or has a password. "
            "Open it in Word, and save it as .docx without a password."
        ) from None
    if any(next(root.iter(*_TRACKED), None) is not None for root in roots):
        note(f"{path} has tracked changes. They are read as if all were accepted.")
    texts = (" ".join(text.split()) for root in roots for text in _blocks(root))
    return [text for text in texts if text]


def _blocks(element: Any) -> Iterator[str]:
    """The text of each paragraph and table row under an element, in order.

    python-docx's own `paragraphs` and `text` leave out tables, content controls, text boxes and
    tracked insertions, which is where the terms of a contract often are.
    """
    for child in element:
        if child.tag == f"{_W}p":
            boxes: list[str] = []
            yield "".join(_characters(child, boxes))
            yield from boxes
        elif child.tag == f"{_W}tr":
            # Empty cells count, or a tick could change its column unnoticed.
            cells = [" ".join(_blocks(cell)) for cell in child if cell.tag not in _ROW_FORMATS]
            yield " | ".join(cells) if any(map(str.strip, cells)) else ""
        elif child.tag not in _LEFT_OUT:
            yield from _blocks(child)


def _characters(element: Any, boxes: list[str]) -> Iterator[str]:
    """The pieces of a paragraph's own text. Those of its text boxes go to `boxes`."""
    for child in element:
        if child.tag in (f"{_W}t", _MATH_TEXT):
            yield child.text or ""
        elif child.tag in _SIGNS:
            yield _SIGNS[child.tag]
        elif child.tag == f"{_W}sym":
            # Only its font says which sign this is. Its code at least shows that it has changed.
            yield f"[symbol {child.get(f'{_W}char')}]"
        elif child.tag == f"{_W}txbxContent":
            boxes.extend(_blocks(child))
        elif child.tag not in _LEFT_OUT:
            yield from _characters(child, boxes)
