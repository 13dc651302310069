"""A build whose workers or scheduler are lost ends with a message, and can be resumed."""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from distributed import Client

from spacy_sts.corpora.corpus import Corpus
from spacy_sts.errors import InputError
from spacy_sts.training.vectors import workers
from spacy_sts.training.vectors.space import build_space

PLAIN = {"pipeline": "blank:en", "normalisation": "lower", "shard_size": 500}

INTERRUPTED_START = """
import os, signal, sys, time
if __name__ == "__mp_main__":  # a worker, which is still importing
    os.killpg(0, signal.SIGINT)
    time.sleep(0.2)
if __name__ == "__main__":
    from spacy_sts.training.vectors.workers import start_workers
    try:
        with start_workers(None) as workers:
            workers.wait([workers.executor.submit(time.sleep, 0.1)])
    except KeyboardInterrupt:
        sys.exit(130)
"""


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, its process, and the process of its one worker."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def dask(*arguments):
            quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *quiet]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        scheduler = dask("scheduler", "--port", str(port))
        worker = dask("worker", address, "--no-nanny", "--nthreads", "1")
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=120)
        yield address, scheduler, worker


def test_a_build_ends_when_every_worker_has_died(cluster, corpus, tmp_path, monkeypatch):
    address, _, worker = cluster
    monkeypatch.setattr(workers, "_PATIENCE_SECONDS", 3)
    shards = Corpus.shards

    def with_a_kill(*args, **kwargs):
        for i, shard in enumerate(shards(*args, **kwargs)):
            if i == 6:
                worker.kill()
            yield shard

    monkeypatch.setattr(Corpus, "shards", with_a_kill)
    with (
        pytest.warns(UserWarning, match="lost all its workers"),
        pytest.raises(InputError, match="Every worker .* died.*the same command resumes"),
    ):
        build_space(Corpus(corpus), tmp_path / "space", scheduler=address, **PLAIN)
    assert list(tmp_path.glob(".space.shards/*/meta.json"))


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=lambda number: number.name)
def test_the_loss_of_the_scheduler_is_reported_once(cluster, capfd, caplog, number):
    address, scheduler, _ = cluster
    with (
        pytest.raises(InputError, match="scheduler .* was lost.*the same command resumes"),
        workers.start_workers(address) as started,
    ):
        job = started.executor.submit(time.sleep, 600)
        scheduler.send_signal(number)
        started.wait([job]).pop().result()
    assert "Traceback" not in capfd.readouterr().err + caplog.text


def test_ctrl_c_while_workers_start_prints_nothing(tmp_path):
    (tmp_path / "build.py").write_text(INTERRUPTED_START)
    ran = subprocess.run(
        [sys.executable, tmp_path / "build.py"],
        env={**os.environ, "SPACY_STS_THREADS": "2"},
        start_new_session=True,  # the signal goes to that group alone, as from a terminal
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (130, "")


@pytest.mark.parametrize("platform, expected", [("win32", 61), ("linux", 128)])
def test_windows_gets_no_more_processes_than_it_can_wait_for(monkeypatch, platform, expected):
    asked = []
    monkeypatch.setenv("SPACY_STS_THREADS", "128")
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(
        workers, "_QuietProcessPool", lambda count: asked.append(count) or ThreadPoolExecutor(1)
    )
    with workers.start_workers(None) as started:
        assert asked == [started.size()] == [expected]
