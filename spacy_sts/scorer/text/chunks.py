"""Splitting a chunk, which is a stretch of text with no space, into atoms.

An atom is a word, a numeral, a code or a sign. Punctuation is dropped, unless it is part of one.
What depends on the neighbouring chunks is left to `values`.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..languages.rules import Rules
from .characters import normalise, with_marks_as_letters

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"  # each character is taken for a word
_LETTER = rf"[^\W\d_A-Za-z{_HAN}]"
_WORD = rf"[^\W\d_{_HAN}]+"
_CURRENCY = "[$€£¥₹]"
_END = r"(?![^\W_])"  # no letter or digit follows

# The first pattern that fits is used. Those that might scan far are bounded, so that the time grows
# with the length of a chunk and not with its square.
_PATTERNS = {
    "address": r"(?i:https?://|ftp://|www\.)[^\"<>]*[^\"<>.,;:!?')\]]"
    r"|[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+",
    "tag": r"</?[A-Za-z][^<>]{0,99}>",  # its angle brackets are no operators
    "face": r"(?<!\w)[:;=]'?-?(?:\)+|\(+)(?!\w)",
    "abbreviation": rf"(?<![\w/])(?i:w/o{_END}|w/(?![a-z]{_END})|b/c{_END}|n/a{_END}|no\.)",
    "initials": rf"(?:[A-Za-z]\.)+[A-Za-z]{_END}\.?",
    "option": r"(?<![\w\-.,;!?)\"])(?:--[a-z][\w-]*|-[A-Za-z]{1,2})(?![\w'])",
    "grade": r"(?:[A-Za-z]|(?i:aaa?|ab|bbb?|rh))(?:\+\+|[+#-])(?![\w+#$(-])",
    "date": rf"\d{{4}}(?P<mark>[-/.])\d\d?(?P=mark)\d\d?(?:T(?=\d)|{_END})"
    rf"|\d\d?(?P<other_mark>[-/.])\d\d?(?P=other_mark)\d{{4}}{_END}",
    "clock": r"\d\d?:[0-5]\d(?::[0-5]\d)?(?![\d:])",
    "sign": rf"(?<![\w\-)%'\"])(?:-(?={_CURRENCY}?\.?\d)|\+(?={_CURRENCY}?\d))",
    "currency": rf"{_CURRENCY}(?=-?\.?\d)",
    "exponent": r"\d{1,20}(?:\.\d{1,20})?[eE][-+]?\d{1,2}(?![\w-])",
    "numeral": r"(?:\d+|(?<![\w.)])(?=\.\d))(?:[.,]\d+)+",
    "code": r"(?=[A-Za-z-]{0,40}\d)[A-Za-z\d]+(?:-(?!\d+[.,:]\d)[A-Za-z\d]+)*(?:\.\d+)*"
    rf"(?!{_LETTER})",
    "digits": r"\d+",
    "suffix": rf"(?<=\d)M{_END}",  # millions, where "m" may be metres
    "word": rf"{_WORD}(?:'{_WORD})*|'s{_END}",
    "measure": r"(?<=\d)(?:''|['\"])(?![A-Za-wyz])",
    "operator": r"<=|>=|=<|!==?|<>|===?|=>|->|<-(?!\d)|&&|\|\||\+/-|(?<![\w.!?])!(?=[a-z(])"
    r"|(?<=[\w)])\*(?=[\w(-])|(?<=\d)\*|(?<![\w*])\*+(?=[\W_]*$)|/",
    "other": r"\S",
}
_ATOM = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_OPERATORS = {
    **{"<=": "≤", "=<": "≤", ">=": "≥", "!=": "≠", "!==": "≠", "<>": "≠", "===": "=="},
    **{"=>": "→", "->": "→", "<-": "←", "+/-": "±", "!": "¬", "×": "*", "÷": "/"},
}
_READ_AS_WORDS = frozenset("%#&")  # Unicode calls them punctuation
_NUMBER_AND_LETTERS = re.compile(r"(\d+)([A-Za-z]+)")
_DIMENSIONS = re.compile(r"\d+(?:[xX]\d+)+[A-Za-z]{0,2}")
_SHORTEST_WORD = 4  # in a code, fewer letters than this are part of the code


# Two atoms that only `values` reads.
PREFIX = "…"  # follows a currency sign that stands before its number
BOUNDARY = ","  # punctuation after a number, which the next word then cannot continue


class Atom(NamedTuple):
    text: str
    start: int
    end: int


class ChunkReader:
    """units: each abbreviation and name of a unit, with the name that it is read as."""

    def __init__(self, rules: Rules, units: Mapping[str, str]) -> None:
        self._rules, self._units = rules, units
        self.cased_units = frozenset(unit for unit in units if unit != unit.lower())
        self._month_names = {int(n): name for name, n in reversed(list(rules.months.items()))}
        self._not_codes = {*rules.months, *rules.prepositions, *rules.conjunction}
        self._letters = str.maketrans(dict(rules.letters))
        self._suffixes = {*units, *rules.magnitudes, "am", "pm"}
        mark, decimal = re.escape(rules.thousands_mark), re.escape(rules.decimal_mark)
        # Indian English groups digits by twos before the last three.
        self._grouped = re.compile(rf"[1-9]\d{{0,2}}({mark}\d{{2,3}})*{mark}\d{{3}}({decimal}\d+)?")

    def read(self, chunk: str) -> list[Atom]:
        """Return the atoms of a chunk, each with its place in it."""
        plain, origins = normalise(chunk, self._rules.folds_accents)
        atoms: list[Atom] = []
        for text, start, end in self._scan(plain):
            stop = origins[end] if end < len(origins) else len(chunk)
            text = text if text.isascii() else unicodedata.normalize("NFC", text)
            atoms.append(Atom(text, origins[start], max(stop, origins[end - 1] + 1)))
        if atoms and self._ends_number(atoms[-1].text) and plain[-1] in ",;.?!)":
            atoms.append(Atom(BOUNDARY, len(chunk) - 1, len(chunk)))
        return atoms

    def _ends_number(self, atom: str) -> bool:
        return atom[-1].isdigit() or atom in self._rules.numbers or atom in self._rules.magnitudes

    def _scan(self, plain: str) -> Iterator[Atom]:
        minus = None  # where a minus sign stands that waits for its numeral
        for match in _ATOM.finditer(with_marks_as_letters(plain)):
            kind, (start, end) = match.lastgroup, match.span()
            if kind == "sign":
                minus = start if match[0] == "-" else None
                continue
            for text, first, last in self._atoms(str(kind), plain[start:end]):
                if minus is not None and text[0].isdigit():
                    yield Atom(f"-{text}", minus, start + last)
                    minus = None
                else:
                    yield Atom(text, start + first, start + last)

    def _atoms(self, kind: str, text: str) -> list[Atom]:
        """Read one match of `_PATTERNS`. Places count from its start."""
        if kind == "tag":
            return [
                Atom(word, i + 1, j + 1) for word, i, j in self._scan(text[1:-1].replace("/", " "))
            ]
        if kind == "word":
            return self._word(text)
        if kind == "code":
            return self._code(text)
        if kind == "numeral":
            return self._numeral(text)
        if kind == "date":
            return self._date(text)
        read = self._simple(kind, text)
        return [Atom(word, 0, len(text)) for word in read.split()]

    def _simple(self, kind: str, text: str) -> str:
        """Return the words of a match that has no parts, with spaces between."""
        spellings = self._rules.spellings
        match kind:
            case "address":
                return _address(text)
            case "currency":
                return text + PREFIX
            case "face":
                return "🙂" if text.endswith(")") else "🙁"
            case "abbreviation":
                return spellings.get(text.lower()) or " ".join(re.findall(r"\w+", text.lower()))
            case "initials":
                letters = text.lower().replace(".", "")
                return spellings.get(".".join(letters) + ".", letters)
            case "measure":
                return text.replace("''", '"')
            case "grade" | "exponent":
                return text.lower()
            case "operator":
                return _OPERATORS.get(text, text)
            case "other" if text not in _READ_AS_WORDS and unicodedata.category(text)[0] in "PM":
                return ""
            case "other":
                return spellings.get(text) or _OPERATORS.get(text, text)
        return text

    def _word(self, text: str) -> list[Atom]:
        """Put a word in lower case, and spell out its contractions."""
        word = text if text.isascii() else unicodedata.normalize("NFC", text)
        if word in self.cased_units:
            return [Atom(word, 0, len(text))]
        word, rules = word.lower().translate(self._letters), self._rules
        if word in rules.spellings:
            *firsts, last = rules.spellings[word].split()
            # The last word gets the last letters, as in spaCy's tokens: "can't" is "ca" and "n't".
            cut = word.rfind("n", 1) if last == "not" else len(firsts[0]) if firsts else 0
            cut = cut if 0 < cut < len(text) else 0
            return [*(Atom(w, 0, cut or len(text)) for w in firsts), Atom(last, cut, len(text))]
        if "'" not in word:
            return [Atom(word, 0, len(text))]
        for ending, meaning in rules.endings.items():
            if word.endswith(ending) and word.count("'") < 4:
                cut = len(text) - len(ending)
                return [*(self._word(text[:cut]) if cut else []), Atom(meaning, cut, len(text))]
        parts = [
            Atom(
                unicodedata.normalize("NFC", part[0]).lower().translate(self._letters), *part.span()
            )
            for part in re.finditer("[^']+", text)
        ]
        elided = [part._replace(text=rules.elisions.get(part.text, part.text)) for part in parts]
        return [*elided[:-1], parts[-1]]

    def _numeral(self, text: str) -> list[Atom]:
        """Read digits with points or commas: one number, or several as in 10.0.0.1 and 1,2,3."""
        rules = self._rules
        if self._grouped.fullmatch(text):
            number = text.replace(rules.thousands_mark, "").replace(rules.decimal_mark, ".")
            return [Atom(number, 0, len(text))]
        marks = re.findall("[.,]", text)
        if marks in (["."], [rules.decimal_mark]):
            whole, fraction = text.split(marks[0])
            return [Atom(f"{whole or 0}.{fraction}", 0, len(text))]
        is_list = (
            "," in marks and rules.decimal_mark == "." and text.count(".") <= text.count(",") + 1
        )
        parts = re.finditer(r"\d+(?:\.\d+)?" if is_list else r"\d+", text)
        return [Atom(part[0], *part.span()) for part in parts]

    def _date(self, text: str) -> list[Atom]:
        """Read a date in digits as month, day and year, if their order is beyond doubt."""
        first, second, third = parts = [Atom(m[0], *m.span()) for m in re.finditer(r"\d+", text)]
        if len(first.text) == 4:
            year, month, day = parts
        elif int(first.text) > 12 or (self._rules.day_first and int(second.text) <= 12):
            day, month, year = parts
        elif int(second.text) > 12 or int(first.text) == int(second.text):
            month, day, year = parts
        else:
            return [first, second, third]
        name = self._month_names.get(int(month.text))
        if name is None or not 1 <= int(day.text) <= 31:
            return parts
        return [month._replace(text=name), day, year]

    def _code(self, text: str) -> list[Atom]:
        """Read letters and digits, perhaps with hyphens: a code, or numbers with their units."""
        parts = [Atom(match[0], *match.span()) for match in re.finditer("[^-]+", text)]
        split = [self._number_and_unit(part) for part in parts]
        # Letters before a number make a code, as in AB-1234. In "10-year-old" they come after it.
        is_code = None in split or any(
            a.text.isalpha() and a.text.lower() not in self._not_codes and b.text[0].isdigit()
            for a, b in itertools.pairwise(parts)
        )
        if not is_code:
            return [atom for atoms in split for atom in atoms or ()]
        words: list[Atom] = []
        while parts[-1].text.isalpha() and len(parts[-1].text) >= _SHORTEST_WORD:
            words.insert(0, parts.pop())
        code = Atom("".join(part.text for part in parts), 0, parts[-1].end)
        return [atom._replace(text=atom.text.lower()) for atom in (code, *words)]

    def _number_and_unit(self, part: Atom) -> list[Atom] | None:
        """Read a number, a word, or a number with a short suffix. None for anything else."""
        text, start, end = part
        if text.isalpha():
            return [Atom(word, start + i, start + j) for word, i, j in self._word(text)]
        if text.isdigit():
            return [part]
        if _DIMENSIONS.fullmatch(text) and not text.startswith("0"):
            runs = re.finditer(r"\d+|[xX](?=\d)|[A-Za-z]+", text)
            return [Atom(run[0].lower(), start + run.start(), start + run.end()) for run in runs]
        if match := re.fullmatch(r"(\d+)((?:\.\d+)+)", text):
            return [Atom(t, start + i, start + j) for t, i, j in self._numeral(text)]
        if not (match := _NUMBER_AND_LETTERS.fullmatch(text)):
            return None
        digits, suffix = match.groups()
        if suffix.lower() in self._rules.ordinal_endings:
            return [part._replace(text=text.lower())]
        if suffix in self.cased_units or suffix == "M":
            unit = suffix
        elif len(suffix) == 1 or len(suffix) >= _SHORTEST_WORD or suffix.lower() in self._suffixes:
            unit = suffix.lower()
        else:
            return None
        return [Atom(digits, start, start + len(digits)), Atom(unit, start + len(digits), end)]


def _address(text: str) -> str:
    """Return a web or mail address in one spelling. Only the path of a URL has letter case."""
    address = re.sub(r"(?i)^(?:\w+://)?(?:www\.)?", "", text).rstrip("/")
    host, slash, path = address.partition("/")
    return host.lower() + slash + path
