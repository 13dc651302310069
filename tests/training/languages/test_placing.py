"""The steps of the multilingual recipe, on a tiny language."""

import numpy as np
import pytest

from spacy_sts.scorer.batch import Batch
from spacy_sts.scorer.languages import rules_for
from spacy_sts.scorer.text.lexicon import Lexicon
from spacy_sts.training.languages import anchors as anchoring
from spacy_sts.training.languages import placing
from spacy_sts.training.languages.assembling import Language, assemble, english_part
from spacy_sts.training.languages.parallel import aligned_counts
from spacy_sts.training.languages.units import choose_units
from spacy_sts.training.languages.words import word_list
from spacy_sts.training.scorer.teachers import Teacher

SUBJECTS = {"kobieta": "woman", "dziecko": "child", "mężczyzna": "man"}
OBJECTS = {"wodę": "water", "dom": "house", "pieniądze": "money", "samochód": "car"}
SENTENCES = [
    (f"{subject} ma {thing}", f"the {who} has the {what}")
    for subject, who in SUBJECTS.items()
    for thing, what in OBJECTS.items()
]


def test_words_are_aligned_with_their_translations():
    own, english = (Lexicon(rules_for("xx")).split(side) for side in zip(*SENTENCES))
    counts = aligned_counts(own, np.arange(len(own.strings)), english).toarray()
    found = {word: english.strings[row.argmax()] for word, row in zip(own.strings, counts)}
    assert found.items() >= (SUBJECTS | OBJECTS).items()


@pytest.fixture(scope="module")
def words():
    return word_list("pl", 1500)


def test_a_negated_word_is_no_form_of_its_opposite(words):
    assert words.lemmas["kobiety"] == "kobieta"
    assert all(lemma[:3] == "nie" for form, lemma in words.lemmas.items() if form[:3] == "nie")


def test_a_placed_language_shares_the_english_space(sts, words, monkeypatch):
    monkeypatch.setattr(anchoring, "_COUNT", 1000)
    teacher = Teacher()  # it knows no Polish, so the other two sources must do the work
    anchors = anchoring.Anchors(english_part(sts.get_pipe("sts").stored.table, 64), teacher)
    wiktionary = {"szkoła": {"school": 1.0}, "duży": {"big": 1.0}, "mały": {"big": 1.0}}
    units = choose_units(words, rules_for("pl"), wiktionary)
    blend = placing.Blend(neighbours=0.1, mapped=0.1)
    placed = placing.Placer("pl", units, anchors, teacher, wiktionary).place(SENTENCES * 5, blend)
    table = assemble(anchors, {"pl": Language(units, placed)}, own_rows=2000)

    polish = table.with_meta(lang="pl").look_up(["kobiety", "szkoły", "domu", "duży", "mały"])
    english = table.with_meta(lang="en").look_up(["woman", "school", "house"])
    assert (polish.vectors[:3] @ english.vectors.T).argmax(axis=1).tolist() == [0, 1, 2]
    assert polish.stems[:3].tolist() == english.stems.tolist()
    assert polish.stems[3] != polish.stems[4]  # the rules oppose them, whatever a source says
    mixed = Batch(table, ["Kobieta nie ma domu", "The woman has no house"]).vectors()
    assert mixed[0] @ mixed[1] > 0.7
