"""The script that installs spaCy's parser, against stand-ins for the clients that fetch it."""

import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

SCRIPT = str(Path(__file__).parents[2] / "scripts" / "install_pipeline.py")
NAME = "xx_test_sm"


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Runs the script with one client on PATH. Returns the programs that it called."""

    def run(client, github):
        called = []

        def pretend(command, env=None, **_):
            called.append(Path(command[0]).name)
            if "download" in command:
                return subprocess.CompletedProcess(command, int(not github), stderr="offline")
            if "--download-only" in command:
                folder = Path(env["CONDA_PKGS_DIRS"], "package")
            elif client == "micromamba":
                folder = Path(command[command.index("-p") + 1])
            else:  # conda cannot link a noarch package without Python
                return subprocess.CompletedProcess(command, 1)
            for part in ("info", f"site-packages/{NAME}", f"site-packages/{NAME}-3.8.dist-info"):
                (folder / part).mkdir(parents=True)
            (folder / "info/index.json").touch()
            return subprocess.CompletedProcess(command, 0)

        (tmp_path / client).touch(mode=0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(subprocess, "run", pretend)
        monkeypatch.setattr(sysconfig, "get_path", lambda _: tmp_path / "site")
        monkeypatch.setattr(sys, "argv", [SCRIPT, NAME])
        runpy.run_path(SCRIPT, run_name="__main__")
        return called

    return run


def test_spacy_download_comes_first(install):
    assert install("conda", github=True) == [Path(sys.executable).name]


@pytest.mark.parametrize("client", ["conda", "mamba", "micromamba"])
def test_without_github_any_conda_client_will_do(install, tmp_path, client):
    assert install(client, github=False)[1:] == [client]
    assert {path.name for path in tmp_path.glob("site/*")} == {NAME, f"{NAME}-3.8.dist-info"}
