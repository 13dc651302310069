"""Finding each word's counterpart in the other cell of a pair, wherever it stands.

A link is the strongest way in which a word has one. A run is several words in a row.
"""

from typing import NamedTuple

import numpy as np

from ...arrays.kernels import kernel, subroutine
from .vocabulary import CODE, WORD, RecordWords

# The links, from weakest to strongest. Those that start with OTHER speak against a match.
(
    NO_LINK,
    OTHER_WORD,  # Harlow Tools Ltd, Harlow Toys Ltd: between the same neighbours
    OTHER_NUMBER,  # 12 Mill St, 21 Mill St; Type A, Type B: beside the same word
    OTHER_CODE,  # NX9343T, NX9332T: of one series
    LOOKALIKE,  # Smith, Smyth: a letter apart, but both may be meant
    VARIANT_CODE,  # NX9343T, NX9343B
    INITIAL,  # R, Robert
    ABBREVIATION,  # mgmt, management
    PART_OF_CODE,  # NX9343, NX9343T
    MISSPELLING,  # Hartlye, Hartley; and forms of one word
    NICKNAME,  # Bob, Robert
    ACRONYM,  # BBC, British Broadcasting Corporation
    COMPOUND,  # webobjects, web objects
    SAME,
) = range(14)

_VOWELS = (ord("a"), ord("e"), ord("i"), ord("o"), ord("u"))
_ZERO, _NINE, _PLUS, _A = map(ord, "09+a")
_LONGEST_CODE_SUFFIX = 2  # the letters for a colour or a market
_LONGEST_ACRONYM = 7


class LinkedSide(NamedTuple):
    """One cell of each pair, end to end. Pair p has the words from offsets[p] to offsets[p + 1]."""

    words: np.ndarray
    offsets: np.ndarray
    links: np.ndarray  # for each word; filled with NO_LINK


@subroutine
def _stands_at(part: np.ndarray, whole: np.ndarray, start: int) -> bool:
    same = 0
    while same < len(part) and start + same < len(whole) and part[same] == whole[start + same]:
        same += 1
    return same == len(part)


@subroutine
def _cuts_a_number(letters: np.ndarray, place: int) -> bool:
    if place == 0 or place == len(letters):
        return False
    return _ZERO <= letters[place - 1] <= _NINE and _ZERO <= letters[place] <= _NINE


@subroutine
def _is_part_of_code(short: np.ndarray, long: np.ndarray) -> bool:
    for start in range(len(long) - len(short) + 1):
        if _stands_at(short, long, start):
            return not (_cuts_a_number(long, start) or _cuts_a_number(long, start + len(short)))
    return False


@subroutine
def _is_spelt_alike(short: np.ndarray, long: np.ndarray) -> bool:
    """Tell whether two words differ in one place: by a letter, a swap, or a quarter of a long word."""
    head = tail = 0
    while head < len(short) and short[head] == long[head]:
        head += 1
    while head + tail < len(short) and short[len(short) - 1 - tail] == long[len(long) - 1 - tail]:
        tail += 1
    differing = len(long) - head - tail
    if differing == 2 and len(short) == len(long) and short[head] == long[head + 1]:
        return len(long) >= 4 and short[head + 1] == long[head]
    return 4 * differing <= len(long)


@subroutine
def _first_digit(letters: np.ndarray) -> int:
    place = 0
    while place < len(letters) and not _ZERO <= letters[place] <= _NINE:
        place += 1
    return place


@subroutine
def _link_of_codes(short: np.ndarray, long: np.ndarray, have_same_number: bool) -> int:
    """Compare two codes by their series, which is the letters before their first number."""
    if len(short) >= 3 and _is_part_of_code(short, long):
        return OTHER_CODE if long[-1] == _PLUS != short[-1] else PART_OF_CODE  # S24 is not S24+
    if 5 <= len(short) <= len(long) - 2 and _stands_at(short, long, 0):
        return VARIANT_CODE
    i, j = _first_digit(short), _first_digit(long)
    shared = min(i, j)
    same_series = _stands_at(short[i - shared : i], long, j - shared) and (shared > 0 or i == j)
    spelt_alike = _is_spelt_alike(short, long)
    if have_same_number and len(short) >= 5 and (same_series or (spelt_alike and i != j)):
        return VARIANT_CODE
    return OTHER_CODE if spelt_alike or (same_series and shared > 0) else NO_LINK


