import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import numpy as np
import pytest
from samples import sentences

import spacy_sts
from spacy_sts.arrays.threads import thread_count

APP = """
import json, os, spacy
nlp = spacy.blank("en")
sts = nlp.add_pipe("sts")

def scores(texts):
    return sts.pairs(texts, texts[::-1]).tolist()

sts.warm_up()
scores([f"warm up with text number {i}" for i in range(60)])  # enough to start threads

def app(environ, start_response):
    texts = json.loads(environ["wsgi.input"].read())
    start_response("200 OK", [])
    return [json.dumps(scores(texts)).encode()]
"""


def test_gunicorn_with_preload_and_nothing_writable(sts, tmp_path):
    # Files stand where numba would make its cache folders, which stops root as well.
    ignore = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(
        Path(spacy_sts.__file__).parent, tmp_path / "spacy_sts", ignore=ignore
    )
    for marker in list(package.rglob("__init__.py")):
        marker.with_name("__pycache__").touch()
    (tmp_path / "service.py").write_text(APP)
    env = {k: v for k, v in os.environ.items() if k not in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")}
    texts = sentences(24)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = f"--preload --workers 2 --threads 4 --bind fd://{listener.fileno()} service:app"
        server = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *options.split()],
            cwd=tmp_path,
            env={**env, "HOME": str(tmp_path / "service.py")},
            pass_fds=[listener.fileno()],
        )
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"

        def ask(_):
            with build_opener(ProxyHandler({})).open(url, json.dumps(texts).encode(), 240) as reply:
                return json.load(reply)

        try:
            with ThreadPoolExecutor(8) as pool:
                replies = list(pool.map(ask, range(16)))
        finally:
            server.terminate()
            server.wait()
    expected = sts.get_pipe("sts").pairs(texts, texts[::-1])
    assert all(expected == pytest.approx(reply, abs=1e-5) for reply in np.array(replies))
    assert not list(tmp_path.rglob("*.nbi"))


def test_one_setting_caps_the_threads(sts, monkeypatch):
    monkeypatch.setenv("SPACY_STS_THREADS", "1")
    monkeypatch.setattr("threading.Thread.start", lambda _: pytest.fail("a thread was started"))
    docs, component = list(sts.pipe(sentences(100))), sts.get_pipe("sts")
    assert component.matrix(docs, docs, measure="cross_level").shape == (100, 100)
    assert component.matrix(docs[:6], docs[:6]).shape == (6, 6)  # by the judge
    monkeypatch.setenv("SPACY_STS_THREADS", "many")
    with pytest.raises(ValueError, match="whole number"):
        thread_count()
