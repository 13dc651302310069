"""Unlabelled pairs of every degree of likeness, from open text of several genres."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

from ...corpora.natural_pairs import definition_pairs
from ...corpora.nltk_packages import sentences
from ...evaluation import gold as gold_sets
from ..scorer.mining import mine_pairs, ranked_neighbours
from ..scorer.teachers import Pair, Teacher
from . import sources

_POOL_PER_PAIR = 4  # texts among which neighbours are sought, for each pair wanted


def _sample(texts: Sequence[str], count: int, words: range = range(3, 26)) -> list[str]:
    usable = [text for text in dict.fromkeys(texts) if len(text.split()) in words]
    return random.Random(0).sample(usable, min(count, len(usable)))


def neighbours(texts: Sequence[str], teacher: Teacher, count: int) -> list[Pair]:
    """Return about `count` pairs of one genre's texts, most of them close in meaning or wording."""
    return mine_pairs(_sample(texts, _POOL_PER_PAIR * count), teacher, count)


def _across_levels(longer: list[str], shorter: list[str], teacher: Teacher) -> list[Pair]:
    """Return each longer text beside a shorter one that is near it in meaning."""
    chosen = ranked_neighbours(teacher.encode(longer), teacher.encode(shorter), 4)
    return [(text, shorter[i]) for text, i in zip(longer, chosen)]


def everyday_genres(gold: Path, teacher: Teacher, scale: float) -> dict[str, list[Pair]]:
    """Return pairs of captions, questions and requests. scale: 1 gives the recipe's numbers."""
    captions = [text for row in sources.revised_snli(gold, "train") for text in row[:2]]
    questions = [question for question, _ in sources.corrected_questions(gold)]
    genres = {
        "captions": (captions, 2600),
        "web questions": (gold_sets.web_questions(gold), 2600),
        "quiz questions": (questions, 1200),
        "desk requests": (gold_sets.support_requests(gold), 1800),
        "assistant requests": (gold_sets.assistant_requests(gold), 2000),
    }
    return {
        name: neighbours(texts, teacher, round(scale * count))
        for name, (texts, count) in genres.items()
    }


def prose_genres(
    teacher: Teacher, scale: float, read: Callable[[str], list[str]] = sentences
) -> dict[str, list[Pair]]:
    """Return pairs of speeches, news and definitions, and of texts of unlike length.

    read: gives the sentences of one of NLTK's data packages.
    """

    def some(count: int) -> int:
        return round(scale * count)

    speeches, prose = read("state_union"), read("framenet_v17")
    paragraphs = [" ".join(speeches[i : i + 3]) for i in range(0, len(speeches), 3)]
    phrases = _sample(read("wordnet"), some(16000), range(2, 7))
    definitions = sorted(set(definition_pairs()))
    return {
        "speeches": neighbours(speeches, teacher, some(1500)),
        "prose": neighbours(prose, teacher, some(1500)),
        "definitions": random.Random(0).sample(definitions, some(1200)),
        "sentence and phrase": _across_levels(
            _sample(prose, some(1500), range(8, 22)), phrases, teacher
        ),
        "paragraph and sentence": _across_levels(
            _sample(paragraphs, some(500), range(35, 75)),
            _sample(speeches, some(1500) * _POOL_PER_PAIR),
            teacher,
        ),
    }
