"""What the system does to a command ends in a message, and never in a traceback."""

import functools
import os
import resource
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import srsly
import typer

from spacy_sts.cli.app import app
from spacy_sts.cli.arguments import with_unquoted_paths

PAIRS = "text1,text2\n" + "".join(f"A cat sits on mat {i}.,A dog barks.\n" for i in range(500))
NOT_UTF8 = os.fsdecode(b"caf\xe9")


@pytest.mark.parametrize(
    "arguments",
    [
        ("explain", NOT_UTF8, "cafe"),
        ("dedupe", "f.csv", "--ignore", NOT_UTF8),
        ("score", "f.csv", f"--left={NOT_UTF8}"),
    ],
)
def test_an_argument_that_is_not_utf8(command, arguments):
    command(*arguments, fails="caf\\xe9' is not valid utf-8 text")


def test_a_file_whose_name_is_not_utf8_is_read(command):
    Path(f"{NOT_UTF8}.csv").write_text(PAIRS)
    assert len(command("score", f"{NOT_UTF8}.csv", "--method", "ji").out.splitlines()) == 501


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.xlsx", "out.parquet"])
def test_a_full_disk(command, name):
    Path("f.csv").write_text(PAIRS)
    os.symlink("/dev/full", name)
    command("score", "f.csv", "--method", "ji", "-o", name, fails="Free some space")


def test_a_disk_that_fills_while_a_workbook_is_put_together(tmp_path):
    """In a process of its own, as a half-written sheet would complain only when it is collected."""
    (tmp_path / "f.csv").write_text(PAIRS)
    (tmp_path / "out.xlsx").write_text("old")
    ran = subprocess.run(
        [sys.executable, "-Bm", "spacy_sts", "score", "f.csv", "--method", "ji", "-o", "out.xlsx"],
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 1 and "Free some space" in ran.stderr
    assert "Traceback" not in ran.stderr and (tmp_path / "out.xlsx").read_text() == "old"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["f.csv", "out.xlsx"]


def test_a_path_that_is_still_in_quotes(command):
    Path("my pairs.csv").write_text(PAIRS)
    command("score", '"my pairs.csv"', "--method", "ji", "-o", '"my scores.csv"')
    assert Path("my scores.csv").is_file()
    assert "Stop" in command("explain", '"Stop"', '"Halt"').out


def test_the_workflows_get_the_same_arguments_on_windows():
    """There, weasel splits a script with `posix=False`, which keeps quotation marks."""
    project = srsly.read_yaml(Path(__file__).parents[2] / "project.yml")
    scripts = [script for step in project["commands"] for script in step["script"]]
    quoted = [s for s in scripts if '"' in s and s.startswith("python -m spacy_sts ")]
    assert quoted
    recorder = typer.Typer()
    for registered in app.registered_commands:
        echo = functools.wraps(registered.callback)(lambda **options: options)
        recorder.command()(with_unquoted_paths(echo))

    def received(script, posix):
        return recorder(shlex.split(script, posix=posix)[3:], standalone_mode=False)

    for script in quoted:
        for name, value in project["vars"].items():
            is_path = f'"${{vars.{name}}}' in script
            script = script.replace(f"${{vars.{name}}}", "C:/My Data" if is_path else str(value))
        on_windows = received(script, posix=False)
        assert on_windows == received(script, posix=True) and "My Data" in str(on_windows)
