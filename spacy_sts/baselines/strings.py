"""The tasks' string baselines, by their published definitions."""

import math

import numpy as np

from ..arrays.kernels import kernel
from ..arrays.threads import in_background
from ..errors import InputError

# LCS takes a step for each pair of characters, and this many squared take tens of seconds.
MAX_LCS_CHARACTERS = 200_000
_QUICK_LCS_CHARACTERS = 10_000  # longer texts would keep Ctrl-C waiting


def bag_of_words(a: str, b: str) -> float:
    """SemEval-2012's baseline: the cosine of binary bags of whitespace-split words."""
    left, right = set(a.split()), set(b.split())
    return len(left & right) / math.sqrt(max(len(left) * len(right), 1))


def jaccard(a: str, b: str) -> float:
    """JI: shared whitespace-split words over all of them, with letter case kept."""
    left, right = set(a.split()), set(b.split())
    return len(left & right) / max(len(left | right), 1)


@kernel
def _longest_common_run(a: np.ndarray, b: np.ndarray) -> int:
    """Return the length of the longest common substring of two arrays of code points.

    runs[j + 1] is the length of the common run that ends at this character of a and at b[j].
    """
    before, runs = np.zeros(len(b) + 1, np.int32), np.zeros(len(b) + 1, np.int32)
    longest = np.int32(0)
    for character in a:
        for j in range(len(b)):
            run = np.int32(before[j] + 1) if b[j] == character else np.int32(0)
            runs[j + 1] = run
            longest = max(longest, run)
        before, runs = runs, before
    return int(longest)


def longest_common_substring(a: str, b: str) -> float:
    """LCS: twice the longest run of characters that both hold, over the two lengths."""
    if len(a) * len(b) > MAX_LCS_CHARACTERS**2:
        raise InputError(
            f"LCS of {len(a):,} by {len(b):,} characters is over its limit of "
            f"{MAX_LCS_CHARACTERS:,} by {MAX_LCS_CHARACTERS:,}. Compare sections instead."
        )
    left, right = (np.frombuffer(text.encode("utf-32-le"), np.uint32) for text in (a, b))
    if len(a) * len(b) > _QUICK_LCS_CHARACTERS**2:
        longest = in_background(_longest_common_run, left, right)
    else:
        longest = _longest_common_run(left, right)
    return 2 * longest / max(len(a) + len(b), 1)
