"""Office Math (22.1) on one line, as in (a+b)/2 and x²."""

from xml.etree.ElementTree import Element

from ..notation import grouped, lowered, raised
from .package import child, children, is_on, value

# An accent gets a name, since English text is read without its accents.
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar", "\u0307": "dot"}
_ACCENTS |= {"\u0308": "ddot", "\u0301": "acute", "\u0300": "grave", "\u20d7": "vec"}
# So do the signs that are mere punctuation in a sentence.
_NAMED_SIGNS = str.maketrans({"!": " factorial ", "′": " prime ", "'": " prime "})
_REMOVED = ("w:del", "w:moveFrom")


def linear(element: Element) -> str:
    """Return an equation, or a part of one, as text."""
    properties = child(element, f"{element.tag}Pr")

    def each(tag: str, within: Element = element) -> list[str]:
        return [linear(part).strip() for part in children(within, tag)]

    def part(tag: str) -> str:
        return "".join(each(tag))

    def indices(below: str = "m:sub", above: str = "m:sup") -> str:
        upper = part(above)
        # In an equation, a raised "e" or "a" is an exponent and no ordinal's ending.
        return lowered(part(below)) + (f"^{grouped(upper)}" if upper.isalpha() else raised(upper))

    def base() -> str:
        text = part("m:e")
        return text if text.isalnum() or text.startswith("(") else grouped(text)

    match element.tag:
        case "m:t" | "w:t":
            return (element.text or "").translate(_NAMED_SIGNS)
        case "m:f":
            bar = " over " if value(properties, "m:type") == "noBar" else "/"
            # The spaces keep 1½ from becoming 11/2.
            return f" {grouped(part('m:num'))}{bar}{grouped(part('m:den'))} "
        case "m:sSup" | "m:sSub" | "m:sSubSup":
            return f"{base()}{indices()} "
        case "m:sPre":
            return f" {indices()}{base()}"
        case "m:limLow":
            return f"{base()}{indices(below='m:lim')} "
        case "m:limUpp":
            return f"{base()}{indices(above='m:lim')} "
        case "m:rad":
            return f" {raised(part('m:deg'))}√{grouped(part('m:e'))} "
        case "m:nary":
            return f" {value(properties, 'm:chr', default='∫')}{indices()} {grouped(part('m:e'))} "
        case "m:func":
            return f" {part('m:fName')} {base()} "
        case "m:d":
            inside = value(properties, "m:sepChr", default="|").join(each("m:e"))
            opening = value(properties, "m:begChr", default="(")
            return opening + inside + value(properties, "m:endChr", default=")")
        case "m:acc":
            accent = value(properties, "m:chr", default="\u0302")
            return f" {_ACCENTS.get(accent, f'accent {accent}')}({part('m:e')})"
        case "m:bar":
            line = "overline" if value(properties, "m:pos") == "top" else "underline"
            return f" {line}({part('m:e')})"
        case "m:groupChr":
            return value(properties, "m:chr", default="⏟") + grouped(part("m:e"))
        case "m:m":
            rows = (" & ".join(each("m:e", row)) for row in children(element, "m:mr"))
            return f"[{' | '.join(rows)}]"
        case "m:eqArr":
            return " | ".join(each("m:e"))
        case "m:oMathPara":
            return " | ".join(each("m:oMath"))
        case "m:phant" if child(properties, "m:show") is not None:
            return part("m:e") if is_on(child(properties, "m:show")) else ""
    return "".join(linear(part) for part in element if part.tag not in _REMOVED)
