"""Keeping a long stretch with no space from stalling spaCy's tokenizer.

It strips one prefix or suffix at a time and then searches all that is left, so 20,000 exclamation
marks take it a minute. Its pattern for URLs is as slow on the colons of minified JSON.
"""

import re

# No word or ordinary URL is this long, and the tokenizer gets through a shorter run in a moment.
_UNBROKEN = re.compile(r"(?<!\S)\S{1000,}")
# A long run of signs is cut up too.
_SIGNS = re.compile(r"([\W_]{1,20})")


def space_out(text: str) -> str:
    """Put spaces around the signs within 1,000 or more characters that have no space."""
    return _UNBROKEN.sub(lambda run: " ".join(filter(None, _SIGNS.split(run[0]))), text)
