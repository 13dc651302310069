"""Word files from pieces of XML, for what python-docx cannot write."""

import io
import zipfile
from pathlib import Path

_OFFICE = "http://schemas.openxmlformats.org"
_PACKAGE = f"{_OFFICE}/package/2006"
_RELS_TYPE = "application/vnd.openxmlformats-package.relationships+xml"
_RELATIONS = f"{_OFFICE}/officeDocument/2006/relationships"
_NAMESPACES = {
    "w": f"{_OFFICE}/wordprocessingml/2006/main",
    "m": f"{_OFFICE}/officeDocument/2006/math",
    "a": f"{_OFFICE}/drawingml/2006/main",
    "c": f"{_OFFICE}/drawingml/2006/chart",
    "dgm": f"{_OFFICE}/drawingml/2006/diagram",
    "mc": f"{_OFFICE}/markup-compatibility/2006",
    "r": _RELATIONS,
    "v": "urn:schemas-microsoft-com:vml",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "w16se": "http://schemas.microsoft.com/office/word/2015/wordml/symex",
}
_ROOTS = {"header": "w:hdr", "footer": "w:ftr", "diagramData": "dgm:dataModel", "chart": "c:chart"}
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_TYPES = {"html": "text/html", "txt": "text/plain", "mht": "message/rfc822", "png": "image/png"}


def tag(name, content="", **attributes):
    """An element in the namespace `w`, unless its name has another."""
    prefix, _, local = name.rpartition(":")
    prefix = prefix or "w"
    listed = "".join(f' {prefix}:{key}="{value}"' for key, value in attributes.items())
    return f"<{prefix}:{local}{listed}>{content}</{prefix}:{local}>"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, properties=""):
    runs = "".join(piece if piece.startswith("<") else run(piece) for piece in content)
    return tag("p", tag("pPr", properties) + runs)


def field(code, result=None, form=""):
    """code: text, or XML that holds other fields."""
    begin, separate, end = (
        tag("r", tag("fldChar", form * (kind == "begin"), fldCharType=kind))
        for kind in ("begin", "separate", "end")
    )
    code = code if code.startswith("<") else tag("r", tag("instrText", code))
    return begin + code + ("" if result is None else separate + run(result)) + end


def table(*rows):
    """A cell is its text, or that and its properties."""

    def cell(text, properties=""):
        return tag("tc", tag("tcPr", properties) + paragraph(text))

    cells = ("".join(cell(*([c] if isinstance(c, str) else c)) for c in row) for row in rows)
    return tag("tbl", "".join(tag("tr", row) for row in cells))


def numbered(text, level=0, list_id=1):
    properties = tag("numPr", tag("ilvl", val=level) + tag("numId", val=list_id))
    return paragraph(*([text] if isinstance(text, str) else text), properties=properties)


def levels(*patterns, list_id=1):
    """The definition of a list, from each level's format, text and any other properties."""
    content = "".join(
        tag(
            "lvl",
            tag("start", val=1)
            + tag("numFmt", val=style)
            + "".join(rest)
            + tag("lvlText", val=text),
            ilvl=k,
        )
        for k, (style, text, *rest) in enumerate(patterns)
    )
    instance = tag("num", tag("abstractNumId", val=list_id), numId=list_id)
    return tag("abstractNum", content, abstractNumId=list_id) + instance


def word_file(body, **parts):
    """Return a file's bytes. A part's name is the id of its reference.

    That name is the part's kind, perhaps with "_" and a suffix. The suffix of bytes is their ending.
    """
    declared = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in _NAMESPACES.items())
    files = {"document.xml": f"<w:document {declared}><w:body>{body}</w:body></w:document>"}
    types, relations = {"document.xml": f"{_WORD_TYPE}.document.main+xml"}, ""
    for key, content in parts.items():
        kind, _, suffix = key.partition("_")
        target, mode = f"{key}.xml", "Internal"
        if kind == "hyperlink":
            target, mode = content, "External"
        elif isinstance(content, bytes):
            target = f"{key}.{suffix}"
            files[target], types[target] = content, _TYPES.get(suffix, "application/octet-stream")
        else:
            root = _ROOTS.get(kind, f"w:{kind}")
            files[target] = f"<{root} {declared}>{content}</{root}>"
            types[target] = f"{_WORD_TYPE}.{kind}+xml"
        relations += _relation(key, kind, target, mode)

    def listing(relations):
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{relations}</Relationships>'

    overrides = "".join(
        f'<Override PartName="/word/{n}" ContentType="{t}"/>' for n, t in types.items()
    )
    default = f'<Default Extension="rels" ContentType="{_RELS_TYPE}"/>'
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{_PACKAGE}/content-types">{default}{overrides}</Types>',
        )
        archive.writestr(
            "_rels/.rels", listing(_relation("d", "officeDocument", "word/document.xml"))
        )
        archive.writestr("word/_rels/document.xml.rels", listing(relations))
        for name, data in files.items():
            archive.writestr(f"word/{name}", data)
    return content.getvalue()


def _relation(key, kind, target, mode="Internal"):
    where = f'Target="{target}" TargetMode="{mode}"'
    return f'<Relationship Id="{key}" Type="{_RELATIONS}/{kind}" {where}/>'


def save(name, body, **parts):
    Path(name).write_bytes(word_file(body, **parts))
    return Path(name)
