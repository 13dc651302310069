"""The package as it is built and installed."""

import ast
import json
import shutil
import subprocess
import sys
from importlib.metadata import distributions, requires
from pathlib import Path

import pytest
import spacy
from samples import TEXTS
from spacy.cli.package import package

from spacy_sts.errors import import_extra

REPOSITORY = Path(__file__).parents[2]
CREDITED_AS = {
    "bug_reports": "Firefox bug titles",
    "framenet_v17": "FrameNet 1.7",
    "masc_tagged": "MASC",
    "queries": "Query well-formedness",
    "questions": "Question classification",
    "state_union": "State of the Union",
    "stsb": "STS Benchmark",
}


def test_a_pipeline_without_the_plugin_loads_only_its_factories():
    code = "import spacy, sys; spacy.blank('en'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = {name for name in modules if name.startswith(("spacy_sts", "numba"))}
    assert ours == {"spacy_sts", "spacy_sts.components", "spacy_sts.components.factories"}


def test_the_base_install_is_light(monkeypatch):
    base = " ".join(line for line in requires("spacy-sts") if "extra ==" not in line)
    assert "numba" in base and not any(name in base for name in ("torch", "dask", "nltk"))
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match='pip install "spacy-sts\\[dask\\]"'):
        import_extra("distributed", "dask")


def test_the_wheel_holds_the_licences_and_every_file_of_the_package(tmp_path):
    # A copy, since building leaves files in the source tree.
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE.md"):
        shutil.copy(REPOSITORY / name, tmp_path)
    for name in ("spacy_sts", "licenses"):
        shutil.copytree(
            REPOSITORY / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    files = [file for file in (tmp_path / "spacy_sts").rglob("*") if file.is_file()]
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", tmp_path]
    subprocess.run(build, check=True)
    (wheel,) = tmp_path.glob("dist/*.whl")
    (installed,) = distributions(path=[str(wheel)])
    assert {file.relative_to(tmp_path).as_posix() for file in files} <= set(
        map(str, installed.files)
    )
    assert installed.metadata["License-Expression"] == "MIT"
    for name in ("LICENSE", "NOTICE.md", "licenses/WordNet.txt", "licenses/Apache-2.0.txt"):
        assert installed.read_text(f"licenses/{name}") == (REPOSITORY / name).read_text("utf8")


@pytest.mark.parametrize("model", ["en_scorer", "en_space"])
def test_the_notice_credits_every_source_that_a_shipped_model_names(model):
    notice = (REPOSITORY / "NOTICE.md").read_text("utf8").lower()
    meta = json.loads((REPOSITORY / "spacy_sts" / "models" / model / "meta.json").read_text())
    names = [source.removesuffix(".txt").rpartition("/")[2] for source in meta["meta"]["sources"]]
    credits = [CREDITED_AS.get(name, name).replace("_", " ").lower() for name in names]
    assert len(credits) > 5 and [credit for credit in credits if credit not in notice] == []


def test_spacy_package_builds_a_package_that_works(tmp_path):
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    for factory in ("sts_vectors", "sts_mixture", "sts", "sts_scode"):
        nlp.add_pipe(factory)
    nlp.get_pipe("sts_scode").fit(nlp.pipe(TEXTS))
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "out").mkdir()
    package(
        tmp_path / "pipeline", tmp_path / "out", name="demo", create_sdist=False, create_wheel=True
    )
    wheel = next(tmp_path.glob("out/*/dist/*.whl"))
    install = ["install", "--quiet", "--no-deps", "--target", tmp_path / "site", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    assert (
        "spacy-sts"
        in next(tmp_path.glob("site/*/METADATA"))
        .read_text()
        .replace("_", "-")
        .split("Requires-Dist")[-1]
    )
    scores = "[a._.sts_align(b), a._.sts_mixture(b), a._.sts(b), a._.sts_scode(b)]"
    code = f"import spacy; a, b = spacy.load('en_demo').pipe({TEXTS[:2]}); print({scores})"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path / "site", text=True
    )
    a, b = nlp.pipe(TEXTS[:2])
    assert ast.literal_eval(printed) == pytest.approx(eval(scores, {"a": a, "b": b}))
