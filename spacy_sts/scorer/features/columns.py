"""The names and columns of the features.

The kernels read these. A head stores the names of the features that it was fitted on. So a feature
may be added, but one that has been released must keep its name and its meaning.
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
# A word is kept if its link means the same. The others stand in gaps; see `gaps`. A word's
# substitute is the most similar one among those that face it.
KEPT = _add("word", "kept")
JOINED = _add("word", "joined")  # the other text has its letters, with other spaces
ENCLOSED = _add("word", "enclosed")  # its gap lies between the same two words as the facing one
INSERTED = _add("word", "inserted")  # that, and the facing gap is empty
GAP = _add("word", "gap")  # 1 / the size of its gap
FACING = _add("word", "facing")  # 1 / the number of words that face it
SUBSTITUTE = _add("word", "substitute")  # cosine with its substitute
SUBSTITUTE_SPELLING = _add("word", "substitute_spelling")  # their overlap of letter pairs
ONE_SLIP = _add("word", "one_slip")  # they differ by one letter, or by two that are swapped
# The next four are about its substitute, or about its link if that is more similar.
ENTAILED = _add("word", "entailed")  # how likely swapping the two keeps the meaning
CONTRADICTED = _add("word", "contradicted")  # how likely it reverses the meaning
OPPOSITE = _add("word", "opposite")  # they are opposites, and both or neither are negated
NEGATED_OPPOSITE = _add("word", "negated_opposite")  # they are, and only one is negated
CONFLICT = _add("word", "conflict")  # it is part of a changed fact; see `conflicts`
TRANSPOSED = _add("word", "transposed")  # its phrase has changed places with another
# The distance to a neighbouring content word, over the distance between their links. It is at
# most 1, and negative if the links are the other way round.
PREVIOUS_NEAR = _add("word", "previous_near")
NEXT_NEAR = _add("word", "next_near")
REATTACHED = _add("word", "reattached")  # its link stands before a content word from elsewhere
IMPLIES_NEGATION = _add("word", "implies_negation")
IS_CODE = _add("word", "is_code")
IS_PREPOSITION = _add("word", "is_preposition")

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
CHANGED_SHARE = _add("text", "changed_share")  # the share of its words that are not kept
CHANGES = _add("text", "changes")  # log(1 + their number)
CONTENT_CHANGES = _add("text", "content_changes")  # the same for content words
BREAKS = _add("text", "breaks")  # log(1 + how often a kept word's link precedes the last one's)

# For the pair.
SUMS = _add("pair", "sums")  # cosine of the two sums
REMAINDERS = _add("pair", "remainders")  # cosine of the two remainders
FIRST_WORDS = _add("pair", "first_words")  # cosine of the two first words
ONE_NEGATED = _add("pair", "one_negated")  # exactly one text has a negation
SQUARED_SUMS = _add("pair", "squared_sums")  # SUMS, with the weights squared
ROOTED_SUMS = _add("pair", "rooted_sums")  # SUMS, with the roots of the weights
ENCODER = _add("pair", "encoder")  # cosine of the encoder's vectors; 0 without an encoder
CHANGED_FACT = _add("pair", "changed_fact")  # they have a conflict, and one of them is short
OTHER_CODE = _add("pair", "other_code")  # that, in a code, and they have no code in common

WORD_WIDTH, TEXT_WIDTH, PAIR_WIDTH = (len(names) for names in NAMES.values())
