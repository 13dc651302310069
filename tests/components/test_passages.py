"""`sts_passages` and `sts_find`, as a user calls them."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

RENT = "The tenant pays the rent on the first day of each month."
PETS = "Dogs and cats are welcome in the garden."
KEYS = "Lost keys are replaced by the caretaker."
BINS = "Rubbish is collected every Tuesday morning."
FIRE = "Smoke alarms are tested twice a year."
NOTE = "This is required by law."
KEYS_REWORDED = "The caretaker replaces any keys that get lost."
FIRE_REWORDED = "Twice a year, someone tests the smoke alarms."


@pytest.fixture
def compare(sts):
    """Each passage as (status, left text, right text), with "moved" in the status if it has."""

    def run(left, right):
        a, b = (sts(text if isinstance(text, str) else " ".join(text)) for text in (left, right))
        return [
            (p.status + " moved" * p.moved, p.left and p.left.text, p.right and p.right.text)
            for p in a._.sts_passages(b)
        ]

    return run


def same(*sentences, moved=False):
    return [("same" + " moved" * moved, sentence, sentence) for sentence in sentences]


def test_each_status_and_its_score(sts, compare):
    old, new = [RENT, PETS, KEYS, BINS], [RENT, KEYS_REWORDED, BINS, FIRE]
    assert compare(old, new) == [
        *same(RENT),
        ("dropped", PETS, None),
        ("changed", KEYS, KEYS_REWORDED),
        *same(BINS),
        ("added", None, FIRE),
    ]
    scores = [p.score for p in sts(" ".join(old))._.sts_passages(sts(" ".join(new)))]
    assert scores == pytest.approx([5, 0, sts(KEYS)._.sts(sts(KEYS_REWORDED)), 5, 0], abs=1e-5)


def test_only_the_block_that_moved_is_moved_and_its_dropped_sentence_goes_with_it(compare):
    assert compare(
        [KEYS, NOTE, FIRE, RENT, PETS, BINS], [RENT, PETS, BINS, KEYS_REWORDED, FIRE]
    ) == [
        *same(RENT, PETS, BINS),
        ("changed moved", KEYS, KEYS_REWORDED),
        ("dropped", NOTE, None),
        *same(FIRE, moved=True),
    ]


@pytest.mark.parametrize(
    "parts",
    [
        "Dogs are welcome in the garden. Cats must stay indoors.",
        "Dogs are welcome in the garden. But cats may not stay indoors.",
        "Dogs are welcome. In the garden, that is. Cats must stay indoors.",
    ],
)
def test_a_split_or_joined_sentence_is_one_passage(compare, parts):
    whole = "Dogs are welcome in the garden, and cats must stay indoors."
    assert compare([RENT, whole, BINS], [RENT, parts, FIRE, BINS]) == [
        *same(RENT),
        ("changed", whole, parts),
        ("added", None, FIRE),
        *same(BINS),
    ]
    assert compare([parts], [whole]) == [("changed", parts, whole)]


def test_a_text_that_is_only_cut_in_another_place_is_the_same(compare):
    old, new = (
        "Garden rules\n\nfor dogs and cats apply.",
        "Garden rules for dogs\n\nand cats apply.",
    )
    assert compare(old, new) == [("same", old, new)]


def test_neighbours_decide_among_repeated_sentences(compare):
    old = [KEYS, NOTE, FIRE, NOTE, BINS, NOTE]
    statuses = [p[0] for p in compare(old, [KEYS_REWORDED, NOTE, FIRE_REWORDED, BINS, NOTE])]
    assert statuses == ["changed", "same", "changed", "dropped", "same", "same"]
    edited = "This is not required by law."
    assert compare(old, [KEYS, edited, *old[2:]])[:2] == [*same(KEYS), ("changed", NOTE, edited)]
    moved = compare([KEYS, NOTE, RENT, PETS, FIRE, NOTE], [RENT, PETS, FIRE, NOTE, KEYS, NOTE])
    assert moved == [*same(RENT, PETS, FIRE, NOTE), *same(KEYS, NOTE, moved=True)]


def test_values_that_two_sections_swap_have_changed_and_not_moved(compare):
    low, high = "The fee is 10 euros.", "The fee is 90 euros."
    assert compare([KEYS, low, BINS, high], [KEYS, high, BINS, low]) == [
        *same(KEYS),
        ("changed", low, high),
        *same(BINS),
        ("changed", high, low),
    ]


def test_a_list_of_near_copies_keeps_its_rows_after_an_insertion(compare):
    old = [f"Room {100 + i} costs {40 + i} euros." for i in range(30)]
    new = [f"Room {100 + i} costs {41 + i} euros." for i in range(30)]
    found = compare(old, [*new[:10], PETS, *new[10:]])
    assert [p[1:] for p in found if p[0] == "changed"] == list(zip(old, new))


def test_renumbered_and_rewrapped_clauses_are_the_same(compare):
    new = f"1. {PETS}\n2. " + RENT.replace(" first ", "\n   first ") + f"\n3. {BINS}"
    assert [p[0] for p in compare(f"1. {RENT}\n2. {BINS}", new)] == ["added", "same", "same"]


def test_the_other_text_may_be_a_string(sts):
    passages = sts(f"{RENT} {KEYS}")._.sts_passages(f"{RENT} {KEYS_REWORDED}")
    assert [(p.status, p.right.text) for p in passages] == [
        ("same", RENT),
        ("changed", KEYS_REWORDED),
    ]


def test_a_parsers_sentences_and_spans(new_parser):
    nlp = new_parser()
    nlp.add_pipe("sts")
    a, b = nlp(f"{RENT} {PETS} {KEYS}"), nlp(f"{PETS} {KEYS_REWORDED}")
    assert [p.left for p in a._.sts_passages(b)] == list(a.sents)
    part = a[list(a.sents)[1].start :]
    assert [p.left for p in part._.sts_passages(b)] == list(a.sents)[1:]


@given(
    *[st.lists(st.sampled_from([RENT, PETS, KEYS, KEYS_REWORDED, NOTE, "Yes!"]), max_size=9)] * 2
)
def test_every_sentence_is_in_exactly_one_passage(sts, old, new):
    a, b = sts(" ".join(old)), sts(" ".join(new))
    passages = a._.sts_passages(b)
    assert sorted(t.i for p in passages for t in p.left or ()) == list(range(len(a)))
    assert [t.i for p in passages for t in p.right or ()] == list(range(len(b)))
    assert all((p.status, p.moved) == ("same", False) for p in a._.sts_passages(a))
    assert passages._repr_html_().count("sts-left") >= bool(old)
    assert not a.has_annotation("SENT_START") or len(a) < 2


def test_empty_and_unrelated_texts(compare):
    assert compare("", " \n") == []
    assert compare([RENT], "") == [("dropped", RENT, None)]
    assert compare("\n", [RENT]) == [("added", None, RENT)]
    statuses = [p[0] for p in compare([RENT, PETS], [BINS, FIRE])]
    assert statuses == ["dropped", "dropped", "added", "added"]


def test_one_sentence_repeated_beyond_the_length_of_a_scored_text(compare):
    found = compare([RENT] * 8000, [RENT] * 3000 + [PETS] + [RENT] * 5000)
    assert found == same(RENT) * 3000 + [("added", None, PETS)] + same(RENT) * 5000
    edited = RENT.replace("first", "last")
    assert compare([RENT] * 500, [edited] * 500) == [("changed", RENT, edited)] * 500


def test_find_gives_the_best_passages_without_overlap(sts):
    doc = sts(" ".join([RENT, PETS, KEYS, BINS, FIRE]))
    found = doc._.sts_find(KEYS_REWORDED)
    assert len(found) == 3 and found[0][0].text == KEYS
    assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)
    for span, score in found:
        assert score == pytest.approx(span._.sts(sts(KEYS_REWORDED)), abs=1e-5)
    tokens = [t.i for span, _ in doc._.sts_find(sts(KEYS_REWORDED), k=50) for t in span]
    assert sorted(tokens) == list(range(len(doc)))
    assert doc._.sts_find(f"{PETS} {KEYS} {BINS}", k=1)[0][0].text == f"{PETS} {KEYS} {BINS}"
    assert doc._.sts_find(" ") == sts("")._.sts_find(RENT) == []


def test_find_in_a_long_text(sts):
    doc = sts(" ".join([RENT, PETS] * 400 + [FIRE] + [BINS] * 400))
    assert doc._.sts_find(FIRE_REWORDED, k=1)[0][0].text == FIRE
    assert len(doc._.sts_find(RENT, k=300)) == 300


def test_mistakes_are_named(sts):
    doc = sts(RENT)
    with pytest.raises(TypeError, match="a string, a Doc or a Span"):
        doc._.sts_passages([PETS])
    with pytest.raises(ValueError, match="from 1 up"):
        doc._.sts_find(PETS, k=0)
    with pytest.raises(ValueError):
        doc._.sts_passages(spacy.blank("de")("Die Miete ist fällig."))


def test_half_a_surrogate_pair_in_the_other_text(sts):
    first, *_ = sts(f"{RENT} {PETS}")._.sts_passages(f"{RENT} {PETS} \ud83d")
    assert (first.status, first.right.text) == ("same", RENT)
