"""Small jobs run in the interpreter, and give what the compiled kernels give."""

import json
import os
import subprocess
import sys

import pytest
from samples import TEXTS

FIRST_RUN = """
import json, sys, spacy
from spacy_sts.scorer.features.pairs import describe
sts = spacy.blank("en").add_pipe("sts")
texts = json.loads(sys.argv[1])
scores = sts.pairs(texts[::2], texts[1::2]).tolist()
print(json.dumps([scores, sts.encode(texts[:1])[0].tolist(), len(describe.overloads)]))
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
    many = component.pairs(texts[::2] * 200, texts[1::2] * 200)  # too many to interpret
    assert scores == pytest.approx(many[: len(scores)], abs=1e-5)
    assert vector == pytest.approx(component.encode(texts * 3000)[0], abs=1e-5)
