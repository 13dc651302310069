"""Small jobs run in the interpreter, and give what the compiled kernels give."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from samples import TEXTS

import spacy_sts

FIRST_RUN = """
import json, sys, spacy
from spacy_sts.scorer.features.pairs import _describe
sts = spacy.blank("en").add_pipe("sts")
texts = json.loads(sys.argv[1])
scores = sts.pairs(texts[::2], texts[1::2]).tolist()
print(json.dumps([scores, sts.encode(texts[:1])[0].tolist(), len(_describe.compiled.overloads)]))
"""


def test_a_first_run_compiles_nothing_and_scores_the_same(sts, tmp_path):
    texts = [
        *TEXTS,
        "Tom did not pay Jim $5 at 9.",
        "Jim paid Tom $7 at ten.",
        "AB 12",
        "ab12 zqxv",
    ]
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", FIRST_RUN, json.dumps(texts)]
    scores, vector, compiled = json.loads(subprocess.check_output(command, env=environment))
    assert compiled == 0 and not list(tmp_path.rglob("*.nbc"))

    component = sts.get_pipe("sts")
    many = component.pairs(texts[::2] * 20, texts[1::2] * 20)  # too many to interpret
    assert scores == pytest.approx(many[: len(scores)], abs=1e-5)
    assert vector == pytest.approx(component.encode(texts * 3000)[0], abs=1e-5)


SOURCES = {
    "constants": "STEP = 1\nSCALE = 1",
    "helping": "from .arrays.kernels import subroutine\n@subroutine\ndef twice(x):\n    return 2 * x",
    "unread": "",
    "probe": """
from . import constants
from .arrays.kernels import kernel
from .constants import STEP
from .helping import twice
@kernel
def probe(x):
    return (twice(x) + STEP) * constants.SCALE
""",
}
REPORT = """
from spacy_sts.probe import probe
print(probe(1), len(probe.compiled.stats.cache_hits))
"""


def test_the_cache_is_renewed_by_whatever_a_kernel_reaches_and_says_so(tmp_path):
    package = tmp_path / "spacy_sts"
    shutil.copytree(Path(spacy_sts.__file__).parent / "arrays", package / "arrays")
    shutil.copy(Path(spacy_sts.__file__).with_name("errors.py"), package)
    for name, source in {"__init__": "", **SOURCES}.items():
        (package / f"{name}.py").write_text(source)
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", "SPACY_STS_PROGRESS": "1"}

    def after_editing(name, old, new):
        file = package / f"{name}.py"
        file.write_text(file.read_text().replace(old, new))
        command = [sys.executable, "-c", REPORT]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        return *map(int, done.stdout.split()), done.stderr.count("spacy-sts compile")

    assert after_editing("unread", "", "") == (3, 0, 1)
    assert after_editing("unread", "", "A = 1") == (3, 1, 0)
    assert after_editing("constants", "STEP = 1", "STEP = 2") == (4, 0, 1)
    assert after_editing("constants", "SCALE = 1", "SCALE = 2") == (8, 0, 1)
    assert after_editing("helping", "2 * x", "3 * x") == (10, 0, 1)


AFTER_COMPILING = """
import spacy, spacy_sts
from samples import sentences
nlp = spacy.blank("en")
sts = nlp.add_pipe("sts", config={"fast": True})
texts = [f"{text} {i}" for i, text in enumerate(sentences(300))]
sts.pairs(texts, texts[::-1]), sts.encode(texts), spacy_sts.group_duplicates(nlp, texts)
spacy_sts.match(nlp, texts[:99], texts[99:], records=True, one_to_one=True)
index = spacy_sts.Index(nlp)
index.add(texts)
index.search(texts[0])
"""


def test_after_the_compile_command_no_job_compiles(tmp_path):
    paths = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": paths}
    subprocess.run([sys.executable, "-m", "spacy_sts", "compile"], env=environment, check=True)
    compiled = set(tmp_path.rglob("*.nbc"))
    subprocess.run([sys.executable, "-c", AFTER_COMPILING], env=environment, check=True)
    assert compiled and set(tmp_path.rglob("*.nbc")) == compiled
