r"""Reading the ARPA files that KenLM and SRILM write.

    \data\
    ngram 1=4                   how many n-grams each order has
    \1-grams:
    -0.6    cat    -0.3         log10 probability, the n words, and log10 back-off weight if any
    \end\
"""

import re
import warnings
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..storage.files import UNPACKING_ERRORS, unpacked
from .grams import run_starts, sort_order
from .ngrams import SPECIAL, UNK, Level, NgramModel

_LOG_ZERO = -99.0  # ARPA's stand-in for the logarithm of zero
_LOG_MISSING = -100.0  # what KenLM gives a special word that the file lacks
_ROUNDING = 1e-4  # how far above 0 a program's rounding may put the logarithm of 1
_MAX_ORDER = 10
_MAX_PREAMBLE_LINES = 1000  # so that a large file of another kind is refused at once
# KenLM's separators. A word may hold any other space: a form feed, a no-break space.
_FIELD = re.compile(rb"[^ \t\r\n]+")
_UNK_IN_CAPITALS = b"<UNK>"  # which KenLM takes for <unk>

Line = tuple[int, list[bytes]]  # its number and its fields


class _Malformed(Exception):
    """Its arguments are a line number and what is wrong there."""


def read_arpa(path: Path) -> NgramModel:
    """Read a back-off model from an ARPA file, which may be compressed."""
    try:
        with open(path, "rb") as file:
            lines = _lines(unpacked(file, path))
            _skip_preamble(lines, path)
            words, levels = _read_model(lines)
    except _Malformed as error:
        line, cause = error.args
        raise InputError(
            f"Line {line} of {path} is not valid ARPA: {cause}. Write the model again in ARPA's "
            "text format (KenLM's binary format cannot be read)."
        ) from None
    except UNPACKING_ERRORS as error:
        raise InputError(f"{path} is cut short or unreadable ({error}). Copy it again.") from None
    return NgramModel.of(_decoded(words, path), levels, {"lang": None, "sources": [path.name]})


def _lines(file: Iterable[bytes]) -> Iterator[Line]:
    """Yield the lines that are not blank. The reader stops at \\end\\, before they run out."""
    number = 0
    for number, line in enumerate(file, start=1):
        if not line.isspace():
            yield number, _FIELD.findall(line)
    raise _Malformed(max(number, 1), "the file ends here, before \\end\\")


def _skip_preamble(lines: Iterator[Line], path: Path) -> None:
    """Read up to the \\data\\ line. KenLM allows comments before it, and SRILM any text."""
    skipped = 0
    for number, fields in lines:
        first = fields[0].removeprefix(b"\xef\xbb\xbf")
        if first == b"\\data\\":
            return
        if first in (b"iARPA", b"qARPA"):  # they look alike, but their numbers mean other things
            raise InputError(
                f"Line {number} of {path} marks it as IRSTLM's {first.decode()}, which is not ARPA. "
                f"Convert it with: compile-lm --text=yes {path.name} model.arpa"
            )
        skipped += not first.startswith(b"#")
        if skipped > _MAX_PREAMBLE_LINES or any(b"\0" in field for field in fields):
            raise _Malformed(number, "no \\data\\ header has come by here")


def _read_model(lines: Iterator[Line]) -> tuple[list[bytes], list[Level]]:
    """Read all that follows \\data\\. Returns the words in the order of their ids, and the levels."""
    counts, (number, fields) = _read_counts(lines)
    ids = {word.encode(): i for i, word in enumerate(SPECIAL)}
    levels = []
    for n, count in enumerate(counts, start=1):
        if fields != [b"\\%d-grams:" % n]:
            raise _Malformed(number, f"\\{n}-grams: was expected")
        level, listed, (number, fields) = _read_level(lines, n, ids)
        if listed != count:
            raise _Malformed(number, f"{listed} {n}-grams end here, and the header has {count}")
        if n == 1 and len(ids) == len(SPECIAL):
            raise _Malformed(number, "the 1-grams that end here hold no word")
        levels.append(_with_special_words(level, len(ids)) if n == 1 else level)
    if fields != [b"\\end\\"]:
        raise _Malformed(number, "\\end\\ was expected")
    return list(ids), levels


