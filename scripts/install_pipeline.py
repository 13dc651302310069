"""Install one of spaCy's trained pipelines into the running environment, unless it is there.

The pipelines are not on PyPI. `spacy download` gets them from GitHub. Where a conda client is on
PATH, conda-forge's build is used instead, which also works where GitHub cannot be reached.
"""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path


def install(name: str) -> None:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        subprocess.run([sys.executable, "-m", "spacy", "download", name], check=True)
        return
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "env")
        create = [conda, "create", "-qy", "-p", str(prefix), "-c", "conda-forge", "--no-deps"]
        subprocess.run([*create, f"spacy-model-{name}=3.8"], check=True, stdout=sys.stderr)
        record = next(prefix.rglob(f"{name}-*.dist-info"))
        for folder in (record, record.with_name(name)):
            target = Path(sysconfig.get_path("purelib"), folder.name)
            shutil.copytree(folder, target, dirs_exist_ok=True)


if __name__ == "__main__":
    for pipeline in sys.argv[1:]:
        if find_spec(pipeline) is None:
            install(pipeline)
