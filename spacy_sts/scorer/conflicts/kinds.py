"""The kinds of conflict, as `sts_explain` names them."""

KINDS = tuple("none number date unit code operator modal negation antonym name word role".split())
NONE, NUMBER, DATE, UNIT, CODE, OPERATOR, MODAL, NEGATION, ANTONYM, NAME, WORD, ROLE = range(12)
