"""How plain text spells what a page shows by font or position: symbols, indices and notes."""

import re

# Adobe's Symbol encoding, from 0x20 and from 0xA0.
_SYMBOL = {
    **dict(
        enumerate(
            " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
            "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
            0x20,
        )
    ),
    **dict(
        enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA0)
    ),
}
# The dingbats that people use as answers, arrows and bullets.
_DINGBATS = {
    "wingdings": {
        **dict.fromkeys((0x6F, 0x70, 0x71, 0x72, 0xA8), "☐"),
        **{0xFB: "✗", 0xFC: "✓", 0x78: "☒", 0xFD: "☒", 0xFE: "☑", 0x4A: "☺", 0x4C: "☹"},
        **{0xDF: "←", 0xE0: "→", 0xE7: "←", 0xE8: "→", 0x9F: "•", 0xA7: "▪"},
    },
    "wingdings 2": {0x4F: "✗", 0x50: "✓", 0x52: "☑", 0x53: "☒", 0x54: "☒", 0xA3: "☐"},
    "wingdings 3": {},
    "webdings": {0x61: "✓", 0x63: "☐", 0x72: "✗"},
}
_SYMBOL_FONTS = {"symbol": _SYMBOL, **_DINGBATS}
# The characters of such fonts may be stored from here on, in Unicode's private use area.
_PRIVATE = 0xF000
CHECK_MARKS = frozenset("☐☑☒✓✔✗✘")

_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
# Word raises the endings of ordinals as one types, and a raised mark is still that mark.
_RAISED_FOR_STYLE = re.compile(r"st|nd|rd|th|[eè]re?|e|[eè]me|re|[oaºª]s?|TM|[™®©℠*†‡°,.\s]*")
_ANCHOR_WORDS = 4
_ANCHORS_AFTER_PUNCTUATION = re.compile(r"([.,;:!?][\"”’')]*)((?: \[note: [^\]]*\])+)")


def in_font(text: str, font: str) -> str:
    """Return what characters look like in a font. In Symbol, "mg" is "μg"."""
    signs = _SYMBOL_FONTS.get(font.lower())
    if signs is None:
        return text

    def sign(character: str) -> str:
        code = ord(character) % _PRIVATE
        if character.isspace() or code > 0xFF:
            return character
        # Its number at least shows when the sign has changed.
        return signs.get(code, f"[{font} {code}]")

    return "".join(map(sign, text))


def raised(text: str) -> str:
    """Spell a superscript, so that 10⁶ is not 106."""
    core = text.strip()
    if _RAISED_FOR_STYLE.fullmatch(core):
        return text
    is_number = all(ord(character) in _SUPERSCRIPTS for character in core)
    return text.replace(core, core.translate(_SUPERSCRIPTS) if is_number else f"^{grouped(core)}")


def lowered(text: str) -> str:
    """Spell a subscript, as in CO_2."""
    core = text.strip()
    return text.replace(core, f"_{grouped(core)}") if core else text


def grouped(term: str) -> str:
    """Put brackets around anything longer than one number or letter."""
    return term if len(term) == 1 or term.isdigit() else f"({term})"


def anchor(note: str) -> str:
    """Spell the mark that cites a note. It quotes the note, whose number may change."""
    opening = re.findall(r"[^\W_]+", note)[:_ANCHOR_WORDS]
    return f" [note: {' '.join(opening)}]"


def note_label(number: int) -> str:
    return f"Note {number}:"


def tidy(paragraph: str) -> str:
    """Return a paragraph with single spaces, and each anchor inside the sentence that it follows."""
    return _ANCHORS_AFTER_PUNCTUATION.sub(r"\2\1", re.sub(r"[^\S\f]+", " ", paragraph)).strip(" ")
