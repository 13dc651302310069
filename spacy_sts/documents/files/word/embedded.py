"""What a Word file embeds: drawings, SmartArt, charts, and web pages or text."""

import email
import email.policy
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ....errors import import_extra
from ..document import OBJECTS, PICTURES, Part, fingerprint
from ..notation import raised
from .package import Source, parse, plain_text

# The attributes that say what a drawing shows, by their tags: its outline, crop and direction.
_SHAPE = {
    "a:prstGeom": ("prst",),
    "a:pt": ("x", "y"),
    "a:srcRect": ("l", "t", "r", "b"),
    "a:xfrm": ("rot", "flipH", "flipV"),
    "a:srgbClr": ("val",),
    **dict.fromkeys(("shape", "rect", "roundrect", "oval", "line"), ("path", "fillcolor")),
}
_HTML_BLOCKS = "p div br li tr h1 h2 h3 h4 h5 h6 dt dd pre blockquote caption".split()


def read_drawing(drawing: Element, source: Source) -> tuple[list[str], list[Part]]:
    """Return the text of a drawing outside its text boxes, and what else it shows."""
    texts: list[str] = []
    shown: list[str] = []
    parts: list[Part] = []
    for element in _outside_text_boxes(drawing):
        if element.tag == "textpath":  # a watermark, or WordArt
            texts.append(element.get("string", ""))
        elif element.tag == "a:p":
            texts += plain_text(element, "a:p", "a:t")
        elif element.tag == "relIds":
            diagram = parse(source.rels[element.get("r:dm")].target_part)
            texts += plain_text(diagram, "a:p", "a:t")
            shown.append(_connections(diagram))
        elif element.tag == "chart":
            chart = parse(source.rels[element.get("r:id")].target_part)
            texts += _chart_text(chart)
            shown += [e.tag for e in chart.iter() if e.tag.endswith("Chart")]
        else:
            shown += filter(None, (element.get(name) for name in _SHAPE.get(element.tag, ())))
            shown += [_target(source, key) for name, key in element.items() if name[:2] == "r:"]
        if description := element.get("descr") or element.get("alt"):
            parts.append(Part("descriptions of pictures", description))
    if shown:
        kind = OBJECTS if drawing.tag == "w:object" else PICTURES
        parts.append(Part(kind, fingerprint(repr(shown).encode())))
    return texts, parts


def _outside_text_boxes(element: Element) -> Iterator[Element]:
    yield element
    for part in element:
        if part.tag != "w:txbxContent":
            yield from _outside_text_boxes(part)


def _target(source: Source, key: str) -> str:
    """Return a fingerprint of what a reference leads to, or the address if that is not in the file."""
    relation = source.rels.get(key)
    if relation is None:
        return ""
    return relation.target_ref if relation.is_external else fingerprint(relation.target_part.blob)


def _connections(diagram: Element) -> str:
    """Describe which points of a diagram lead to which, without their random ids."""
    places = {point.get("modelId"): k for k, point in enumerate(diagram.iter("pt"))}
    ends = [
        (places.get(link.get("srcId")), places.get(link.get("destId")), link.get("srcOrd"))
        for link in diagram.iter("cxn")
        if link.get("type", "parOf") == "parOf"
    ]
    return repr(ends)


def _chart_text(chart: Element) -> list[str]:
    """Return a chart's titles, and the name, categories and values of each series as a row."""
    series = [*chart.iter("ser"), *chart.iter("lvl")]
    values = ([e.text for e in row.iter() if e.tag in ("v", "pt") and e.text] for row in series)
    rows = [" | ".join(filter(str.strip, row)) for row in values]
    return plain_text(chart, "a:p", "a:t") + rows


def read_chunk(content: bytes, content_type: str, ending: str) -> list[str] | None:
    """Return the paragraphs of an imported web page or text (17.17.2), or None for another kind."""
    if content_type in ("message/rfc822", "multipart/related") or ending == "mht":
        body = email.message_from_bytes(content, policy=email.policy.default).get_body()
        return None if body is None else _html_paragraphs(body.get_content())
    try:
        text = content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    if "html" in content_type or "htm" in ending:
        return _html_paragraphs(text)
    return text.splitlines() if content_type == "text/plain" else None


def _html_paragraphs(page: str) -> list[str]:
    html = import_extra("lxml.html", "docx")
    parser = html.HTMLParser(encoding="utf-8")
    root = html.document_fromstring(f"{page}<p></p>".encode(), parser)
    for element in list(root.iter("head", "script", "style")):
        element.drop_tree()
    for element in root.iter("td", "th"):
        element.tail = " | " if element.getnext() is not None else ""
    for element in root.iter("sup"):
        element.text = raised(element.text or "")
    for element in root.iterfind(".//a[@href]"):
        element.tail = f" ({element.get('href')}){element.tail or ''}"
    for element in root.iter(*_HTML_BLOCKS):
        element.text, element.tail = f"\u2029{element.text or ''}", f"\u2029{element.tail or ''}"
    return root.text_content().split("\u2029")
