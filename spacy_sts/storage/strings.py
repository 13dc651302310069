"""Lists of strings as arrays, which a stored model can hold."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np


def pack_strings(name: str, strings: Sequence[str]) -> dict[str, np.ndarray]:
    """Strings as two arrays: their joined UTF-8, and where each ends, in characters."""
    return {
        name: np.frombuffer("".join(strings).encode("utf8", "surrogatepass"), np.uint8),
        f"{name}_ends": np.cumsum([len(string) for string in strings], dtype=np.int64),
    }


def unpack_strings(name: str, arrays: Mapping[str, np.ndarray]) -> list[str]:
    joined = arrays[name].tobytes().decode("utf8", "surrogatepass")
    return [joined[start:end] for start, end in pairwise([0, *arrays[f"{name}_ends"].tolist()])]
