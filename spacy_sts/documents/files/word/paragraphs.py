"""A paragraph of a Word file, as it is put together from runs."""

from dataclasses import dataclass, field
from itertools import groupby

from ..document import Part
from ..notation import lowered, raised, tidy
from .styles import RunLook

_SPELLINGS = {"superscript": raised, "subscript": lowered}


@dataclass
class Paragraph:
    label: str = ""  # its automatic number or bullet
    pieces: list[tuple[str, RunLook]] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    boxes: list["Paragraph"] = field(default_factory=list)  # the text of its drawings

    @classmethod
    def of(cls, text: str) -> "Paragraph":
        return cls(pieces=[(text, RunLook())])

    def text(self, as_printed: bool = False) -> str:
        """Return what a reader sees. A PDF does not say which words are struck out."""
        stretches = []
        for struck, pieces in groupby(
            self._visible(), lambda piece: piece[1].struck and not as_printed
        ):
            words = "".join(
                _SPELLINGS.get(position, str)("".join(text for text, _ in run))
                for position, run in groupby(pieces, lambda piece: piece[1].position)
            )
            if struck and words.strip():
                words = words.replace(words.strip(), f"[struck out: {words.strip()}]")
            stretches.append(words)
        return tidy("".join(stretches))

    def _visible(self) -> list[tuple[str, RunLook]]:
        return [piece for piece in self.pieces if not piece[1].hidden]

    def hidden_text(self) -> str:
        return tidy("".join(text for text, look in self.pieces if look.hidden))

    def emphasis(self) -> str:
        """Describe which words are bold, coloured and so on, however they were cut into runs."""
        letters = [("".join(text.split()), look.emphasis) for text, look in self._visible()]
        runs = groupby((piece for piece in letters if piece[0]), lambda piece: piece[1])
        return repr([(emphasis, "".join(text for text, _ in run)) for emphasis, run in runs])
