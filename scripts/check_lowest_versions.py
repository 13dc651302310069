"""Run the tests on the lowest versions that pyproject.toml allows.

This needs uv on PATH, and Python 3.11 or later to read TOML. Arguments that it does not know go to
pytest. The environment is kept, so a second run starts at once.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf8"))["project"]
# `dev` starts with the extras that the tests use. The rest of it is tools, which have no bounds.
TESTED, *TOOLS = PROJECT["optional-dependencies"]["dev"]
PYTHON = PROJECT["requires-python"].removeprefix(">=")
PYTHON_FOR_ALL_EXTRAS = "3.11"  # transformers needs it


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)


def install(environment: Path, python: str, extras: list[str], tools: list[str]) -> Path:
    """Fill an environment, and return its interpreter."""
    run("uv", "venv", "--quiet", "--allow-existing", "--python", python, environment)
    interpreter = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    options: list[str | Path] = ["--quiet", "--python", interpreter]
    pins = environment / "lowest.txt"
    pins.unlink(missing_ok=True)  # or else uv would prefer the versions in it
    lowest = ["--resolution", "lowest-direct", *(f"--extra={extra}" for extra in extras)]
    run("uv", "pip", "compile", *options, *lowest, "pyproject.toml", "--output-file", pins)
    packages = ["--editable", ".", "--editable", "languages", "pip", *tools]
    run("uv", "pip", "install", *options, "--requirement", pins, *packages)
    print(f"The versions are in {pins}.")
    return interpreter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--python", help="A version or an interpreter. By default the lowest.")
    parser.add_argument("--environment", type=Path, help="By default a folder under build.")
    parser.add_argument(
        "--extras",
        help="Install only these, as in encoder,parquet, and name the tests that they suffice for. "
        "That tries the bounds which another extra's own requirements would raise.",
    )
    options, for_pytest = parser.parse_known_args()
    if options.extras is None:
        environment = (options.environment or ROOT / "build" / "lowest").resolve()
        extras = re.findall(r"[\w-]+", TESTED.partition("[")[2])
        python = install(environment, options.python or PYTHON_FOR_ALL_EXTRAS, extras, TOOLS)
        run(python, "scripts/install_pipeline.py", "en_core_web_sm")
        if not any(environment.glob("nltk_data/corpora/wordnet_ic*")):
            run(python, "scripts/install_wordnet.py")
        run(python, "scripts/install_chromium.py")
    else:
        environment = (options.environment or ROOT / "build" / "lowest-extras").resolve()
        extras = re.findall(r"[\w-]+", options.extras)
        python = install(environment, options.python or PYTHON, extras, ["pytest", "hypothesis"])
    run(python, "-m", "pytest", *for_pytest)


if __name__ == "__main__":
    main()
