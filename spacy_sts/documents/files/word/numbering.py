"""Word's automatic numbers and bullets (17.9)."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from ..notation import CHECK_MARKS, in_font
from .package import child, children, is_on, value
from .styles import Styles

_LEVELS = 9
_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LARGEST_SPELLED = 4000


class Numbering:
    """Counts a document's paragraphs, which it must be shown in their order."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {num.get("numId"): num for num in children(root, "w:num")}
        self._definitions = {e.get("abstractNumId"): e for e in children(root, "w:abstractNum")}
        # Lists of one definition count on from each other, unless one overrides the start.
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def next_label(self, properties: Element | None) -> str:
        """Count a paragraph that has these properties, and return its number or bullet."""
        styles = self._styles.lineage(self._styles.of_paragraph(properties))
        sources = [child(properties, "w:numPr"), *(child(s, "w:pPr", "w:numPr") for s in styles)]
        instance = self._lists.get(_first(sources, "w:numId"))
        definition = self._definition(instance)
        if instance is None or definition is None:
            return ""
        levels = {int(level.get("ilvl", 0)): level for level in children(definition, "w:lvl")}
        starts = {}
        for override in children(instance, "w:lvlOverride"):
            depth = int(override.get("ilvl", 0))
            if (level := child(override, "w:lvl")) is not None:
                levels[depth] = level
            if start := value(override, "w:startOverride"):
                starts[depth] = int(start)
        of_style = _depth(styles, levels) or _first(sources, "w:ilvl")
        depth = int(value(sources[0], "w:ilvl") or of_style or 0)
        if depth not in levels:
            return ""

        counts = self._counts[definition]
        if depth in starts and (instance, depth) not in self._begun:
            counts.pop(depth, None)
        self._begun.add((instance, depth))
        for k in range(depth + 1):
            first = starts.get(k, int(value(levels.get(k), "w:start", default="0")))
            counts[k] = counts[k] + (k == depth) if k in counts else first
        for k in range(depth + 1, _LEVELS):
            if depth < int(value(levels.get(k), "w:lvlRestart", default=str(k))):
                counts.pop(k, None)
        return _label(levels, depth, counts)

    def _definition(self, instance: Element | None) -> Element | None:
        """A definition may only point to a list style, whose own list has the levels."""
        definition = self._definitions.get(value(instance, "w:abstractNumId"))
        for style in self._styles.lineage(value(definition, "w:numStyleLink"))[:1]:
            linked = self._lists.get(value(style, "w:pPr", "w:numPr", "w:numId"))
            return self._definitions.get(value(linked, "w:abstractNumId"))
        return definition


def _first(sources: list[Element | None], tag: str) -> str:
    return next(filter(None, (value(source, tag) for source in sources)), "")


def _depth(styles: list[Element], levels: dict[int, Element]) -> str:
    """Return the level that names one of a paragraph's styles as its own, if any does."""
    depths = {value(level, "w:pStyle"): str(depth) for depth, level in levels.items()}
    return next((depths[name] for s in styles if (name := s.get("styleId")) in depths), "")


def _label(levels: dict[int, Element], depth: int, counts: dict[int, int]) -> str:
    level = levels[depth]
    pattern = value(level, "w:lvlText")
    if value(level, "w:numFmt") == "bullet":
        fonts = child(level, "w:rPr", "w:rFonts")
        sign = in_font(pattern, "" if fonts is None else fonts.get("ascii", ""))
        return sign if sign in CHECK_MARKS or not sign.strip() else "•"

    def number(match: re.Match) -> str:
        k = int(match[1]) - 1
        style = value(levels.get(k), "w:numFmt")
        is_legal = is_on(child(level, "w:isLgl")) and style != "decimalZero"
        return _spelled(counts.get(k, 0), "decimal" if is_legal else style)

    return " ".join(re.sub(r"%([1-9])", number, pattern).split())


def _spelled(number: int, style: str) -> str:
    """Write a number in one of the formats of 17.18.59. Those of other scripts get digits."""
    match style:
        case "none":
            return ""
        case "decimalZero":
            return f"{number:02}"
        case "upperLetter" | "upperRoman":
            return _spelled(number, style.replace("upper", "lower")).upper()
        case "lowerLetter" if 0 < number < _LARGEST_SPELLED:
            rounds, letter = divmod(number - 1, 26)
            return chr(ord("a") + letter) * (rounds + 1)
        case "lowerRoman" if 0 < number < _LARGEST_SPELLED:
            numeral = ""
            for letters, worth in _NUMERALS.items():
                times, number = divmod(number, worth)
                numeral += letters * times
            return numeral
    return str(number)
