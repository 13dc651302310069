"""Fields (17.16): what a reader sees of one, beside the result that Word has stored."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from ..notation import in_font
from .package import child, children, is_on, value

_ARGUMENT = re.compile(r'"([^"]*)"|(\S+)')
_PAGE_NUMBERS = ("PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF")


@dataclass
class WordField:
    start: int  # where its result starts, among the pieces of the paragraph
    form: Element | None = None  # the state of a check box or a drop-down list
    code: str = ""
    in_result: bool = False

    @property
    def arguments(self) -> list[str]:
        """Return the field's name in capitals, and then its arguments and switches."""
        name, *rest = [quoted or bare for quoted, bare in _ARGUMENT.findall(self.code)] or [""]
        return [name.upper(), *rest]

    def switch(self, name: str) -> str:
        arguments = [*self.arguments, ""]
        return arguments[arguments.index(name) + 1] if name in arguments else ""

    @property
    def is_page_number(self) -> bool:
        return self.arguments[0] in _PAGE_NUMBERS

    def target(self) -> str:
        """Return where the field leads, if it is a link."""
        name, address, *_ = [*self.arguments, ""]
        if name != "HYPERLINK":
            return ""
        return link_target("" if address.startswith("\\") else address, self.switch("\\l"))

    def drawn(self) -> str | None:
        """Return what Word draws for a field that stores no result, or None for any other."""
        if (box := child(self.form, "w:checkBox")) is not None:
            state = children(box, "w:checked") or children(box, "w:default")
            return check_box(any(map(is_on, state)))
        if (menu := child(self.form, "w:ddList")) is not None:
            chosen = int(value(menu, "w:result") or value(menu, "w:default") or 0)
            return "".join(map(value, children(menu, "w:listEntry")[chosen : chosen + 1]))
        match self.arguments:
            case ["SYMBOL", number, *_] if re.fullmatch(r"\d{1,5}|0x[\dA-Fa-f]{1,4}", number):
                code = int(number, 16 if "x" in number else 10)
                return in_font(chr(code), self.switch("\\f"))
            case ["MACROBUTTON" | "GOTOBUTTON", _, *words] | ["EQ", *words]:
                return " ".join(words)
        return None


def check_box(is_checked: bool) -> str:
    return "☒" if is_checked else "☐"


def link_target(address: str, bookmark: str) -> str:
    """Word makes up the bookmarks that start with "_", and renames them as it likes."""
    is_made_up = not address and bookmark.startswith("_")
    return f"{address}#{bookmark}" if bookmark and not is_made_up else address