@subroutine
def _abbreviates(short: np.ndarray, long: np.ndarray) -> bool:
    """Tell whether a word is the start of another, or some of its consonants, or has both its ends."""
    if len(short) + 2 > len(long):
        return False
    found, has_vowel = 1, False
    for letter in long[1:]:
        if found < len(short) and letter == short[found]:
            found += 1
            has_vowel |= letter in _VOWELS
    if found < len(short):
        return False
    has_both_ends = len(short) <= 5 and short[-1] == long[-1]
    return not has_vowel or has_both_ends or _stands_at(short, long, 0)


@subroutine
def _are_nicknames(vocabulary: RecordWords, v: int, w: int) -> bool:
    key, low, high = v * len(vocabulary.kinds) + w, 0, len(vocabulary.nicknames) - 1
    while low < high:  # a binary search
        middle = (low + high) // 2
        if vocabulary.nicknames[middle] < key:
            low = middle + 1
        else:
            high = middle
    return vocabulary.nicknames[low] == key


@subroutine
def _link_of_words(vocabulary: RecordWords, v: int, w: int) -> int:
    """Return the link between two different words."""
    letters, starts = vocabulary.letters, vocabulary.starts
    short, long = letters[starts[v] : starts[v + 1]], letters[starts[w] : starts[w + 1]]
    if len(short) > len(long):
        short, long, v, w = long, short, w, v
    kinds = vocabulary.kinds
    same_stem = kinds[v] == kinds[w] and vocabulary.stems[v] == vocabulary.stems[w] >= 0
    if kinds[w] == CODE and kinds[v] != WORD:
        return _link_of_codes(short, long, same_stem)
    may_be_nicknames = vocabulary.has_nickname[v] and vocabulary.has_nickname[w]
    if may_be_nicknames and _are_nicknames(vocabulary, v, w):
        return NICKNAME
    if kinds[v] != WORD or kinds[w] != WORD or vocabulary.lists[v] & vocabulary.lists[w]:
        return NO_LINK
    if same_stem:
        return MISSPELLING
    if _is_spelt_alike(short, long):
        # Marlow and Barlow, or Mario and Maria, are more surely two names than Smith and Smyth.
        are_two_names = short[0] != long[0] or (short[-1] == _A) != (long[-1] == _A)
        if vocabulary.is_ordinary[v] and vocabulary.is_ordinary[w]:
            return NO_LINK
        # Daniela is no slip for Daniel, though the table may lack her name.
        is_feminine = are_two_names and vocabulary.is_known[v] and _stands_at(short, long, 0)
        if is_feminine or (vocabulary.is_known[v] and vocabulary.is_known[w]):
            return NO_LINK if are_two_names else LOOKALIKE
        return LOOKALIKE if are_two_names else MISSPELLING
    if short[0] != long[0] or vocabulary.is_optional[w]:
        return NO_LINK
    if len(short) == 1:
        return INITIAL
    return ABBREVIATION if _abbreviates(short, long) else NO_LINK


@subroutine
def _spelt_by(vocabulary: RecordWords, letters: np.ndarray, run: np.ndarray) -> tuple[int, int]:
    """Return how many of the run's first words spell the start of a word, and how many letters."""
    count, place, starts = 0, 0, vocabulary.starts
    while count < len(run):
        part = vocabulary.letters[starts[run[count]] : starts[run[count] + 1]]
        joins_small_numbers = len(letters) <= 4 and _cuts_a_number(letters, place)
        if joins_small_numbers or not _stands_at(part, letters, place):
            break
        count, place = count + 1, place + len(part)
    return count, place


@subroutine
def _acronym_end(vocabulary: RecordWords, letters: np.ndarray, run: np.ndarray) -> int:
    """Return how many of the run's first words have these initials, or 0. "of" may be left out."""
    place = 0
    for count in range(len(run)):
        word = run[count]
        if vocabulary.letters[vocabulary.starts[word]] == letters[place]:
            place += 1
            if place == len(letters):
                return count + 1
        elif not vocabulary.is_optional[word]:
            return 0
    return 0


