"""What a pair's score owes to the other pairs, and the least score that makes a match."""

import numpy as np
from scipy.special import expit, logit

from ...arrays.ranking import ranks_in_groups
from ..pairs import ScoredPairs

# What a pair loses, in log-odds, if its right record surely belongs to another left one.
_RIVAL_PENALTY = 4.0
_SURE_SCORE = 4.0
_MOST_LOG_ODDS = 30.0
# The least score, for lists in which half of the left records have a partner.
LEAST_SCORE = 1.25
# The share with a partner is estimated as if there were so many more records, half of them with one.
_PRIOR_RECORDS = 20
_MOST_SHIFT = 4.0  # in log-odds
_ROUNDS = 30


def log_odds(scores: np.ndarray) -> np.ndarray:
    """Return the finite log-odds that scores from 0 to 5 stand for."""
    return logit(scores / 5).clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS)


def _exclusiveness(pairs: ScoredPairs) -> float:
    """Return the share of sure matches that have their right record to themselves.

    It is low where many spellings are looked up in one clean list. A rival says little there.
    """
    claims = np.bincount(pairs.best(1).at_least(_SURE_SCORE).b)
    return float((np.count_nonzero(claims == 1) + 1) / (claims.sum() + 2))


def rival_penalties(pairs: ScoredPairs) -> np.ndarray:
    """Return the log-odds that each of these distinct pairs loses to its right record's best other.

    penalty = constant * exclusiveness * P(the rival is a match) * P(it is the better one)
    """
    own = log_odds(pairs.scores)
    order = np.argsort(-own, kind="stable")
    ranks = ranks_in_groups(pairs.b[order])
    best, second = np.full((2, pairs.b.max(initial=0) + 1), -np.inf)
    for place, leaders in ((best, order[ranks == 0]), (second, order[ranks == 1])):
        place[pairs.b[leaders]] = own[leaders]
    rival = np.where(own == best[pairs.b], second[pairs.b], best[pairs.b])
    return _RIVAL_PENALTY * _exclusiveness(pairs) * expit(rival) * expit(rival - own)


def among_rivals(pairs: ScoredPairs) -> ScoredPairs:
    """Lower the score of each pair whose right record fits another left one. A 5 stays."""
    lowered = 5 * expit(logit(pairs.scores / 5) - rival_penalties(pairs))
    return pairs._replace(scores=lowered)


def least_score(pairs: ScoredPairs) -> float:
    """Return the score under which a left record is left unmatched.

    The more left records have a partner, the less evidence it takes to believe in one more. That
    share is estimated from their best scores, by expectation-maximization.
    """
    evidence = log_odds(pairs.best(1).scores) - logit(LEAST_SCORE / 5)
    shift = 0.0
    for _ in range(_ROUNDS):
        partnered = expit(evidence + shift).sum() + _PRIOR_RECORDS / 2
        shift = logit(partnered / (len(evidence) + _PRIOR_RECORDS)).clip(-_MOST_SHIFT, _MOST_SHIFT)
    return round(float(5 * expit(logit(LEAST_SCORE / 5) - shift)), 2)
