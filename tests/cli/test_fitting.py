"""`evaluate --precision`, and what `fit` says of its gain."""

import json
from pathlib import Path

import numpy as np
import pytest
from samples import word_salad

from spacy_sts.arrays.pairs import Pairs
from spacy_sts.cli.fitting import check_gain
from spacy_sts.errors import InputError


def write_pairs(count, labels=("no", "yes")):
    """Write pairs of eight words, of which a no shares none and a yes shares six."""
    lines = ["text1,text2,label"]
    for i, (a, b) in enumerate(zip(word_salad(count, seed=1), word_salad(count, seed=2))):
        shared = 6 * (i % 2)
        other = " ".join(a.split()[:shared] + b.split()[shared:])
        lines.append(f"{a},{other},{labels[i % len(labels)]}")
    Path("f.csv").write_text("\n".join(lines))


def test_evaluate_finds_the_threshold_for_a_precision(command):
    write_pairs(80)
    run = "evaluate", "f.csv", "--method", "ji", "--precision"
    found = json.loads(command(*run, 0.9, "--json").out)["methods"]["ji"]["for_precision"]
    assert "Worst misses" not in command(*run, 0.9).out
    assert found["recall"]["value"] == 1 and 0.9 <= found["precision"]["low"] < 1
    assert f"{found['threshold']:.3f}" in command(*run, 0.9).out
    assert "too few labels" in (out := command(*run, 0.95).out) and "takes 59 pairs" in out
    command(*run, 95, fails="between 0 and 1")
    write_pairs(12, labels=(0, 3, 5))
    command(*run, 0.9, fails="yes and no")


def test_fit_reports_its_held_out_gain(command):
    write_pairs(60, labels=(0.5, 1.2))
    ran = command("fit", "f.csv", "mine", "--scale", 0, 5)
    assert "On 60 held-out pairs" in ran.err and "mean error" in ran.err and "Spearman" in ran.err
    write_pairs(10)
    assert "the gain is not measured" in command("fit", "f.csv", "mine").err


def test_a_worse_fit_is_refused_unless_it_is_forced(capsys):
    labels = np.linspace(0, 5, 100)
    pairs = Pairs(word_salad(100, seed=1), word_salad(100, seed=2), labels)

    def check(after, force=False):
        check_gain(pairs, lambda some: some.gold + 0.5, lambda _, held: after(held.gold), 4, force)
        return capsys.readouterr().err

    assert "Warning" not in check(lambda gold: gold)
    assert "no clear gain" in check(lambda gold: gold + 0.5)
    with pytest.raises(InputError, match="nothing was written"):
        check(lambda gold: 5 - gold)
    assert "mean error and Spearman worse" in check(lambda gold: 5 - gold, force=True)