@subroutine
def _link_runs(
    vocabulary: RecordWords, x: np.ndarray, y: np.ndarray, x_links: np.ndarray, y_links: np.ndarray
) -> None:
    """Link each word of x that is the compound or the acronym of a run of y."""
    for i in range(len(x)):
        letters = vocabulary.letters[vocabulary.starts[x[i]] : vocabulary.starts[x[i] + 1]]
        if x_links[i] == SAME or len(letters) < 2:
            continue
        kind = vocabulary.kinds[x[i]]
        for j in range(len(y) - 1):
            if vocabulary.letters[vocabulary.starts[y[j]]] != letters[0]:
                continue
            count, spelt = _spelt_by(vocabulary, letters, y[j:])
            nearly_spelt = count > 1 and len(letters) - spelt <= _LONGEST_CODE_SUFFIX
            if spelt == len(letters):
                link = COMPOUND
            elif nearly_spelt and kind == CODE and not _cuts_a_number(letters, spelt):
                link = PART_OF_CODE
            elif kind == WORD and len(letters) <= _LONGEST_ACRONYM and y_links[j] != SAME:
                link, count = ACRONYM, _acronym_end(vocabulary, letters, y[j:])
            else:
                continue
            for place in range(j, j + count):
                x_links[i], y_links[place] = max(x_links[i], link), max(y_links[place], link)


@subroutine
def _agree_at(senses: np.ndarray, x: np.ndarray, y: np.ndarray, i: int, j: int) -> bool:
    return 0 <= i < len(x) and 0 <= j < len(y) and senses[x[i]] == senses[y[j]]


@subroutine
def _link_of_places(vocabulary: RecordWords, x: np.ndarray, y: np.ndarray, i: int, j: int) -> int:
    """Tell whether the unlike words x[i] and y[j] stand in each other's place."""
    before = _agree_at(vocabulary.senses, x, y, i - 1, j - 1)
    after = _agree_at(vocabulary.senses, x, y, i + 1, j + 1)
    if vocabulary.is_label[x[i]] and vocabulary.is_label[y[j]]:
        return OTHER_NUMBER if before or after else NO_LINK
    if vocabulary.kinds[x[i]] != WORD or vocabulary.kinds[y[j]] != WORD:
        return NO_LINK
    are_first, are_last = i + j == 0, i + j == len(x) + len(y) - 2
    return OTHER_WORD if (before or are_first) and (after or are_last) else NO_LINK


@subroutine
def _link_cells(
    vocabulary: RecordWords, x: np.ndarray, y: np.ndarray, x_links: np.ndarray, y_links: np.ndarray
) -> None:
    """Link the same words, then runs, and then the words that are left."""
    for i in range(len(x)):
        for j in range(len(y)):
            if vocabulary.senses[x[i]] == vocabulary.senses[y[j]]:
                x_links[i] = y_links[j] = SAME
    _link_runs(vocabulary, x, y, x_links, y_links)
    _link_runs(vocabulary, y, x, y_links, x_links)
    for i in range(len(x)):
        for j in range(len(y)):
            if x_links[i] < ACRONYM and y_links[j] < ACRONYM:
                link = _link_of_words(vocabulary, x[i], y[j])
                if link == NO_LINK:
                    link = _link_of_places(vocabulary, x, y, i, j)
                x_links[i], y_links[j] = max(x_links[i], link), max(y_links[j], link)


@subroutine
def _shared_bigrams(senses: np.ndarray, x: np.ndarray, y: np.ndarray) -> int:
    count = 0
    for i in range(1, len(x)):
        for j in range(1, len(y)):
            count += senses[x[i]] == senses[y[j]] and senses[x[i - 1]] == senses[y[j - 1]]
    return count


@kernel
def link_words(
    vocabulary: RecordWords, left: LinkedSide, right: LinkedSide, bigrams: np.ndarray
) -> None:
    """Fill in the links of both sides, and the (pairs,) numbers of word bigrams that they share."""
    for pair in range(len(bigrams)):
        x = slice(left.offsets[pair], left.offsets[pair + 1])
        y = slice(right.offsets[pair], right.offsets[pair + 1])
        _link_cells(vocabulary, left.words[x], right.words[y], left.links[x], right.links[y])
        bigrams[pair] = _shared_bigrams(vocabulary.senses, left.words[x], right.words[y])