def _read_counts(lines: Iterator[Line]) -> tuple[list[int], Line]:
    """Return how many n-grams the header announces for each order, and the line after it."""
    counts: list[int] = []
    for number, fields in lines:
        if fields[0].startswith(b"\\") and counts:
            break
        match = re.fullmatch(rb"ngram(\d{1,2})=(\d{1,10})", b"".join(fields))
        if not match or int(match[1]) != len(counts) + 1 or len(counts) == _MAX_ORDER:
            raise _Malformed(number, f"'ngram {len(counts) + 1}=COUNT' was expected")
        counts.append(int(match[2]))
    return counts, (number, fields)


def _read_level(lines: Iterator[Line], n: int, ids: dict[bytes, int]) -> tuple[Level, int, Line]:
    """Return one section, its number of lines, and the line after it. The 1-grams fill `ids`."""
    word_ids, line_numbers, logprobs, backoffs = array("i"), array("q"), array("d"), array("d")
    for number, fields in lines:
        if fields[0].startswith(b"\\"):
            break
        if len(fields) - n not in (1, 2):
            raise _Malformed(number, f"a log probability, {n} words and a back-off were expected")
        words = fields[1 : n + 1]
        if _UNK_IN_CAPITALS in words:
            words = [SPECIAL[UNK].encode() if word == _UNK_IN_CAPITALS else word for word in words]
        if n == 1:
            ids.setdefault(words[0], len(ids))
        try:
            logprobs.append(float(fields[0]))
            backoffs.append(float(fields[-1]) if len(fields) == n + 2 else 0)
            word_ids.extend([ids[word] for word in words])
        except ValueError:
            raise _Malformed(number, "its first or last field is not a number") from None
        except KeyError as error:
            word = error.args[0].decode(errors="replace")
            raise _Malformed(number, f"'{word}' is not among the 1-grams") from None
        line_numbers.append(number)
    grams = np.array(word_ids, np.int32).reshape(-1, n)
    level = Level(grams, np.maximum(logprobs, _LOG_ZERO), np.maximum(backoffs, _LOG_ZERO))
    return _sorted(level, np.array(line_numbers, np.int64)), len(grams), (number, fields)


def _sorted(level: Level, line_numbers: np.ndarray) -> Level:
    """Check a level that is in the file's order, and sort it by its n-grams."""
    valid = (level.logprobs <= _ROUNDING) & (level.backoffs <= -_LOG_ZERO)
    if not valid.all():
        first = line_numbers[~valid][0]
        raise _Malformed(first, "the numbers are not the logarithms of probabilities")
    order = sort_order(level.grams, range(level.grams.shape[1]))
    starts = run_starts(level.grams[order])
    # A file may list both <unk> and <UNK>. KenLM then keeps the later 1-gram, and the earlier of
    # two longer n-grams. No other n-gram may stand twice.
    repeats = np.delete(order, starts)
    repeats = repeats[(level.grams[repeats] != UNK).all(axis=1)]
    if len(repeats):
        raise _Malformed(line_numbers[repeats].min(), "this n-gram was given before")
    choose = np.maximum if level.grams.shape[1] == 1 else np.minimum
    kept = choose.reduceat(order, starts) if len(order) else order
    return Level(level.grams[kept], level.logprobs[kept], level.backoffs[kept])


def _with_special_words(unigrams: Level, size: int) -> Level:
    """Return the 1-grams with a row for every id, even for a special word that the file lacks."""
    logprobs, backoffs = np.full(size, _LOG_MISSING), np.zeros(size)
    listed = unigrams.grams[:, 0]
    logprobs[listed], backoffs[listed] = unigrams.logprobs, unigrams.backoffs
    return Level(np.arange(size, dtype=np.int32)[:, None], logprobs, backoffs)


def _decoded(words: list[bytes], path: Path) -> list[str]:
    """Decode the words. Bytes that are not UTF-8 are spelt as escapes, such as caf\\xe9."""
    taken, decoded, undecodable = set(words), [], []
    for word in words:
        spelling = word.decode(errors="backslashreplace")
        if spelling.encode() != word:
            while spelling.encode() in taken:  # the file has that very escape as a word too
                spelling += "\N{REPLACEMENT CHARACTER}"
            taken.add(spelling.encode())
            undecodable.append(spelling)
        decoded.append(spelling)
    if undecodable:
        warnings.warn(
            f"{len(undecodable):,} of the {len(words):,} words in {path} are not UTF-8, such as "
            f"'{undecodable[0]}', and match no token. If the file has another encoding, convert it.",
            stacklevel=3,
        )
    return decoded
