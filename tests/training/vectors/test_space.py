import bz2
import gzip
import json
import lzma
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
import spacy
from distributed import Client
from samples import sentences
from spacy.tokens import DocBin

from spacy_sts.corpora.corpus import Corpus
from spacy_sts.errors import InputError
from spacy_sts.training.vectors import counting as shard_counting
from spacy_sts.training.vectors import space as building
from spacy_sts.vectors.ppmi import Space
from spacy_sts.vectors.settings import PAPER, SpaceSettings

TEXTS = sentences(200)
PLAIN = {"pipeline": "blank:en", "normalisation": "lower"}


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setenv("SPACY_STS_THREADS", "1")


def content(corpus, output, **options):
    return building.build_space(Corpus(corpus), output, **options).with_meta(sources=[]).fingerprint


def test_every_format_gives_the_same_space(tmp_path):
    tagger = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
    text = "\n".join(TEXTS).encode()
    jsonl = "\n".join(json.dumps({"Text": t}) for t in TEXTS).encode()
    files = {
        "a.txt": text,
        "b.TXT": b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n"),
        "c.txt.gz": gzip.compress(text),
        "d.jsonl.bz2": bz2.compress(jsonl),
        "e.spacy.xz": lzma.compress(DocBin(docs=tagger.pipe(TEXTS)).to_bytes()),
        "f.spacy": DocBin(docs=spacy.blank("en").pipe(TEXTS)).to_bytes(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert len({content(tmp_path / name, tmp_path / "space") for name in files}) == 1
    assert "slice" in Space.from_disk(tmp_path / "space").words


def test_settings_are_stored_and_used(command, corpus):
    options = [
        "--window",
        2,
        "--min-count",
        1,
        "--normalisation",
        "lower",
        "--pipeline",
        "blank:en",
    ]
    command("build-space", corpus, "space", *options)
    nlp = spacy.blank("en")
    meta = nlp.add_pipe("sts_vectors", config={"model": "space"}).stored.meta
    assert (meta["window"], meta["min_count"], meta["normalisation"]) == (2, 1, "lower")
    assert nlp("Soup")._.sts_add(nlp("bread")) > nlp("Soup")._.sts_add(nlp("truck")) + 0.3


@pytest.mark.parametrize("keep_stop_words", [False, True])
def test_numbers_and_negations_match_only_themselves(tmp_path, keep_stop_words):
    lines = [f"{word} apples fell" for word in ("12", "13", "two", "three", "never")] * 9
    (tmp_path / "a.txt").write_text("\n".join(TEXTS + lines))
    content(tmp_path / "a.txt", tmp_path / "space", keep_stop_words=keep_stop_words, **PLAIN)
    nlp = spacy.blank("en")
    nlp.add_pipe("sts_vectors", config={"model": str(tmp_path / "space")})
    for a, b in [("12", "13"), ("two", "three"), ("never", "two")]:
        found = nlp(f"{a} apples")._.sts_align(nlp(f"{b} apples"))
        assert found == pytest.approx(1 if keep_stop_words else 0.5, abs=0.05)


BLANK = ["--pipeline", "blank:en", "--normalisation", "lower"]
AS_IN_THE_PAPER = [
    *("--marginals", "before", "--stop-dimensions", "--no-unknown-dimensions"),
    *("--no-exact-numbers", "--no-join-prepositions"),
]


@pytest.fixture
def with_numbers(tmp_path):
    lines = [f"{word} apples fell" for word in ("12", "13", "two", "never")] * 9
    (tmp_path / "a.txt").write_text("\n".join(TEXTS + lines))
    return tmp_path / "a.txt"


@pytest.mark.parametrize(
    "options",
    [
        [],
        AS_IN_THE_PAPER,
        ["--stop-dimensions", "--min-count", 5],
        ["--no-stop-dimensions", "--marginals", "before", "--no-exact-numbers"],
        ["--keep-stop-words"],
    ],
)
def test_saved_counts_give_what_a_new_count_would(command, with_numbers, options):
    command("build-space", with_numbers, "first", "--save-counts", "counts", *BLANK)
    command("build-space", "counts", "derived", *BLANK, *options)
    command("build-space", with_numbers, "counted", *BLANK, *options)
    assert Space.from_disk("derived").fingerprint == Space.from_disk("counted").fingerprint


def test_saved_counts_refuse_what_they_cannot_give(command, corpus):
    command("build-space", corpus, "space", "--save-counts", "space/counts", fails="of its own")
    command("build-space", corpus, "space", "--marginals", "never", fails="before, after")
    command("build-space", corpus, "space", "--save-counts", "counts", *BLANK)
    command("build-space", "counts", "other", *BLANK, "--window", 2, fails="Pass --window 5")
    command("build-space", "counts", "other", fails="Pass --normalisation lower")
    command("build-space", "counts", "counts", *BLANK, fails="would destroy")


@pytest.mark.parametrize("unit_length", [False, True])
def test_the_papers_setting(command, with_numbers, unit_length):
    command("build-space", with_numbers, "space", *BLANK, *AS_IN_THE_PAPER)
    nlp = spacy.blank("en")
    vectors = nlp.add_pipe("sts_vectors", config={"model": "space", "unit_length": unit_length})
    assert vectors.stored.settings == PAPER

    def add(a, b):
        return nlp(a)._.sts_add(nlp(b))

    assert "the" in vectors.dimensions and nlp("the")[0]._.sts_basic.nnz == 0
    assert "the" not in dict(vectors.most_similar("kitchen", k=100))
    assert add("soup Zorblatt", "rice Zorblatt") == pytest.approx(add("soup", "rice"), abs=1e-9)
    assert add("Zorblatt", "Zorblatt") == pytest.approx(1)
    assert add("Zorblatt", "Quindrex") == add("the", "a") == 0
    assert add("12", "13") == add("never apples", "two apples") == pytest.approx(1)


def test_a_space_of_format_1_has_the_settings_that_it_was_built_with(pytestconfig):
    space = Space.from_disk(pytestconfig.rootpath / "tests/stored/1/space")
    assert space.settings == SpaceSettings(
        space.meta["min_count"], "after", False, True, True, False
    )


@pytest.mark.parametrize(
    "name, data, message",
    [
        ("a.txt", b"\n \n", "is empty"),
        ("a.txt", b"Too little text.", "--min-count"),
        ("a.txt", b"...", "--min-count"),
        ("a.txt", "café".encode("cp1252"), "--encoding"),
        ("a.txt.gz", gzip.compress(b"text", mtime=0)[:-6], "Copy it again"),
        ("a.jsonl", b'{"text": "a"}\n{"body": "b"}', 'Line 2 .* "text"'),
        ("a.spacy", b"junk", "DocBin"),
    ],
)
def test_a_bad_corpus_is_explained(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        content(tmp_path / name, tmp_path / "space", **PLAIN)
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_a_very_long_line_is_cut_at_spaces(tmp_path):
    (tmp_path / "a.txt").write_text(line := " ".join(TEXTS * 20))
    pieces = list(Corpus(tmp_path).texts())
    assert len(pieces) > 1 and " ".join(pieces) == line


def test_an_interrupted_build_leaves_the_old_model_and_resumes(corpus, tmp_path, monkeypatch):
    options = {**PLAIN, "shard_size": 500}
    expected = content(corpus, tmp_path / "other", **options)
    old = building.build_space(Corpus(corpus), tmp_path / "space", window=1, **PLAIN)
    count, counted = shard_counting.count_shard, []

    def counting(shard, settings):
        counted.append(shard)
        if len(counted) == 12:
            raise KeyboardInterrupt
        return count(shard, settings)

    monkeypatch.setattr(shard_counting, "count_shard", counting)
    with pytest.raises(KeyboardInterrupt):
        content(corpus, tmp_path / "space", **options)
    assert Space.from_disk(tmp_path / "space").fingerprint == old.fingerprint
    assert content(corpus, tmp_path / "space", **options) == expected
    assert counted.count(counted[0]) == 1


def test_several_processes_give_the_same_space(corpus, tmp_path, monkeypatch):
    expected = content(corpus, tmp_path / "one", **PLAIN)
    monkeypatch.setenv("SPACY_STS_THREADS", "2")
    assert content(corpus, tmp_path / "two", shard_size=1000, **PLAIN) == expected


def test_a_cluster_gives_the_same_space_though_a_worker_is_killed(corpus, tmp_path, monkeypatch):
    expected = content(corpus, tmp_path / "one", **PLAIN)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def dask(*arguments):
            quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *quiet], cwd=tmp_path
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", str(port))
        workers = [dask("worker", address, "--no-nanny", "--nthreads", "2") for _ in range(2)]
        client = stack.enter_context(Client(address, timeout=120))
        client.wait_for_workers(2, timeout=120)
        shards = Corpus.shards

        def with_a_kill(*args, **kwargs):
            for i, shard in enumerate(shards(*args, **kwargs)):
                if i == 15:  # frozen first, so that it dies holding shards
                    workers[0].send_signal(signal.SIGSTOP)
                if i == 19:
                    time.sleep(0.5)
                    workers[0].kill()
                yield shard

        monkeypatch.setattr(Corpus, "shards", with_a_kill)
        assert (
            content(corpus, tmp_path / "many", shard_size=300, scheduler=address, **PLAIN)
            == expected
        )
        assert workers[0].poll() == -signal.SIGKILL
