import sys
from typing import NamedTuple

import pytest
import spacy
from hypothesis import HealthCheck, settings
from pipelines import KINDS, add_components
from samples import sentences

from spacy_sts.cli import main
from spacy_sts.corpora.corpus import Corpus
from spacy_sts.training.scode.language_model import train_ngrams

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    """A skipped test is a failure: everything here can be installed."""
    if session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped"):
        session.exitstatus = 1


@pytest.fixture(scope="session")
def new_parser():
    """Makes a pipeline of its own each time, around one loaded parser."""
    base = spacy.load("en_core_web_sm", exclude=["ner", "senter"])

    def make():
        nlp = spacy.blank("en")
        for name in base.pipe_names:
            nlp.add_pipe(name, source=base)
        return nlp

    return make


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "a.txt").write_text("\n".join(sentences(300)), "utf8")
    return folder


@pytest.fixture(scope="session")
def lm(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lm")
    train_ngrams(Corpus(corpus), spacy.blank("en")).to_disk(folder)
    return folder


@pytest.fixture(scope="session", params=KINDS)
def kind(request):
    return KINDS[request.param]


@pytest.fixture(scope="session")
def pipeline(kind, lm):
    base = (
        spacy.load("en_core_web_sm", exclude=["ner", "senter"])
        if kind.parses
        else spacy.blank("en")
    )
    return add_components(base, kind, lm)


@pytest.fixture(scope="session")
def sts():
    """A pipeline with the default scorer. Do not fit it."""
    nlp = spacy.blank("en")
    nlp.add_pipe("sts")
    return nlp


class Ran(NamedTuple):
    out: str
    err: str


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs `spacy-sts` in this process, in a scratch folder. With `fails`, it must say that."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=None):
        monkeypatch.setattr(sys, "argv", ["spacy-sts", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        ran = Ran(*capsys.readouterr())
        if fails is None:
            assert not stop.value.code, ran.err
        else:
            assert fails in str(stop.value.code)
            assert ran.out == ""
        return ran

    return run
