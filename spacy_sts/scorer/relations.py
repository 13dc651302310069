"""How two words relate, by the table, the language's rules and their spelling."""

import numpy as np

from ..arrays.kernels import subroutine
from .words import CODE, DATE, LETTER, NUMBER, QUANTITY, TIME, Relations, Words

VALUE = NUMBER | QUANTITY | TIME
CLOSE = 0.7  # a cosine above which two spellings may well be one word
_ENTAILS = 0.5
_SHORTEST_ROOT = 3
_LONGEST_PREFIXES = 11  # letters in both together, which then fit one number


@subroutine
def first_from(keys: np.ndarray, key: int) -> int:
    """Return the first position in a sorted array that holds `key` or more."""
    # With no branch on the keys, which a processor would guess wrong half of the time.
    low, size = 0, len(keys)
    while size > 1:
        half = size >> 1
        low += half * int(keys[low + half - 1] < key)
        size -= half
    return low + int(size == 1 and keys[low] < key)


@subroutine
def find(keys: np.ndarray, key: int) -> int:
    """Return the position of a key in a sorted array, or -1."""
    k = first_from(keys, key)
    return k if k < len(keys) and keys[k] == key else -1


@subroutine
def holds(pairs: np.ndarray, first: int, second: int) -> bool:
    """Whether a relation has this pair of stems."""
    return first >= 0 and second >= 0 and find(pairs, first << 32 | second) >= 0


@subroutine
def _bit_count(bits: np.uint64) -> np.uint64:
    """Count the ones, by the parallel sum that compilers turn into one instruction."""
    bits -= (bits >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    bits = (bits & pairs) + ((bits >> np.uint64(2)) & pairs)
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return (bits * np.uint64(0x0101010101010101)) >> np.uint64(56)


@subroutine
def bigram_overlap(x: np.uint64, y: np.uint64) -> np.float32:
    """Return the Jaccard index of two sets of bigrams."""
    return np.float32(_bit_count(x & y)) / np.float32(_bit_count(x | y))


@subroutine
def _shared_ending(letters: np.ndarray, starts: np.ndarray, x: int, y: int) -> int:
    size, most = 0, min(starts[x + 1] - starts[x], starts[y + 1] - starts[y])
    while size < most and letters[starts[x + 1] - 1 - size] == letters[starts[y + 1] - 1 - size]:
        size += 1
    return size


@subroutine
def is_one_slip(letters: np.ndarray, starts: np.ndarray, x: int, y: int) -> bool:
    """Whether two words differ by one letter, or by two neighbours that are swapped."""
    ending = _shared_ending(letters, starts, x, y)
    i, j, x_end, y_end = starts[x], starts[y], starts[x + 1] - ending, starts[y + 1] - ending
    while i < x_end and j < y_end and letters[i] == letters[j]:
        i, j = i + 1, j + 1
    if x_end - i == y_end - j == 2:
        return letters[i] == letters[j + 1] and letters[i + 1] == letters[j]
    return max(x_end - i, y_end - j) == 1


@subroutine
def _prefix_key(letters: np.ndarray, starts: np.ndarray, x: int, y: int) -> int:
    """Return `classes.prefix_key` of two words, or -1 if they share no root."""
    root = _shared_ending(letters, starts, x, y)
    prefixes = starts[x + 1] - starts[x] + starts[y + 1] - starts[y] - 2 * root
    if root < _SHORTEST_ROOT or prefixes > _LONGEST_PREFIXES:
        return -1
    key = 0
    for i in range(starts[x], starts[x + 1] - root):
        key = key * 32 + int(letters[i]) % 31 + 1
    key *= 32
    for j in range(starts[y], starts[y + 1] - root):
        key = key * 32 + int(letters[j]) % 31 + 1
    return key


@subroutine
def are_opposites(words: Words, relations: Relations, x: int, y: int) -> bool:
    """Whether the rules, the words' prefixes or the table's antonyms oppose two words."""
    if relations.opposites[words.listings[x], words.listings[y]]:
        return True
    key = _prefix_key(words.letters, words.starts, x, y)
    is_opposed = (key >= 0 and find(relations.opposite_prefixes, key) >= 0) or holds(
        relations.antonyms, words.stems[x], words.stems[y]
    )
    return is_opposed and not holds(relations.synonyms, words.stems[x], words.stems[y])


@subroutine
def swap_verdict(relations: Relations, first: int, second: int) -> tuple[float, float]:
    """Return how likely swapping two stems keeps the meaning, and reverses it; 0 if not judged."""
    k = find(relations.swaps, first << 32 | second) if min(first, second) >= 0 else -1
    if k < 0:
        return 0.0, 0.0
    return relations.verdicts[k, 0] / 255, relations.verdicts[k, 1] / 255


@subroutine
def are_interchangeable(words: Words, relations: Relations, x: int, y: int) -> bool:
    """Whether two words are synonyms, or an entailment model lets one stand for the other."""
    first, second = words.stems[x], words.stems[y]
    return (
        holds(relations.synonyms, first, second)
        or swap_verdict(relations, first, second)[0] > _ENTAILS
    )


@subroutine
def have_one_value(flags: np.ndarray, values: np.ndarray, x: int, y: int) -> bool:
    """Whether two different words name one value, as "second", "ii" and "2" do."""
    kinds = VALUE | CODE | LETTER
    if not (flags[x] & kinds and flags[y] & kinds) or flags[x] & flags[y] & NUMBER:
        return False  # numbers have one spelling, so two of them differ
    if (flags[x] ^ flags[y]) & TIME:  # "at 9" may be in the evening
        return values[x] % 12 == values[y] % 12
    if values[x] < 1 or values[y] < 1:  # "half" is 50 percent
        return (
            values[x] == values[y] or 100 * values[x] == values[y] or values[x] == 100 * values[y]
        )
    return values[x] == values[y]


@subroutine
def mean_the_same(words: Words, x: int, y: int) -> bool:
    """Whether two words are forms of one word, or have one sense or one value."""
    if x == y or (words.senses[x] > 0 and words.senses[x] == words.senses[y]):
        return True
    if words.stems[x] >= 0 and words.stems[x] == words.stems[y]:
        return True
    if words.flags[x] & words.flags[y] & DATE:  # "Sat" and "Saturday"
        return words.values[x] == words.values[y]
    return have_one_value(words.flags, words.values, x, y)
