"""The shipped configs pass spaCy's own checks."""

from pathlib import Path

import pytest
import spacy
from samples import sentences
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.tokens import DocBin

CONFIGS = sorted((Path(__file__).parents[2] / "configs").glob("*.cfg"))


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.name)
def test_debug_config(config, capsys):
    debug_config(config, show_funcs=True, show_vars=True)
    assert "Config is valid" in capsys.readouterr().out


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """spaCy fails a corpus of under 100 texts."""
    folder, docs = (
        tmp_path_factory.mktemp("data"),
        list(spacy.load("en_core_web_sm").pipe(sentences(130))),
    )
    for doc in docs:
        doc.cats = {"odd": len(doc.text) % 2, "even": 1 - len(doc.text) % 2}
    DocBin(docs=docs[:120]).to_disk(folder / "train.spacy")
    DocBin(docs=docs[120:]).to_disk(folder / "dev.spacy")
    return folder


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.name)
def test_debug_data(config, data, lm, corpus, capsys, monkeypatch):
    monkeypatch.chdir(data)
    paths = {"paths.lm": str(lm), "paths.texts": str(corpus)} if config.stem == "clss2014" else {}
    debug_data(config, config_overrides=paths, silent=False)
    assert "Pipeline can be initialized with data" in capsys.readouterr().out
