"""Ctrl-C ends a command with status 130, no traceback and no half-written file."""

import os
import signal
import subprocess
import sys

import pytest

# Runs a command, in which Ctrl-C is pressed when `owner.name` is first called. As on a terminal,
# the signal goes to all the command's processes.
SCRIPT = """
import os, signal, time
from spacy_sts.cli import main

def press():
    os.killpg(0, signal.SIGINT)
    time.sleep(1)

def press_in_a_finalizer():
    type("Garbage", (), {{"__del__": lambda self: press()}})()
    for _ in range(300):
        time.sleep(0.1)
    os._exit(1)

def press_in_an_import():
    try:
        press()
    except KeyboardInterrupt:
        raise ImportError("initialization failed") from None

def press_after(owner, name, how=press):
    original = getattr(owner, name)
    def pressing(*args, **kwargs):
        setattr(owner, name, original)
        result = original(*args, **kwargs)
        how()
        return result
    setattr(owner, name, pressing)

if __name__ == "__main__":
    {setup}
    main()
"""
SCORE = "score f.csv --method ji -o"
AT_START = "from spacy_sts import cli; press_after(cli, 'check_encoding', {})"
MOMENTS = {
    "in an import": (AT_START.format("press_in_an_import"), f"{SCORE} out.csv"),
    "in a finalizer": (AT_START.format("press_in_a_finalizer"), f"{SCORE} out.csv"),
    "while a file is written": ("press_after(os, 'fsync')", f"{SCORE} out.csv"),
    "while a workbook is put together": (
        "from openpyxl.worksheet._write_only import WriteOnlyWorksheet as sheet; "
        "press_after(sheet, 'append')",
        f"{SCORE} out.xlsx",
    ),
    "while workers start": (
        "from concurrent import futures; futures.wait = lambda *_, **__: press()",
        "build-space corpus.txt space --normalisation lower --pipeline blank:en",
    ),
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_ctrl_c(tmp_path, moment):
    setup, arguments = MOMENTS[moment]
    files = {
        "f.csv": "text1,text2\nA cat sits.,A dog sits.\n",
        "corpus.txt": "A cat sits on the mat.\n" * 50,
        "out.csv": "old",
        "run.py": SCRIPT.format(setup=setup),
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    ran = subprocess.run(
        [sys.executable, "run.py", *arguments.split()],
        cwd=tmp_path,
        env=os.environ | {"SPACY_STS_THREADS": "2", "SPACY_STS_PROGRESS": "0"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr.strip()) == (130, "")
    assert {f.name: f.read_text() for f in tmp_path.iterdir() if f.is_file()} == files
    assert not (tmp_path / "space").exists()
