"""What a run of text looks like, by its own properties and those of its styles (17.7)."""

from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .package import child, children, is_on, value

# A style turns each of these over, and only direct formatting sets it outright (17.7.3).
_TOGGLES = ("w:vanish", "w:strike", "w:caps", "w:b", "w:i")
_EMPHASES = ("w:u", "w:color", "w:highlight")
_NO_EMPHASIS = ("", "none", "auto", "000000")


class RunLook(NamedTuple):
    hidden: bool = False
    struck: bool = False
    capitals: bool = False
    position: str = "baseline"  # or "superscript" or "subscript"
    font: str = ""
    emphasis: tuple[str, ...] = ()  # such as bold, which changes no word


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId"): style for style in children(root, "w:style")}
        self._defaults = _by_tag(child(root, "w:docDefaults", "w:rPrDefault", "w:rPr"))
        self._default_style = next(
            (
                name or ""
                for name, style in self._styles.items()
                if style.get("type") == "paragraph" and style.get("default") in ("1", "true", "on")
            ),
            "",
        )
        self._inherited = cache(self._inherit)

    def of_paragraph(self, properties: Element | None) -> str:
        return value(properties, "w:pStyle", default=self._default_style)

    def lineage(self, name: str) -> list[Element]:
        """Return a style, the one that it is based on, and so on."""
        found: list[Element] = []
        while (style := self._styles.get(name)) is not None and style not in found:
            found.append(style)
            name = value(style, "w:basedOn")
        return found

    def look(self, properties: Element | None, paragraph_style: str) -> RunLook:
        """Return the look of a run, or of a paragraph's mark, that has these properties."""
        direct = _by_tag(properties)
        styled = self._inherited(paragraph_style), self._inherited(value(properties, "w:rStyle"))
        merged = self._defaults | styled[0] | styled[1] | direct

        def toggle(tag: str) -> bool:
            if tag in direct:
                return is_on(direct[tag])
            by_styles = is_on(styled[0].get(tag)) != is_on(styled[1].get(tag))
            return by_styles or is_on(self._defaults.get(tag))

        on = set(filter(toggle, merged.keys() & _TOGGLES))
        emphases = [value(merged.get(tag)) for tag in _EMPHASES]
        return RunLook(
            hidden="w:vanish" in on,
            struck="w:strike" in on or is_on(merged.get("w:dstrike")),
            capitals="w:caps" in on,
            position=_position(merged),
            font=merged["w:rFonts"].get("ascii", "") if "w:rFonts" in merged else "",
            emphasis=(
                *sorted(on & {"w:b", "w:i"}),
                *(e for e in emphases if e not in _NO_EMPHASIS),
            ),
        )

    def _inherit(self, name: str) -> dict[str, Element]:
        merged: dict[str, Element] = {}
        for style in reversed(self.lineage(name)):
            merged |= _by_tag(child(style, "w:rPr"))
        return merged


def _by_tag(properties: Element | None) -> dict[str, Element]:
    return {} if properties is None else {element.tag: element for element in properties}


def _position(properties: dict[str, Element]) -> str:
    """A run may also be raised by a number of half-points. Under three points, that is kerning."""
    shift = value(properties.get("w:position"))
    if shift.lstrip("-").isdigit() and abs(int(shift)) >= 6:
        return "superscript" if int(shift) > 0 else "subscript"
    return value(properties.get("w:vertAlign"), default="baseline")
