import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sts import Index
from spacy_sts.errors import InputError
from spacy_sts.storage.strings import pack_strings, unpack_strings
from spacy_sts.vectors.mixture import Mixture

MODEL = Mixture({"lang": "en"}, {"weights": np.arange(15.0)})

KILLED_SAVE = """
import os, signal, sys, spacy, spacy_sts
index = spacy_sts.Index(spacy.blank("en")).from_disk(sys.argv[1])
index.add(["a new text"])
replace = os.replace
def dying(source, target):
    if os.path.dirname(target) == sys.argv[1] and str(target).endswith("meta.json"):
        os.kill(os.getpid(), signal.SIGKILL)
    replace(source, target)
os.replace = dying
index.to_disk(sys.argv[1])
"""


def test_an_index_survives_a_kill_during_saving(sts, tmp_path):
    index, folder = Index(sts), tmp_path.resolve() / "index"
    index.add(["an old text"])
    index.to_disk(folder)
    count = len(list(folder.iterdir()))
    assert subprocess.run([sys.executable, "-c", KILLED_SAVE, folder]).returncode == -signal.SIGKILL
    assert Index(sts).from_disk(folder).search("text") == index.search("text")
    index.to_disk(folder)
    assert len(list(folder.iterdir())) == count


@pytest.mark.parametrize("step", range(2))
def test_a_save_that_fails_at_any_step_leaves_the_old_model(tmp_path, monkeypatch, step):
    MODEL.to_disk(tmp_path / "model")
    replace, done = os.replace, []

    def failing(*paths):
        if len(done) == step:
            raise OSError("disk full")
        done.append(replace(*paths))

    monkeypatch.setattr(os, "replace", failing)
    with pytest.raises(OSError, match="disk full"):
        Mixture({"lang": "en"}, {"weights": np.ones(15)}).to_disk(tmp_path / "model")
    assert Mixture.from_disk(tmp_path / "model").fingerprint == MODEL.fingerprint
    assert [file.name for file in tmp_path.iterdir()] == ["model"]


def test_a_folder_of_other_files_is_not_overwritten(tmp_path):
    (tmp_path / "meta.json").write_text('{"lang": "en"}')
    with pytest.raises(InputError, match="new or empty folder"):
        MODEL.to_disk(tmp_path)


def test_a_model_of_another_kind_is_not_overwritten(command, corpus):
    MODEL.to_disk("mixture")
    command("train-lm", corpus, "mixture", fails="would destroy")
    command("train-lm", corpus, corpus / "lm", fails="inside the corpus")
    Path("f.csv").write_text("text1,text2\na,b")
    command("score", "f.csv", "--pipeline", "mixture", fails="as --model")


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]))))
def test_strings_come_back(strings):
    assert unpack_strings("s", pack_strings("s", strings)) == strings


@settings(max_examples=400)
@given(
    st.sampled_from(["*.npy", "*.json", "bytes"]),
    st.floats(0, 1),
    st.integers(0, 300),
    st.binary(max_size=2),
)
def test_a_fuzzed_model_is_refused_or_unchanged(tmp_path, part, where, removed, added):
    def damaged(data):
        at = int(where * len(data))
        return data[:at] + added + data[at + removed % 3 ** (removed % 7) :]

    shutil.rmtree(folder := tmp_path / "model", ignore_errors=True)
    MODEL.to_disk(folder)
    for file in folder.glob(part):
        file.write_bytes(damaged(file.read_bytes()))
    try:
        found = (
            Mixture.from_bytes(damaged(MODEL.to_bytes()))
            if part == "bytes"
            else Mixture.from_disk(folder)
        )
    except InputError:
        return
    assert found.fingerprint == MODEL.fingerprint
