"""The kinds of conflict, as `sts_explain` names them."""

# Those that the kernels mark. `policy/rules.py` adds more.
KINDS = tuple("none number date unit code operator modal negation antonym name word role".split())
NONE, NUMBER, DATE, UNIT, CODE, OPERATOR, MODAL, NEGATION, ANTONYM, NAME, WORD, ROLE = range(12)

# These say why a pair did not reach 4.0, but are no changed facts: they may be mere rewordings.
WEAK = frozenset({"word", "addition"})
