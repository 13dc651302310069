"""Training pairs made by rule from others, for the blind spots of entailment models."""

import random
import re
from collections.abc import Callable, Iterator, Sequence

from rapidfuzz.distance import Postfix, Prefix

from ..scorer.edits import Editor
from .examples import APART, CONTRADICTS, NOT_SAME, SAME, UNKNOWN, Example, Targets

# Each group's members exclude each other where they stand in the same place.
_RIVALS = (
    ("is", "was", "will be"),
    ("are", "were", "will be"),
    ("has been", "will be"),
    ("must", "may", "must not", "need not"),
    ("have to", "are allowed to", "don't have to"),
    ("can", "must"),
    ("will", "might"),
    ("all", "some", "most", "no"),
    ("always", "sometimes", "never"),
    ("before", "after"),
    ("at least", "at most", "exactly"),
    ("if", "unless"),
    ("When", "Where", "Why", "How"),
    ("he", "she", "they"),
    ("He", "She", "They", "We"),
    ("my", "your", "their"),
    ("with", "without"),
    ("left", "right"),
    ("above", "below", "beside"),
    ("behind", "in front of"),
)
_AMOUNT = re.compile(r"\b(by|to|from)(?= [$£€]?\d)")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{3,}")
_CONTEXT_WORDS = 2  # the most that is left of a shared start or end


class FactEditor:
    """Each edit returns a text with one fact changed, or None if it does not apply."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def rival(self, text: str) -> str | None:
        """Change a tense, a modal, a quantifier, a question word, a person or a place."""
        found = [
            (match, group)
            for group in _RIVALS
            for word in group
            if (match := re.search(rf"\b{word}\b(?!'| not)", text))
        ]
        if not found:
            return None
        # Forms of "be" are in most texts, so rarer groups go first.
        match, group = max(self.rng.choices(found, k=2), key=lambda item: _RIVALS.index(item[1]))
        other = self.rng.choice([word for word in group if word != match[0]])
        return text[: match.start()] + other + text[match.end() :]

    def amount(self, text: str) -> str | None:
        """Say "rose to 5%" for "rose by 5%"."""
        new = _AMOUNT.sub(lambda match: "by" if match[0] == "to" else "to", text, count=1)
        return new if new != text else None

    def move_only(self, text: str) -> tuple[str, str] | None:
        """Return the text twice, with "only" before its subject and before a later phrase."""
        match = re.match(r"(The|My|Our|She|He|We|They)\b(.{8,}?) ((?:the|on|in|at|for) .+)", text)
        if not match or "only" in text:
            return None
        return f"Only {text[0].lower()}{text[1:]}", f"{match[1]}{match[2]} only {match[3]}"

    def respell_name(self, text: str) -> str | None:
        """Change one letter of a name, which makes it another."""
        if not (match := _NAME.search(text)):
            return None
        place = self.rng.randrange(match.start() + 1, match.end())
        kind = "aeiou" if text[place] in "aeiou" else "dlmnrst"
        return text[:place] + self.rng.choice(kind.replace(text[place], "")) + text[place + 1 :]


def edited_examples(
    alike: Sequence[Example], editor: Editor, each: int, rng: random.Random
) -> Iterator[Example]:
    """Yield about `each` pairs for each edit. alike: pairs that mean the same.

    Most are edited on one side of a rewording, so that the change hides among harmless ones.
    """
    facts = FactEditor(rng)
    edits: list[tuple[Callable[[str], str | None], Targets, float]] = [
        (editor.negate, CONTRADICTS, 0.7),
        (editor.oppose, NOT_SAME, 1),
        (editor.renumber, CONTRADICTS, 1),
        (editor.swap_roles, APART, 1),
        (facts.rival, NOT_SAME, 4),
        (facts.amount, APART, 0.4),
        (facts.respell_name, APART, 0.6),
        (editor.misspell, SAME, 1),
        (editor.add_courtesy, SAME, 1.5),
    ]
    for edit, targets, share in edits:
        made: list[Example] = []
        for pair in rng.sample(alike, len(alike)):
            kept, changed = rng.sample(pair[:2], 2)
            if new := edit(changed):
                kept = changed if targets != SAME and rng.random() < 0.3 else kept
                # A question states nothing, so nothing contradicts it.
                is_question = targets == CONTRADICTS and new.endswith("?")
                made.append(Example(kept, new, APART if is_question else targets))
            if len(made) >= share * each:
                break
        yield from made
    moved = filter(None, (facts.move_only(pair.left) for pair in rng.sample(alike, len(alike))))
    yield from (Example(*pair, APART) for pair, _ in zip(moved, range(each // 3)))


def cut_to_difference(example: Example, rng: random.Random) -> Example | None:
    """Return a pair with little left of the words that both texts start or end with."""
    left, right = example.left.split(), example.right.split()
    start = Prefix.similarity(left, right)
    end = Postfix.similarity(left[start:], right[start:])
    context = rng.choice([1, _CONTEXT_WORDS, _CONTEXT_WORDS])
    start, end = max(start - context, 0), max(end - context, 0)
    if not start + end:
        return None
    left, right = left[start : len(left) - end], right[start : len(right) - end]
    return Example(" ".join(left), " ".join(right), Targets(same=example.targets.same))


def with_shared_text(example: Example, shared: str, rng: random.Random) -> Example:
    """Return a pair with one more sentence on both sides, which changes no relation."""
    left, right = (
        text if text[-1] in ".?!" else f"{text}." for text in (example.left, example.right)
    )
    targets = example.targets._replace(likeness=UNKNOWN, cosine=UNKNOWN)
    if rng.random() < 0.5:
        return Example(f"{shared} {left}", f"{shared} {right}", targets)
    return Example(f"{left} {shared}", f"{right} {shared}", targets)


def retyped(example: Example, rng: random.Random) -> Example:
    """Return a pair in which a text may have lost its capitals or its final punctuation."""

    def casual(text: str) -> str:
        chance = rng.random()
        text = text.rstrip(".?!") or text if chance < 0.12 else text
        return text.lower() if 0.05 < chance < 0.15 else text

    return Example(casual(example.left), casual(example.right), example.targets)
