"""The paragraphs of one story: the body, a note, a header or a text box (17.3 to 17.5).

python-docx's own `paragraphs` and `text` leave out tables, content controls, text boxes and
tracked insertions, which is where the terms of a contract often are.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ..notation import CHECK_MARKS, in_font
from .embedded import read_drawing
from .equations import linear
from .fields import WordField, check_box, link_target
from .numbering import Numbering
from .package import Source, child, is_on, value
from .paragraphs import Paragraph
from .styles import RunLook, Styles

_REMOVED = ("w:del", "w:moveFrom")  # by a tracked change
_PROPERTIES = ("w:pPr", "w:rPr", "w:sdtPr", "w:sdtEndPr", "w:rubyPr", "w:sectPr")
_SIGNS = {"w:noBreakHyphen": "-", **dict.fromkeys(("w:tab", "w:ptab", "w:br", "w:cr"), " ")}
# The extensions that are read. For any other, the file has a fallback (Part 3, 7.5).
_UNDERSTOOD = {"wps", "wpg", "wpc", "wpi", "w14", "w15", "wp14", "a14", "w16se", "v"}
_PLAIN = RunLook()


class Context(NamedTuple):
    """What the stories of one file share."""

    styles: Styles
    numbering: Numbering
    as_printed: bool
    cite: Callable[[Element], str]  # gives the anchor for a reference to a note
    imported: Callable[[Source], list[Paragraph]]  # gives the paragraphs of an embedded file


class Story:
    """source: the part that holds the story, and whose references it uses."""

    def __init__(self, source: Source, context: Context) -> None:
        self._source, self._context = source, context
        self._fields: list[WordField] = []  # those that are open, of which the last is innermost
        self._paragraph, self._style = Paragraph(), ""

    def read(self, element: Element) -> list[Paragraph]:
        """Return the paragraphs under an element, with each table row as one."""
        paragraphs: list[Paragraph] = []
        for block in _find(element, "w:p", "w:tr", "w:altChunk", "m:oMathPara", "m:oMath"):
            if block.tag == "w:p":
                if self._read_paragraph(block):
                    paragraphs += self._finish()
                continue
            paragraphs += self._finish()
            if block.tag == "w:tr":
                paragraphs += self._row(block)
            elif block.tag == "w:altChunk":
                part = self._source.rels[block.get("r:id")].target_part
                paragraphs += self._context.imported(part)
            else:
                paragraphs.append(Paragraph.of(linear(block)))
        return paragraphs + self._finish()

    def _finish(self) -> list[Paragraph]:
        done, self._paragraph = self._paragraph, Paragraph()
        for field in self._fields:
            field.start = 0
        return [done, *done.boxes] if done.pieces or done.parts or done.boxes or done.label else []

    def _read_paragraph(self, element: Element) -> bool:
        """Return whether it ends here. One whose mark is deleted or hidden runs on into the next."""
        properties = child(element, "w:pPr")
        mark = child(properties, "w:rPr")
        self._style = self._context.styles.of_paragraph(properties)
        self._read_content(element, _PLAIN)
        if any(child(mark, tag) is not None for tag in _REMOVED):
            return False
        is_hidden = self._context.styles.look(mark, self._style).hidden
        if not self._paragraph.label and (not is_hidden or self._paragraph.text()):
            label = self._context.numbering.next_label(properties)
            if label in CHECK_MARKS:
                self._paragraph.pieces.insert(0, (f"{label} ", _PLAIN))
            else:
                self._paragraph.label = label
        return not is_hidden

    def _row(self, row: Element) -> list[Paragraph]:
        """Every column gets a cell, or a tick could change its column unnoticed."""
        if child(row, "w:trPr", "w:del") is not None:
            return []
        as_printed, whole = self._context.as_printed, Paragraph()
        elements = [e for e in _find(row, "w:tc") if child(e, "w:tcPr", "w:cellDel") is None]
        cells = [""] * _columns(row, "w:trPr", "w:gridBefore", default="0")
        has_text = False
        for cell in elements:
            words: list[str] = []
            for paragraph in self.read(cell):
                if not (has_text or whole.label):
                    whole.label, paragraph.label = paragraph.label, ""
                words += filter(None, (paragraph.label, paragraph.text(as_printed)))
                has_text = has_text or bool(words)
                whole.parts += paragraph.parts
                whole.pieces += [piece for piece in paragraph.pieces if piece[1].hidden]
            if _continues(cell, "w:vMerge") and not as_printed:
                words = ["[merged with above]"]
            elif _continues(cell, "w:hMerge") and not as_printed:
                words = ["[merged with left]"]
            cells.append(" ".join(words))
            if len(elements) > 1 and not as_printed:
                cells += ["[merged with left]"] * (_columns(cell, "w:tcPr", "w:gridSpan") - 1)
        if has_text:
            whole.pieces.append(((" " if as_printed else " | ").join(cells), _PLAIN))
        return [whole]

    def _read_content(self, parent: Element, look: RunLook) -> None:
        for element in _kept(parent):
            match element.tag:
                case "w:r":
                    own = self._context.styles.look(child(element, "w:rPr"), self._style)
                    self._read_content(element, own)
                case "w:t" | "w:instrText" if self._fields and not self._fields[-1].in_result:
                    self._fields[-1].code += element.text or ""
                case "w:t":
                    text = in_font(element.text or "", look.font)
                    self._add(text.upper() if look.capitals else text, look)
                case "w:sym":
                    self._add(in_font(_character(element), element.get("font", "")), look)
                case "symEx":
                    self._add(_character(element), look)
                case "m:oMath" | "m:oMathPara":
                    self._add(linear(element).strip(), look)
                case "w:footnoteReference" | "w:endnoteReference":
                    self._add(self._context.cite(element), RunLook(hidden=look.hidden))
                case "w:fldChar":
                    self._field_character(element, look)
                case "w:fldSimple":
                    start, code = len(self._paragraph.pieces), element.get("instr", "")
                    self._read_content(element, look)
                    self._end_field(WordField(start, child(element, "w:ffData"), code), look)
                case "w:hyperlink":
                    start = len(self._paragraph.pieces)
                    self._read_content(element, look)
                    link = self._source.rels.get(element.get("r:id"))
                    address = link.target_ref if link else ""
                    self._add_target(start, link_target(address, element.get("anchor", "")))
                case "w:sdt" if (box := child(element, "w:sdtPr", "checkbox")) is not None:
                    self._add(check_box(is_on(child(box, "checked"))), look)
                case "w:ruby":
                    self._read_ruby(element, look)
                case "w:drawing" | "w:pict" | "w:object" | "w:contentPart":
                    if not look.hidden:
                        self._read_drawing(element)
                case tag if tag in _SIGNS:
                    self._add(_SIGNS[tag], look)
                case _:
                    self._read_content(element, look)

    def _add(self, text: str, look: RunLook) -> None:
        """Add text, unless it is the result of a field within the code of another."""
        if all(field.in_result for field in self._fields):
            self._paragraph.pieces.append((text, look))

    def _add_target(self, start: int, target: str) -> None:
        """Follow a link's words, which start at this piece, with where it leads."""
        words = Paragraph(pieces=self._paragraph.pieces[start:]).text()
        spellings = [f"{scheme}{words}" for scheme in ("", "mailto:", "http://", "https://")]
        is_spelled_out = target.rstrip("/") in [spelling.rstrip("/") for spelling in spellings]
        if words and target and not (is_spelled_out or self._context.as_printed):
            self._add(f" ({target})", _PLAIN)

    def _field_character(self, element: Element, look: RunLook) -> None:
        kind = element.get("fldCharType")
        if kind == "begin":
            self._fields.append(WordField(len(self._paragraph.pieces), child(element, "w:ffData")))
        elif kind == "separate" and self._fields:
            self._fields[-1].in_result = True
        elif self._fields:
            self._end_field(self._fields.pop(), look)

    def _end_field(self, field: WordField, look: RunLook) -> None:
        # A stored page number is that of the last layout, and says nothing about the text.
        is_stale = field.is_page_number and not self._context.as_printed
        drawn = "[page number]" if is_stale else field.drawn()
        if drawn is not None:
            del self._paragraph.pieces[field.start :]
            self._add(drawn, look)
        self._add_target(field.start, field.target())

    def _read_ruby(self, ruby: Element, look: RunLook) -> None:
        """A phonetic guide follows its word, in brackets."""
        for tag, closing in (("w:rubyBase", " ("), ("w:rt", ")")):
            for part in _find(ruby, tag):
                self._read_content(part, look)
            self._add(closing, look)

    def _read_drawing(self, drawing: Element) -> None:
        texts, parts = read_drawing(drawing, self._source)
        self._paragraph.parts += parts
        self._paragraph.boxes += map(Paragraph.of, texts)
        for box in _find(drawing, "w:txbxContent"):
            self._paragraph.boxes += Story(self._source, self._context).read(box)


def _kept(parent: Element) -> Iterator[Element]:
    """Yield an element's content, with tracked changes accepted and one of each set of alternatives."""
    for element in parent:
        if element.tag == "AlternateContent":
            usable = (e for e in element if set(e.get("Requires", "").split()) <= _UNDERSTOOD)
            yield from _kept(next(usable, element[0] if len(element) else element))
        elif element.tag not in _REMOVED and element.tag not in _PROPERTIES:
            yield element


def _find(parent: Element, *tags: str) -> Iterator[Element]:
    """Yield the outermost elements that have one of these tags."""
    for element in _kept(parent):
        if element.tag in tags:
            yield element
        else:
            yield from _find(element, *tags)


def _character(symbol: Element) -> str:
    return chr(int(symbol.get("char", "FFFD"), 16))


def _columns(element: Element, *path: str, default: str = "1") -> int:
    """Word's tables have up to 63 columns."""
    return min(int(value(element, *path, default=default)), 63)


def _continues(cell: Element, merge: str) -> bool:
    element = child(cell, "w:tcPr", merge)
    return element is not None and element.get("val") != "restart"
