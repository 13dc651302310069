"""Splitting a chunk, which is mostly a stretch of text with no space, into atoms.

An atom is a word, a numeral, a code or a sign. Punctuation is dropped, unless it is part of one.
What depends on the neighbouring chunks is left to `values`.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..languages.measures import CURRENCIES, WORDLIKE
from ..languages.notation import Notation
from ..languages.rules import Rules
from .atoms import BOUNDARY, CLOSE, DOUBT, MINUS, OPEN, PREFIX, Atom
from .characters import normalise, with_marks_as_letters
from .numerals import date_atoms, numeral_atoms

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"  # each character is taken for a word
_LETTER = rf"[^\W\d_A-Za-z{_HAN}]"
_WORD = rf"[^\W\d_{_HAN}]+"
_CURRENCY = "[$£¥฿\u20a0-\u20bf]"
_CODES = "|".join(code if code in WORDLIKE else f"(?i:{code})" for _, code, *_ in CURRENCIES)
_TAG = r"</?[^\W\d_](?:[^\s<>]| (?!>)){0,99}>"  # or a placeholder: its brackets are no operators
_END = r"(?![^\W_])"  # no letter or digit follows

# The first pattern that fits is used. Those that might scan far are bounded, so that the time grows
# with the length of a chunk and not with its square.
_PATTERNS = {
    "address": r"(?i:https?://|ftp://|www\.)[^\"<>]*[^\"<>.,;:!?')\]]"
    r"|[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+",
    "tag": _TAG,
    "box": r"(?<![\w\])])\[[ xX✓]\](?!\w)",
    "face": r"(?<!\w)[:;=]'?-?(?:\)+|\(+)(?!\w)",
    "abbreviation": rf"(?<![\w/])(?i:w/o{_END}|w/(?![a-z]{_END})|b/c{_END}|n/a{_END}|no\.)",
    "initials": rf"(?:[A-Za-z]\.)+[A-Za-z]{_END}\.?",
    "minus": rf"(?<![\w\-)%'\"])-(?=[A-Z]{{0,3}}{_CURRENCY}|(?:{_CODES})(?![A-Za-z]))",
    "currency": rf"(?:(?<![^\W\d])[A-Za-z]{{1,3}}(?=[$¥]))?{_CURRENCY}(?:[A-Za-z]{{2}}(?!\w))?"
    r"(?:-(?=\d))?"
    rf"|(?<!\w)(?<!\w-)(?:{_CODES}|Rs\.?)-?(?=\d[\d.,']{{0,30}}(?![\w-]))",
    "option": r"(?<![\w\-.,;!?)\"])(?:--[a-z][\w-]*|-[A-Za-z]{1,2})(?![\w'])",
    "grade": r"(?:[A-Za-z]|(?i:aaa?|ab|bbb?|rh))(?:\+\+|[+#-])(?![\w+#$(-])",
    "date": rf"\d{{4}}(?P<mark>[-/.])\d\d?(?P=mark)\d\d?(?:T(?=\d)|{_END})"
    rf"|\d\d?(?P<other_mark>[-/.])(?:\d\d?|[A-Za-z]{{3}})(?P=other_mark)"
    rf"(?:\d{{4}}(?!\d|[A-Za-z]\w)|(?<![-/.]\d[-/.]\d[-/.])\d\d{_END}(?![-/.]\d))",
    "hours": r"(?<![\w-])\d\d?[hHu][0-5]\d(?:min|mn|m)?(?![\w-])",
    "version": r"(?<![\w-])[vV]-?(?=\d\d?(?:\.\d{1,9}){0,4}(?![\w-]|\.\d))",
    "clock": r"\d\d?:[0-5]\d(?::[0-5]\d)?(?![\d:])",
    "sign": rf"(?<![\w\-)%'\"])(?:-(?=\.?\d)|\+(?={_CURRENCY}?\d))",
    "exponent": r"\d{1,20}(?:[.,]\d{1,20})?[eE][-+]?\d{1,2}(?![\w-])",
    "numeral": r"\d{1,3}(?:'\d{3}){1,6}(?!\d)(?:[.,]\d+)?|(?:\d+|(?<![\w.)])(?=\.\d))(?:[.,]\d+)+",
    "code": r"(?=[A-Za-z-]{0,40}\d)[A-Za-z\d]+(?:-(?!\d+[.,:]\d)[A-Za-z\d]+)*(?:\.\d+)*"
    rf"(?!{_LETTER}|[A-Za-z\d])",
    "digits": r"\d+",
    "word": rf"{_WORD}(?:'{_WORD})*|'s{_END}",
    "measure": r"(?<=\d)(?:''|['\"])(?![A-Za-wyz])",
    "operator": r"<=|>=|=<|!==?|<>|===?|=>|->|<-(?!\d)|&&|\|\||\+/-|(?<![\w.!?])!(?=[a-z(])"
    r"|(?<=[\w)])\*(?=[\w(-])|(?<=\d)\*|(?<![\w*])\*+(?=[\W_]*$)|/|(?<=\d):(?=\d)|_(?=\()",
    "other": r"\S",
}
_ATOM = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_CHUNK = re.compile(rf"(?:\[ \]|(?<!\w){_TAG}|\S)+")
_OPERATORS = {
    **{"<=": "≤", "=<": "≤", ">=": "≥", "!=": "≠", "!==": "≠", "<>": "≠", "===": "=="},
    **{"=>": "→", "->": "→", "<-": "←", "+/-": "±", "!": "¬", "×": "*", "÷": "/"},
}
_READ_AS_WORDS = frozenset(["%", "‰", "#", "&", "§", OPEN, CLOSE])  # Unicode calls them punctuation
_NUMBER_AND_LETTERS = re.compile(r"(\d+)([A-Za-z]+|[ck]?m[23])")
_SCHEME = re.compile("[A-Za-z]+://")
_DIMENSIONS = re.compile(r"\d+(?:[xX]\d+)+[A-Za-z]{0,2}")
_SHORTEST_WORD = 4  # in a code, fewer letters than this are part of the code


def chunks_of(text: str) -> list[str]:
    """Cut a text at its spaces, but for those of an empty check box or a placeholder."""
    return _CHUNK.findall(text) if "<" in text or "[ " in text else text.split()


def placed_chunks(text: str) -> list[Atom]:
    """Return the same chunks as `chunks_of`, each with its place."""
    return [Atom(match[0], *match.span()) for match in _CHUNK.finditer(text)]


class ChunkReader:
    """closing: the words after which punctuation is kept as a `BOUNDARY`, as it is after digits."""

    def __init__(self, rules: Rules, notation: Notation) -> None:
        self._rules, self._notation = rules, notation
        self._units, self._cased = notation.units.spellings, notation.cased
        months = {*notation.months, *notation.short_months}
        self._not_codes = {*months, *rules.prepositions, *rules.conjunction}
        self._letters = str.maketrans(dict(rules.letters))
        self._suffixes = {
            *self._units,
            *notation.magnitudes,
            *notation.short_magnitudes,
            "am",
            "pm",
        }
        self.closing = {*rules.numbers, *notation.magnitudes, *notation.months, *self._units}
        self.closing.update(rules.weak_negations)

    def read(self, chunk: str) -> list[Atom]:
        """Return the atoms of a chunk, each with its place in it."""
        plain, origins = normalise(chunk, self._rules.folds_accents)
        atoms: list[Atom] = []
        for text, start, end in self._scan(plain):
            stop = origins[end] if end < len(origins) else len(chunk)
            text = text if text.isascii() else unicodedata.normalize("NFC", text)
            atoms.append(Atom(text, origins[start], max(stop, origins[end - 1] + 1)))
        if atoms and plain[-1] in ",;.?!" and self._is_closed(atoms[-1].text, plain[-1]):
            atoms.append(Atom(BOUNDARY, len(chunk) - 1, len(chunk)))
        return atoms

    def _is_closed(self, atom: str, mark: str) -> bool:
        """Whether a mark ends the value before it, unlike the point of an abbreviation."""
        if mark == "." and (atom in self._notation.units.dotted or atom in ("a", "m")):
            return False
        return atom in self.closing or atom.removesuffix(DOUBT)[-1].isdigit()

    def _scan(self, plain: str) -> Iterator[Atom]:
        minus = None  # where a minus sign stands that waits for its numeral
        for match in _ATOM.finditer(with_marks_as_letters(plain)):
            kind, (start, end) = match.lastgroup, match.span()
            if kind == "sign":
                minus = start if match[0] == "-" else None
                continue
            if kind == "currency":
                is_suffix = plain[start - 1 : start].isdigit()  # as in "5€-10€"
                is_prefix = not is_suffix and plain[end : end + 2].lstrip(".")[:1].isdigit()
                yield from _shifted(self._currency(plain[start:end], is_prefix), start)
                minus = end - 1 if is_prefix and match[0].endswith("-") else minus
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
            return _shifted(self._scan(text[1:-1].replace("/", " ")), 1)
        if kind == "word":
            return self._word(text)
        if kind == "code":
            return self._code(text)
        if kind == "numeral":
            return numeral_atoms(text, self._notation.cldr)
        if kind == "date":
            return date_atoms(text, self._notation) or self._undated(text)
        if kind == "hours":
            return [Atom(run[0].lower(), *run.span()) for run in re.finditer(r"\d+|\D+", text)]
        read = self._simple(kind, text)
        return [Atom(word, 0, len(text)) for word in read.split()]

    def _simple(self, kind: str, text: str) -> str:
        """Return the words of a match that has no parts, with spaces between."""
        spellings = self._rules.spellings
        match kind:
            case "address":
                return _address(text)
            case "minus":
                return MINUS
            case "box":
                return "☐" if text == "[ ]" else "☑"
            case "version":
                return self._rules.connectives.version[0]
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
                return text.lower().replace(",", ".")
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
        if word in self._cased:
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

    def _currency(self, text: str, is_prefix: bool) -> list[Atom]:
        """Read a currency's code, or its sign with any letters that name its country."""
        symbol = text.rstrip("-.")
        known = self._in_case(symbol)
        mark = PREFIX if is_prefix else ""
        if known in self._units:
            return [Atom(known + mark, 0, len(symbol))]
        return [
            Atom(self._in_case(part[0]) + ("" if part[0].isalpha() else mark), *part.span())
            for part in re.finditer(r"[A-Za-z]+|.", symbol)
        ]

    def _in_case(self, word: str) -> str:
        return word if word in self._cased else word.lower()

    def _undated(self, text: str) -> list[Atom]:
        """Read what has the shape of a date, and is none."""
        if "-" in text:
            return self._code(text)
        parts = re.finditer(r"\d+|[A-Za-z]+|/", text)
        return [Atom(part[0].lower(), *part.span()) for part in parts]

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
        # A hyphen matters only between digits: AB-12 is AB12, and AB-1-23 is not AB-12-3.
        code = Atom(re.sub(r"(?<!\d)-|-(?!\d)", "", text[: parts[-1].end]), 0, parts[-1].end)
        return [atom._replace(text=atom.text.lower()) for atom in (code, *words)]

    def _number_and_unit(self, part: Atom) -> list[Atom] | None:
        """Read a number, a word, or a number with a short suffix. None for anything else."""
        text, start, end = part
        if text.isalpha():
            return _shifted(self._word(text), start)
        if text.isdigit():
            return [part]
        if _DIMENSIONS.fullmatch(text) and not text.startswith("0"):
            runs = re.finditer(r"\d+|[xX](?=\d)|[A-Za-z]+", text)
            return [Atom(run[0].lower(), start + run.start(), start + run.end()) for run in runs]
        if match := re.fullmatch(r"(\d+)((?:\.\d+)+)", text):
            return _shifted(numeral_atoms(text, self._notation.cldr), start)
        if not (match := _NUMBER_AND_LETTERS.fullmatch(text)):
            return None
        digits, suffix = match.groups()
        if suffix.lower() in self._rules.ordinal_endings:
            return [part._replace(text=text.lower())]
        if suffix in self._cased:
            unit = suffix
        elif len(suffix) == 1 or len(suffix) >= _SHORTEST_WORD or suffix.lower() in self._suffixes:
            unit = suffix.lower()
        else:
            return None
        return [Atom(digits, start, start + len(digits)), Atom(unit, start + len(digits), end)]


def _shifted(atoms: Iterable[Atom], offset: int) -> list[Atom]:
    return [Atom(text, start + offset, end + offset) for text, start, end in atoms]


def _address(text: str) -> str:
    """Return a web or mail address in one spelling. Only the path of a URL has letter case.

    An address with no scheme is taken for https, as browsers take it.
    """
    scheme, _, rest = text.partition("://") if _SCHEME.match(text) else ("https", "", text)
    host, slash, path = re.sub(r"(?i)^www\.", "", rest).rstrip("/").partition("/")
    start = "" if scheme.lower() == "https" else f"{scheme}://"
    return (start + host).lower() + slash + path
