"""The names and columns of the features.

A head stores the names of the features that it was fitted on. So a feature may be added, but one
that has been released must keep its name and its meaning.
"""

NAMES: dict[str, list[str]] = {"word": [], "text": [], "pair": []}


def _add(group: str, name: str) -> int:
    """Give a feature the next column of its group."""
    NAMES[group].append(name)
    return len(NAMES[group]) - 1


# For each word. Its link is its partner in the one-to-one alignment. Its match is the most similar
# word of the other text, whether or not the two are linked.
LINK = _add("word", "link")  # cosine with its link
EXACT = _add("word", "exact")  # its link is the same word
BEST = _add("word", "best")  # cosine with its match
SECOND_BEST = _add("word", "second_best")  # cosine with the next most similar word
SAME_STEM = _add("word", "same_stem")  # its match is a form of the same word
SYNONYM = _add("word", "synonym")  # its match is a synonym
OPPOSED = _add("word", "opposed")  # the other text has an antonym that this text lacks
SPELLING = _add("word", "spelling")  # the highest overlap of letter pairs with any other word
NEAREST_NUMBER = _add("word", "nearest_number")  # smaller / larger, with the closest number
OTHER_SUM = _add("word", "other_sum")  # cosine with the other text's sum
OWN_SUM = _add("word", "own_sum")  # cosine with its own text's sum
OTHER_REMAINDER = _add("word", "other_remainder")  # cosine with the other text's remainder
WEIGHT = _add("word", "weight")  # log(1 + weight)
SHARE = _add("word", "share")  # the root of its share of its text's weight
MATCH_WEIGHT = _add("word", "match_weight")
IS_NUMBER = _add("word", "is_number")
IS_NAME = _add("word", "is_name")
MATCH_IS_NAME = _add("word", "match_is_name")
IS_NEGATION = _add("word", "is_negation")
IS_FUNCTION = _add("word", "is_function")
IS_UNKNOWN = _add("word", "is_unknown")
BEFORE = _add("word", "before")  # cosine of the words before it and before its link
AFTER = _add("word", "after")  # cosine of the words after them
SLOT = _add("word", "slot")  # cosine of their slots; see `roles`
DISTANCE = _add("word", "distance")  # between their positions, as shares of the texts' lengths
SWAPPED = _add("word", "swapped")  # it has swapped slots with another word
NEGATED = _add("word", "negated")  # it or its link, not both, closely follows a negation
EARLINESS = _add("word", "earliness")  # 1 / (1 + position)
IS_NOUN = _add("word", "is_noun")
IS_VERB = _add("word", "is_verb")
IS_ADJECTIVE = _add("word", "is_adjective")
HYPONYM = _add("word", "hyponym")  # it is a kind of its match
HYPERNYM = _add("word", "hypernym")  # its match is a kind of it
SAME_PARENT = _add("word", "same_parent")  # it and its match are kinds of one thing
SAME_FIELD = _add("word", "same_field")  # they share a broad field, such as food
FREQUENCY = _add("word", "frequency")

# For each text. Its remainder is the sum of its words, each weighted by how poorly it is matched.
LENGTH = _add("text", "length")
TOTAL_WEIGHT = _add("text", "total_weight")
COHERENCE = _add("text", "coherence")  # the length of its sum over its weight
REMAINDER_SHARE = _add("text", "remainder_share")
REMAINDER_WEIGHT = _add("text", "remainder_weight")
MEAN_BEST = _add("text", "mean_best")  # the weighted mean of BEST
OVERLAP = _add("text", "overlap")  # the mean of EXACT
ORDER_KEPT = _add("text", "order_kept")  # the share of words whose link follows the previous link
HAS_NEGATION = _add("text", "has_negation")
HAS_NUMBER = _add("text", "has_number")
HAS_OWN_NUMBER = _add("text", "has_own_number")  # one that the other text lacks
HEAVIEST_UNMATCHED = _add("text", "heaviest_unmatched")  # the highest WEIGHT * (1 - BEST)
OPPOSED_SHARE = _add("text", "opposed_share")  # the root of the OPPOSED share of its weight
SWAPPED_SHARE = _add("text", "swapped_share")  # the same for SWAPPED

# For the pair.
SUMS = _add("pair", "sums")  # cosine of the two sums
REMAINDERS = _add("pair", "remainders")  # cosine of the two remainders
FIRST_WORDS = _add("pair", "first_words")  # cosine of the two first words
ONE_NEGATED = _add("pair", "one_negated")  # exactly one text has a negation
SQUARED_SUMS = _add("pair", "squared_sums")  # SUMS, with the weights squared
ROOTED_SUMS = _add("pair", "rooted_sums")  # SUMS, with the roots of the weights
ENCODER = _add("pair", "encoder")  # cosine of the encoder's vectors; 0 without an encoder

WORD_WIDTH, TEXT_WIDTH, PAIR_WIDTH = (len(names) for names in NAMES.values())
