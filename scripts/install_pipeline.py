"""Install one of spaCy's trained pipelines into the running environment, unless it is there.

The pipelines are not on PyPI. `spacy download` gets them from GitHub. Where a conda client is on
PATH, conda-forge's build is used instead, which also works where GitHub cannot be reached.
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

CONDA = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)


@contextmanager
def conda_package(spec: str) -> Iterator[Path]:
    """A scratch prefix that holds one package from conda-forge."""
    if CONDA is None:
        sys.exit(f"{spec} could not be downloaded. Connect, or install micromamba.")
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "env")
        create = [CONDA, "create", "-qy", "-p", str(prefix), "-c", "conda-forge", "--no-deps", spec]
        # A cache of its own: the shared one is locked by any other install, and would keep gigabytes.
        environment = {**os.environ, "CONDA_PKGS_DIRS": str(Path(scratch, "packages"))}
        subprocess.run(create, check=True, stdout=sys.stderr, env=environment)
        yield prefix


def install(name: str) -> None:
    if CONDA is None:
        subprocess.run([sys.executable, "-m", "spacy", "download", name], check=True)
        return
    with conda_package(f"spacy-model-{name}=3.8") as prefix:
        record = next(prefix.rglob(f"{name}-*.dist-info"))
        for folder in (record, record.with_name(name)):
            target = Path(sysconfig.get_path("purelib"), folder.name)
            shutil.copytree(folder, target, dirs_exist_ok=True)


if __name__ == "__main__":
    for pipeline in sys.argv[1:]:
        if find_spec(pipeline) is None:
            install(pipeline)
