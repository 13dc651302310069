"""The parts of a Word file, as XML with short names."""

import io
import re
import zipfile
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from ....errors import import_extra

# A Word file spends many bytes of XML on each character, and more on pictures.
MAX_XML_BYTES, MAX_BYTES = 200_000_000, 2_000_000_000
# The Strict form of each namespace lacks the year.
_PREFIXES = {
    "w:": re.compile(r".*/wordprocessingml/(2006/)?main"),
    "a:": re.compile(r".*/drawingml/(2006/)?main"),
    "m:": re.compile(r".*/officeDocument/(2006/)?math"),
    "r:": re.compile(r".*/officeDocument/(2006/)?relationships"),
}

Source = Any  # a part of python-docx's package


class TooLarge(Exception):
    """The file unpacks to more than the limits."""


def main_part(content: bytes) -> Source:
    """Open a Word file, and return the part that holds its body."""
    package = import_extra("docx.package", "docx")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        sizes = {file.filename: file.file_size for file in archive.infolist()}
    xml_bytes = sum(size for name, size in sizes.items() if name.endswith(".xml"))
    if xml_bytes > MAX_XML_BYTES or sum(sizes.values()) > MAX_BYTES:
        raise TooLarge
    (main,) = related(package.Package.open(io.BytesIO(content)), "officeDocument").values()
    return main


def related(source: Source, kind: str) -> dict[str, Source]:
    """Return the parts of one kind that a part refers to, by the ids of the references."""
    return {
        key: relation.target_part
        for key, relation in source.rels.items()
        if relation.reltype.endswith(f"/{kind}") and not relation.is_external
    }


def related_xml(source: Source, kind: str) -> Element:
    """Return the XML of the one part of a kind, which is empty if there is none."""
    parts = list(related(source, kind).values())
    return parse(parts[0]) if parts else Element(kind)


def parse(source: Source) -> Element:
    """Return a part's XML, with tags such as "w:p" and attributes such as "val" and "r:id"."""
    root = fromstring(source.blob)
    for element in root.iter():
        element.tag = _short(element.tag)
        if element.attrib:
            element.attrib = {_attribute(name): value for name, value in element.items()}
    return root


@lru_cache(maxsize=4096)
def _short(name: str) -> str:
    namespace, _, local = name.rpartition("}")
    return next((p for p, pattern in _PREFIXES.items() if pattern.fullmatch(namespace)), "") + local


def _attribute(name: str) -> str:
    return _short(name).removeprefix("w:").removeprefix("m:")


def child(element: Element | None, *tags: str) -> Element | None:
    """Follow a path of tags down from an element."""
    for tag in tags:
        element = None if element is None else next((e for e in element if e.tag == tag), None)
    return element


def children(element: Element | None, tag: str) -> list[Element]:
    return [] if element is None else [e for e in element if e.tag == tag]


def value(element: Element | None, *tags: str, default: str = "") -> str:
    """Return the `val` at the end of a path."""
    found = child(element, *tags)
    return default if found is None else found.get("val", default)


def is_on(element: Element | None) -> bool:
    """Whether a switch is there and not turned off (17.17.4)."""
    return element is not None and element.get("val") not in ("0", "false", "off")


def plain_text(element: Element, paragraph: str = "w:p", text: str = "w:t") -> list[str]:
    """Return the bare text of each paragraph under an element."""
    return ["".join(t.text or "" for t in p.iter(text)) for p in element.iter(paragraph)]
