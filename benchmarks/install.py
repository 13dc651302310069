"""Installs into new environments outside the checkout, and what the plugin adds to start-up.

The base install is measured here because torch, if present, makes importing spaCy slower.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import arguments, report, timed

ROOT = Path(__file__).resolve().parents[1]
START_UP = """
import time
start = time.perf_counter()
import spacy
imported = time.perf_counter()
nlp = spacy.blank("en")
made = time.perf_counter()
nlp.add_pipe("sts")
nlp("A man is slicing an onion.")._.sts(nlp("Someone cuts a vegetable."))
print((time.perf_counter() - made) / (imported - start))
"""

# What a pipeline that does not use the plugin pays for it: finding and importing the factories.
OVERHEAD = """
import time
start = time.perf_counter()
import spacy
before = time.perf_counter()
spacy.util.registry._entry_point_factories.get_all()
plugin = time.perf_counter() - before
spacy.blank("en")
print(plugin / (time.perf_counter() - start - plugin))
"""

LARGE_JOB = """
import spacy
sts = spacy.blank("en").add_pipe("sts", config={"fast": True})
sts.pairs(["A man is slicing an onion."] * 1000, ["He cuts it."] * 1000)
"""

arguments(__doc__)
with tempfile.TemporaryDirectory() as folder:

    def run(*command):
        return subprocess.check_output(command, cwd=folder, text=True)

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, ROOT / "languages")
    url = f"git+{ROOT.as_uri()}"
    sources = {"git": [url, f"{url}#subdirectory=languages"], "wheel": Path(folder).glob("*.whl")}
    for name, packages in sources.items():
        python = Path(folder, name, "bin", "python")
        run(sys.executable, "-m", "venv", name)
        run(python, "-m", "pip", "install", "--quiet", *packages)
        command = python.with_name("spacy-sts"), "score", ROOT / "assets/pairs.csv"
        scored, first = timed(run, *command)
        later = statistics.median(timed(run, *command)[1] for _ in range(3))
        print(f"From {name}, {first:.1f} s and later {later:.1f} s: {scored.splitlines()[1]}")
        report("The first run / a later one", first / later, at_most=1.5)
        spanish = run(
            python.with_name("spacy-sts"), "score", ROOT / "assets/pares.csv", "--lang", "es"
        )
        print(f"  and in Spanish: {spanish.splitlines()[1]}")
        installed = run(python, "-m", "pip", "freeze").lower()
        assert not any(f"{heavy}==" in installed for heavy in ("torch", "dask", "nltk"))

    def median(code):
        return statistics.median(float(run(python, "-c", code)) for _ in range(9))

    print(f"The first large job, which compiles: {timed(run, python, '-c', LARGE_JOB)[1]:.0f} s")
    report("Adding sts and scoring a pair / importing spaCy", median(START_UP), at_most=1)
    report("The plugin / importing spaCy and a blank pipeline", median(OVERHEAD), at_most=0.05)
