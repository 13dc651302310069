"""The columns of the default scorer's features. A stored head depends on their meaning and order."""

# For each word of a text.
LINK = 0  # cosine of its link
EXACT = 1  # linked to the same word
BEST = 2  # best cosine in the other text
SECOND_BEST = 3  # second best cosine
SAME_STEM = 4  # best match has its stem
SYNONYM = 5  # best match is a synonym
OPPOSED = 6  # the other text has its antonym
SPELLING = 7  # best match in spelling
NEAREST_NUMBER = 8  # nearest number, as a ratio
OTHER_SUM = 9  # cosine with the other sum
OWN_SUM = 10  # cosine with its own sum
OTHER_REMAINDER = 11  # cosine with the other text's unmatched remainder
WEIGHT = 12
SHARE = 13  # share of its text's weight
MATCH_WEIGHT = 14  # best match's weight
IS_NUMBER = 15
IS_NAME = 16
MATCH_IS_NAME = 17  # best match is a name
IS_NEGATION = 18
IS_FUNCTION = 19  # is a function word
IS_UNKNOWN = 20
BEFORE = 21  # cosine of the words before it and its partner
AFTER = 22  # cosine of the words after them
SLOT = 23  # cosine of their slots
DISTANCE = 24  # distance between their places
SWAPPED = 25  # has swapped roles
NEGATED = 26  # only one of them is negated
EARLINESS = 27  # is near the start
IS_NOUN = 28
IS_VERB = 29
IS_ADJECTIVE = 30
HYPONYM = 31  # is a kind of its best match
HYPERNYM = 32  # best match is a kind of it
SAME_PARENT = 33  # best match has its parent
SAME_FIELD = 34  # best match is of its field
FREQUENCY = 35
WORD_WIDTH = 36

# For each text.
LENGTH = 0  # words
TOTAL_WEIGHT = 1  # weight
COHERENCE = 2  # length of the sum over the weight
REST_SHARE = 3  # unmatched share of the weight
REST_WEIGHT = 4  # unmatched weight
MEAN_BEST = 5  # weighted best cosine
OVERLAP = 6  # share of words in the other text
ORDER_KEPT = 7  # share of linked neighbours that stay so
HAS_NEGATION = 8
HAS_NUMBER = 9
HAS_OWN_NUMBER = 10  # has a number that the other lacks
HEAVIEST_UNMATCHED = 11  # weight of its heaviest unmatched word
OPPOSED_SHARE = 12  # share of the weight that is opposed
SWAPPED_SHARE = 13  # share of the weight that swapped roles
TEXT_WIDTH = 14

# For the pair.
SUMS = 0  # cosine of sums
REMAINDERS = 1  # cosine of remainders
FIRST_WORDS = 2  # cosine of first words
ONE_NEGATED = 3  # one is negated
SQUARED_SUMS = 4  # cosine of sums with the weights squared
ROOTED_SUMS = 5  # cosine of sums with the weights' roots
PAIR_WIDTH = 6
