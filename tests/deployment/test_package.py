"""The package as installed, and its layout."""

import ast
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path

import pytest
import spacy
from samples import TEXTS
from spacy.cli.package import package

import spacy_sts
from spacy_sts.errors import import_extra

ROOT = Path(spacy_sts.__file__).parent
# Each may import only from those before it.
LAYERS = """errors arrays storage vectors scode pages scorer baselines
corpora components evaluation search training cli"""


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


def test_imports_go_one_way_and_the_mathematics_knows_no_spacy():
    layers = LAYERS.split()
    for file in ROOT.rglob("*.py"):
        parts = file.relative_to(ROOT).with_suffix("").parts
        if parts[0].startswith("__"):
            continue
        for node in ast.walk(ast.parse(file.read_text("utf8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                assert layers.index(node.module.split(".")[0]) <= layers.index(parts[0]), file
            elif isinstance(node, ast.ImportFrom | ast.Import) and layers.index(
                parts[0]
            ) < layers.index("corpora"):
                assert ast.unparse(node).split()[1].split(".")[0] != "spacy", file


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
