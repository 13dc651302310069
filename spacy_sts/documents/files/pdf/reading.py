"""A whole PDF file: its text, then its notes, then what was filled in or written on it."""

import ctypes
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ....errors import InputError, import_extra
from ..document import (
    LINKS,
    OBJECTS,
    PICTURES,
    RUNNING_HEADS,
    Document,
    Part,
    check_size,
    fingerprint,
)
from ..notation import note_label
from .lines import read_lines
from .margins import Page, split_margins
from .notes import split_notes
from .paragraphs import mend_words, paragraphs, spellings
from .tables import mend_tables

MAX_PAGES = 5_000
_SHOWN_PAGES = 10


class Pdf:
    """A file's pages, which are read once and may then be put together beside another document."""

    def __init__(self, path: Path) -> None:
        library = import_extra("pypdfium2", "pdf")
        self._path, self._raw = path, library.raw
        self._pages: list[Page] = []
        self._parts: list[Part] = []
        self._entries: list[tuple[int, str]] = []  # the page and text of each form field or stamp
        try:
            with library.PdfDocument(path) as file:
                self._read(file)
        except library.PdfiumError:
            raise InputError(
                f"{path} is not a PDF, or is damaged or has a password. "
                "Open it in a PDF reader, and save a copy without a password."
            ) from None

    def _read(self, file: Any) -> None:
        if len(file) > MAX_PAGES:
            raise InputError(
                f"{self._path} has over {MAX_PAGES:,} pages, the limit. Compare its chapters instead."
            )
        file.init_forms()
        characters = 0
        for number, page in enumerate(file):
            lines = read_lines(self._raw, page, number)
            characters += sum(len(text) for line in lines for text, _ in line.pieces)
            check_size(self._path, characters)
            self._pages.append(Page(lines, page.get_height()))
            for image in page.get_objects([self._raw.FPDF_PAGEOBJ_IMAGE]):
                self._parts.append(Part(PICTURES, fingerprint(image.get_data()), number + 1))
            self._read_annotations(file, page, number)
            page.close()
        for k in range(file.count_attachments()):
            self._parts.append(Part(OBJECTS, fingerprint(file.get_attachment(k).get_data())))

    def _read_annotations(self, file: Any, page: Any, number: int) -> None:
        raw = self._raw
        for k in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, k)
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            contents = self._string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
            if kind == raw.FPDF_ANNOT_WIDGET and file.formenv:
                name = self._string(raw.FPDFAnnot_GetFormFieldName, file.formenv, annotation)
                entry = self._string(raw.FPDFAnnot_GetFormFieldValue, file.formenv, annotation)
                self._entries += [(number, f"[{name}: {entry}]")] if entry else []
            elif kind == raw.FPDF_ANNOT_FREETEXT:
                self._entries.append((number, contents))
            elif kind == raw.FPDF_ANNOT_LINK:
                action = raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(annotation))
                address = ctypes.create_string_buffer(4096)
                raw.FPDFAction_GetURIPath(file, action, address, len(address))
                link = Part(LINKS, address.value.decode("latin1"), number + 1)
                # A link has an annotation for each line that it covers.
                if address.value and link[:2] not in [part[:2] for part in self._parts[-1:]]:
                    self._parts.append(link)
            elif kind != raw.FPDF_ANNOT_POPUP:
                self._parts.append(Part("comments or markings", f"{kind} {contents}", number + 1))
            raw.FPDFPage_CloseAnnot(annotation)

    def _string(self, getter: Callable[..., int], *arguments: Any) -> str:
        """Call one of PDFium's functions that first give a length, and then fill a buffer."""
        buffer = (ctypes.c_ushort * (getter(*arguments, None, 0) // 2))()
        getter(*arguments, buffer, ctypes.sizeof(buffer))
        return " ".join(bytes(buffer).decode("utf-16-le", "replace").rstrip("\0").split())

    def document(self, other: Document) -> Document:
        """other: the document to compare with. It shows running heads and how words are spelt."""
        known = [part.fingerprint for part in other.parts if part.kind == RUNNING_HEADS]
        lines, heads = split_margins(self._pages, known)
        if not lines:
            raise InputError(
                f"{self._path} has no text, so it is probably a scan. Add its text with an OCR "
                "program first, such as OCRmyPDF."
            )
        body, notes = split_notes(lines)
        text = paragraphs(mend_tables(body))
        pages = list(range(1, text.count("\f") + 2))
        for number, note in enumerate(notes, 1):
            text += f"\n\n\f{note_label(number)} {paragraphs(note, note[0].page)}"
            pages += range(note[0].page + 1, note[-1].page + 2)
        for page, entry in self._entries:
            text += f"\n\n\f{entry}"
            pages.append(page + 1)
        text = mend_words(text, spellings(text) | spellings(other.text))
        parts = [*self._parts, *(Part(RUNNING_HEADS, head) for head in heads)]
        remarks = list(self._scanned_pages({line.page + 1 for line in lines}))
        return Document(text, "page", pages=pages, parts=parts, remarks=remarks)

    def _scanned_pages(self, with_text: set[int]) -> Iterator[str]:
        pictured = {part.place for part in self._parts if part.kind == PICTURES}
        if pages := sorted(pictured - with_text):
            listed = ", ".join(map(str, pages[:_SHOWN_PAGES])) + "…" * (len(pages) > _SHOWN_PAGES)
            yield f"{self._path} has only pictures on these pages, which may be scans: {listed}."
