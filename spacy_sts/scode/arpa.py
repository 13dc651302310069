"""Reading the ARPA files that KenLM and SRILM write."""

import re
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..storage.files import UNPACKING_ERRORS, unpacked
from .grams import run_starts, sort_order
from .ngrams import SPECIAL, Level, NgramModel

_NEVER = -99.0  # ARPA's stand-in for the logarithm of zero
_MAX_ORDER = 10

Line = tuple[int, list[bytes]]


class _Malformed(Exception):
    """Its arguments are a line number and what is wrong there."""


def read_arpa(path: Path) -> NgramModel:
    try:
        with open(path, "rb") as file:
            words, levels = _read(_lines(unpacked(file, path)))
    except _Malformed as error:
        line, cause = error.args
        raise InputError(
            f"Line {line} of {path} is not valid ARPA: {cause}. Write the model again in ARPA's "
            "text format (KenLM's binary format cannot be read)."
        ) from None
    except UNPACKING_ERRORS as error:
        raise InputError(f"{path} is cut short or unreadable ({error}). Copy it again.") from None
    return NgramModel.of(words, levels, {"lang": None, "sources": [path.name]})


def _lines(file: Iterator[bytes]) -> Iterator[Line]:
    # As bytes, whose split() knows only ASCII spaces: a word may hold a no-break space.
    number = 0
    for number, line in enumerate(file, start=1):
        if fields := line.split():
            yield number, fields
    raise _Malformed(max(number, 1), "the file ends here, before \\end\\")


def _read(lines: Iterator[Line]) -> tuple[list[str], list[Level]]:
    for number, fields in lines:  # SRILM allows any text before the header
        if fields[0].removeprefix(b"\xef\xbb\xbf") == b"\\data\\":
            break
        if number > 1000 or b"\0" in fields[0]:
            raise _Malformed(number, "no \\data\\ header has come by here")
    counts: list[int] = []
    for number, fields in lines:
        if fields[0].startswith(b"\\") and counts:
            break
        match = re.fullmatch(rb"ngram(\d{1,2})=(\d{1,10})", b"".join(fields))
        if not match or int(match[1]) != len(counts) + 1 or len(counts) == _MAX_ORDER:
            raise _Malformed(number, f"'ngram {len(counts) + 1}=COUNT' was expected")
        counts.append(int(match[2]))

    ids = {word.encode(): i for i, word in enumerate(SPECIAL)}
    levels = []
    for n, count in enumerate(counts, start=1):
        if fields != [b"\\%d-grams:" % n]:
            raise _Malformed(number, f"\\{n}-grams: was expected")
        level, (number, fields) = _read_level(lines, n, ids)
        if len(level.grams) != count:
            raise _Malformed(
                number, f"{len(level.grams)} {n}-grams end here, and the header has {count}"
            )
        if n == 1 and len(ids) == len(SPECIAL):
            raise _Malformed(number, "the 1-grams that end here hold no word")
        levels.append(_with_special_words(level, len(ids)) if n == 1 else level)
    if fields != [b"\\end\\"]:
        raise _Malformed(number, "\\end\\ was expected")
    return [word.decode() for word in ids], levels


def _read_level(lines: Iterator[Line], n: int, ids: dict[bytes, int]) -> tuple[Level, Line]:
    """One section, and the line that follows it."""
    words, numbers, logprobs, backoffs = array("i"), array("q"), array("d"), array("d")
    for number, fields in lines:
        if fields[0].startswith(b"\\"):
            break
        if len(fields) - n not in (1, 2):
            raise _Malformed(number, f"a log probability, {n} words and a back-off were expected")
        try:
            logprobs.append(float(fields[0]))
            backoffs.append(float(fields[-1]) if len(fields) == n + 2 else 0)
            if n == 1:
                fields[1].decode()
                ids.setdefault(fields[1], len(ids))
            words.extend([ids[word] for word in fields[1 : n + 1]])
        except UnicodeDecodeError:
            raise _Malformed(number, "the word is not UTF-8") from None
        except ValueError:
            raise _Malformed(number, "its first or last field is not a number") from None
        except KeyError as error:
            word = error.args[0].decode(errors="replace")
            raise _Malformed(number, f"'{word}' is not among the 1-grams") from None
        numbers.append(number)
    grams = np.array(words, np.int32).reshape(-1, n)
    order = sort_order(grams, range(n))
    level = Level(grams[order], *(np.maximum(x, _NEVER)[order] for x in (logprobs, backoffs)))
    at = np.array(numbers, np.int64)[order]
    if not (valid := (level.logprobs <= 1e-4) & (level.backoffs <= -_NEVER)).all():
        raise _Malformed(at[~valid].min(), "the numbers are not the logarithms of probabilities")
    if len(repeats := np.delete(at, run_starts(level.grams))):
        raise _Malformed(repeats.min(), "this n-gram was given before")
    return level, (number, fields)


def _with_special_words(unigrams: Level, size: int) -> Level:
    """A row for every id. A special word that the file lacks gets -100, as in KenLM."""
    logprobs, backoffs = np.full(size, -100.0), np.zeros(size)
    logprobs[unigrams.grams[:, 0]], backoffs[unigrams.grams[:, 0]] = unigrams[1:]
    return Level(np.arange(size, dtype=np.int32)[:, None], logprobs, backoffs)
