"""Install one of spaCy's trained pipelines into the running environment, unless it is there.

The pipelines are not on PyPI. `spacy download` gets them from GitHub. Where that fails and a conda
client is on PATH, conda-forge's build is copied in instead.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

# A firewall that drops packets would keep `spacy download` waiting without end.
DOWNLOAD_SECONDS = 300


@contextmanager
def conda_package(name: str, version: str = "") -> Iterator[Path]:
    """Fetch one package from conda-forge, and yield a scratch folder that holds its files."""
    client = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if client is None:
        sys.exit(f"{name} could not be downloaded. Connect, or install micromamba.")
    with tempfile.TemporaryDirectory() as scratch:
        prefix, cache = Path(scratch, "env"), Path(scratch, "packages")
        spec = f"{name}={version}" if version else name
        create = [str(shutil.which(client)), "create", "-qy", "-p", str(prefix), "--no-deps", spec]
        create += ["--override-channels", "-c", "conda-forge"]
        # conda cannot install a noarch package without Python beside it, but it can unpack one.
        unpack_only = client != "micromamba"
        if unpack_only:
            create.append("--download-only")
        # A cache of its own: the shared one is locked by any other install, and would keep gigabytes.
        environment = {**os.environ, "CONDA_PKGS_DIRS": str(cache)}
        if subprocess.run(create, stdout=sys.stderr, env=environment).returncode:
            sys.exit(f"{name} could not be fetched from conda-forge either. Check the connection.")
        yield next(cache.rglob("info/index.json")).parents[1] if unpack_only else prefix


def download(name: str) -> bool:
    """Run `spacy download`, and return whether it worked. Its traceback is cut to the cause."""
    command = [sys.executable, "-m", "spacy", "download", name]
    try:
        ran = subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=DOWNLOAD_SECONDS)
    except subprocess.TimeoutExpired:
        print(f"spacy download {name} took too long.", file=sys.stderr)
        return False
    if ran.returncode:
        print(f"spacy download {name} failed.", *ran.stderr.splitlines()[-1:], file=sys.stderr)
    return ran.returncode == 0


def copy_from_conda(name: str) -> None:
    with conda_package(f"spacy-model-{name}", "3.8") as package:
        record = next(package.rglob(f"{name}-*.dist-info"))
        for folder in (record, record.with_name(name)):
            target = Path(sysconfig.get_path("purelib"), folder.name)
            shutil.copytree(folder, target, dirs_exist_ok=True)


if __name__ == "__main__":
    for pipeline in sys.argv[1:]:
        if find_spec(pipeline) is None and not download(pipeline):
            copy_from_conda(pipeline)
