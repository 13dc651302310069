"""The papers' workflows, on a tiny corpus and made-up gold files in the real formats."""

import hashlib
import json
import shlex
import shutil
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import spacy
from samples import sentences
from scipy import stats
from spacy.cli import app
from weasel.util import load_project_config

from spacy_sts.baselines.strings import jaccard
from spacy_sts.evaluation import clss2014, fetching, metrics
from spacy_sts.evaluation.clss_level import TaskLevel
from spacy_sts.scode.embedding import Embedding
from spacy_sts.scode.observations import SubstituteObservations, WordObservations
from spacy_sts.scode.sources import open_ngrams


def write_gold(folder, count=25, equal=0):
    """Write `count` pairs to each set. In the first `equal` of them, the two texts are the same."""
    for entry in fetching.gold_files():
        file = folder / entry["file"]
        file.parent.mkdir(parents=True, exist_ok=True)
        seed = str(file).replace(".gs.", ".input.")
        pairs = [sentences(2, f"{seed}{i}") for i in range(count)]
        pairs[:equal] = [(left, left) for left, _ in pairs[:equal]]
        labels = [round(4 * jaccard(a, b), 3) for a, b in pairs]
        if ".gs." in file.name:
            lines = map(str, labels)
        elif file.suffix == ".csv":
            lines = (f"{a},{b},{label}" for (a, b), label in zip(pairs, labels))
        else:
            lines = (f"{a}\t{b}" for a, b in pairs)
        file.write_text("\n".join(lines) + "\n")


@pytest.fixture
def run(command, corpus, pytestconfig, monkeypatch):
    """Runs a workflow's scripts in this process, all but the download."""
    monkeypatch.setenv("SPACY_STS_THREADS", "1")
    write_gold(Path("assets/downloads/gold"))
    shutil.copytree(pytestconfig.rootpath / "configs", "configs")
    settings = {"vars.corpus": str(corpus), "vars.seeds": 2}
    shutil.copy(pytestconfig.rootpath / "project.yml", ".")
    project = load_project_config(Path(), overrides=settings)
    scripts = {step["name"]: step["script"] for step in project["commands"]}

    def workflow(name):
        for script in (s for step in project["workflows"][name][1:] for s in scripts[step]):
            _, _, module, *arguments = shlex.split(script)
            if module == "spacy":
                with pytest.raises(SystemExit, match="0"):
                    app(arguments)
            else:
                command(*arguments)
        assert Path(f"results/{name}.png").stat().st_size > 1000
        return json.loads(Path(f"results/{name}.json").read_text()), spacy.load(f"build/{name}")

    return workflow


def test_sts2012(run):
    (training, ablation, test, choices, ours, _), nlp = run("sts2012")
    assert "the paper's setting" in training["title"]
    paper = training["ours"]
    assert paper["overlap"] == ours["ours"]["overlap"]
    assert paper["basic/add"] != choices["ours"]["no stop words as dimensions: basic/add"]
    assert paper["ctx/add"] != choices["ours"]["prepositions joined: ctx/add"]
    assert len(ablation["ours"]) == 4 and training["ours"]["mixture"]["MSRvid"] > 50
    assert test["ours"]["official baseline"]["Mean"] > 95
    assert test["published"]["mixture"]["Mean"] == 60.0
    assert nlp.get_pipe("sts_vectors").stored.meta["sources"] == ["a.txt"]
    text = nlp("A cook slices bread.")
    assert text._.sts_mixture(nlp("A cook slices an onion.")) > text._.sts_mixture(nlp("The bus"))


def test_sts2012_without_counts_measures_the_given_space(command):
    write_gold(Path("gold"))
    assert command("sts2012", "gold").out.count("the given space") == 2


