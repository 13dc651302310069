"""A whole Word file: its body, then its notes, headers and footers."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from ....errors import InputError
from ..document import OBJECTS, RUNNING_HEADS, Document, Part, fingerprint
from ..notation import anchor, note_label
from . import package
from .embedded import read_chunk
from .numbering import Numbering
from .package import Source, child, children, is_on, parse, related, related_xml
from .paragraphs import Paragraph
from .stories import Context, Story
from .styles import Styles

_TRACKED = ("w:ins", "w:del", "w:moveFrom")
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError, RuntimeError)


def read_word(path: Path, as_printed: bool = False) -> Document:
    """Read a .docx file.

    as_printed: leave out what the text of a PDF lacks, such as the targets of links and the borders
    of cells. Headers and footers then become parts, as they do in a PDF.
    """
    try:
        file = _File(package.main_part(path.read_bytes()), as_printed)
        paragraphs, margins = file.body(), list(file.margins())
        parts = file.comments()
    except package.TooLarge:
        raise InputError(
            f"{path} unpacks to over {package.MAX_XML_BYTES:,} bytes of text and formats, or "
            f"{package.MAX_BYTES:,} in all, the limit. Compare its chapters instead."
        ) from None
    except _DAMAGE:
        raise InputError(
            f"{path} is not a Word file, or is damaged or has a password. "
            "Open it in Word, and save it as .docx without a password."
        ) from None
    if as_printed:
        parts += [Part(RUNNING_HEADS, paragraph.text(as_printed)) for paragraph in margins]
    else:
        paragraphs += margins

    lines: list[str] = []
    labels, emphasis = {}, {}
    for paragraph in paragraphs:
        text = paragraph.text(as_printed)
        if text or paragraph.label not in ("", "•"):
            labels[2 * len(lines)] = len(paragraph.label)
            lines.append(f"{paragraph.label} {text}".strip())
            emphasis[text] = Part("formats of unchanged text", paragraph.emphasis(), len(lines))
        if hidden := paragraph.hidden_text():
            paragraph.parts.append(Part("hidden texts", hidden))
        parts += [part._replace(place=max(1, len(lines))) for part in paragraph.parts]
    remark = f"{path} has tracked changes. They are read as if all were accepted."
    remarks = [remark] if file.has_tracked_changes else []
    return Document("\n\n".join(lines), "paragraph", labels, (), parts, emphasis, remarks)


class _File:
    def __init__(self, main: Source, as_printed: bool) -> None:
        self.has_tracked_changes = False
        self._main, self._root = main, self._parse(main)
        if self._root.tag != "w:document":
            raise ValueError("another kind of Office file")
        styles = Styles(related_xml(main, "styles"))
        numbering = Numbering(related_xml(main, "numbering"), styles)
        self._context = Context(styles, numbering, as_printed, self._cite, self._imported)
        self._cited: list[list[Paragraph]] = []
        self._notes = {
            (note.tag, note.get("id")): (source, note)
            for kind in ("footnotes", "endnotes")
            for source in related(main, kind).values()
            for note in self._parse(source)
            if note.get("type", "normal") == "normal"
        }

    def _parse(self, source: Source) -> Element:
        root = parse(source)
        self.has_tracked_changes |= any(element.tag in _TRACKED for element in root.iter())
        return root

    def body(self) -> list[Paragraph]:
        """Return the body, the notes in the order in which it cites them, and any other notes."""
        paragraphs = Story(self._main, self._context).read(self._root)
        for number, note in enumerate(self._cited, 1):
            note[0].label = note_label(number)
            paragraphs += note
        for source, uncited in [] if self._context.as_printed else list(self._notes.values()):
            paragraphs += Story(source, self._context).read(uncited)
        return paragraphs

    def _cite(self, reference: Element) -> str:
        key = reference.tag.removesuffix("Reference"), reference.get("id")
        if key not in self._notes:
            return anchor("")
        source, element = self._notes.pop(key)
        note = Story(source, self._context).read(element) or [Paragraph()]
        self._cited.append(note)
        return anchor(note[0].text(as_printed=True))

    def _imported(self, source: Source) -> list[Paragraph]:
        if zipfile.is_zipfile(io.BytesIO(source.blob)):
            return _File(package.main_part(source.blob), self._context.as_printed).body()
        texts = read_chunk(source.blob, source.content_type, source.partname.ext)
        if texts is None:
            return [Paragraph(parts=[Part(OBJECTS, fingerprint(source.blob))])]
        return list(map(Paragraph.of, texts))

    def margins(self) -> Iterator[Paragraph]:
        """Yield the paragraphs of each distinct header and footer."""
        unused, seen = self._unused_margins(), set()
        for kind in ("header", "footer"):
            for key, source in related(self._main, kind).items():
                paragraphs = Story(source, self._context).read(self._parse(source))
                content = tuple((p.text(), *p.parts) for p in paragraphs)
                if key not in unused and content not in seen:
                    seen.add(content)
                    yield from paragraphs

    def _unused_margins(self) -> set[str | None]:
        """Word keeps the headers of first and even pages when they are switched off (17.10)."""
        sections, settings = list(self._root.iter("w:sectPr")), related_xml(self._main, "settings")
        is_used = {
            "first": any(is_on(child(section, "w:titlePg")) for section in sections),
            "even": is_on(child(settings, "w:evenAndOddHeaders")),
        }
        keys: dict[bool, set[str | None]] = {True: set(), False: set()}
        for section in sections:
            for reference in section:
                keys[is_used.get(reference.get("type", ""), True)].add(reference.get("r:id"))
        return keys[False] - keys[True]

    def comments(self) -> list[Part]:
        comments = children(related_xml(self._main, "comments"), "w:comment")
        return [Part("comments", " ".join(package.plain_text(comment))) for comment in comments]