def test_what_each_scode_fit_is_given(lm, new_parser, tmp_path, monkeypatch):
    write_gold(tmp_path)
    level = TaskLevel(new_parser(), tmp_path, "sentence2phrase", seeds=1)
    fit, fits = Embedding.fit, []

    def recording(observations, *args, **kwargs):
        fits.append(observations.parts)
        return fit(observations, *args, **kwargs)

    monkeypatch.setattr(Embedding, "fit", recording)
    list(islice(clss2014.paper_rows(level, open_ngrams(str(lm))), 3))
    words, substitutes = WordObservations, SubstituteObservations
    assert [list(map(type, parts)) for parts in fits] == [
        *([words], [words, words]),
        *([substitutes], [substitutes, substitutes]),
        *([substitutes], [substitutes, words]),
    ]
    for (train,), (again, test) in zip(fits[::2], fits[1::2]):
        assert again is train and list(train.signatures()) != list(test.signatures())
    assert fits[5][1] is fits[1][1]
    assert len(fits[4][0].positions) < len(fits[2][0].positions)


def test_the_masked_models_row(command):
    # The samples share their frames, so a word's substitutes say little about which word it was.
    write_gold(Path("gold"), count=6, equal=3)
    command("clss2014-masked", "gold", "--level", "word", fails="sentence2phrase")
    command("clss2014-masked", "gold", "--level", "sentence2phrase", "--seeds", 1)
    (table,) = json.loads(Path("results/clss2014-masked.json").read_text())
    (row,) = table["ours"].values()
    assert list(row) == ["sentence2phrase train", "sentence2phrase test"]
    assert min(row.values()) > 0.5


def test_clss2014(run):
    tables, nlp = run("clss2014")
    assert len(tables) == 6
    assert (
        sum(row.endswith(" tokens") for row in tables[5]["ours"]) == 2
    )  # one for each smaller model
    for table in tables[:4]:
        assert table["ours"].keys() == table["published"].keys()
        assert table["ours"]["JI"]["Pearson"] == pytest.approx(1, abs=1e-4)
    text = nlp("A cook slices bread.")
    assert text._.sts_scode(nlp("A cook slices an onion.")) > text._.sts_scode(nlp("The bus"))


def test_a_trial_run_takes_a_share_of_each_source(command):
    write_gold(Path("gold"))
    source = "--source", "clss2014", "--gold", "gold"
    command("corpus", "whole", *source)
    command("corpus", "trial", *source, "--share", 0.25)
    whole, trial = (Path(f, "clss2014.txt").read_text().splitlines() for f in ("whole", "trial"))
    places = [whole.index(text) for text in trial]
    assert len(trial) == -(-len(whole) // 4) and set(np.diff(places)) <= {3, 4}


def test_gold_files_are_verified(command, monkeypatch):
    Path("mirror").mkdir()
    Path("mirror/a.txt").write_text("gold")
    entry = {"file": "a.txt", "sha256": hashlib.sha256(b"gold").hexdigest(), "url": "URL"}
    monkeypatch.setattr(fetching, "gold_files", lambda: [entry])
    monkeypatch.setenv("SPACY_STS_GOLD", "mirror")
    command("gold", "out")
    Path("out/a.txt").write_text("damaged")
    command("gold", "out")
    assert Path("out/a.txt").read_text() == "gold"
    Path("mirror/a.txt").write_text("fool's gold")
    command("gold", "other", fails="wrong checksum")
    command("gold", "other", "--mirror", "absent", fails="SPACY_STS_GOLD")


def test_the_projects_assets_are_the_packages_gold_files(pytestconfig):
    assets = load_project_config(pytestconfig.rootpath)["assets"]
    listed = [(f"assets/downloads/gold/{e['file']}", e["url"]) for e in fetching.gold_files()]
    assert [(asset["dest"], asset["url"]) for asset in assets] == listed


def test_metrics():
    x, y = np.random.default_rng(0).integers(5, size=(2, 40)).astype(float)
    assert metrics.spearman(x, y) == pytest.approx(stats.spearmanr(x, y).statistic)
    assert metrics.pearson(x, y) == pytest.approx(stats.pearsonr(x, y).statistic)
    totals = metrics.sts2012_totals([x[:30] + 9, -x[30:]], [x[:30], x[30:]])
    assert (totals["ALLnrm"], totals["Mean"]) == pytest.approx((1, 0.5)) and totals["ALL"] < 0.9
