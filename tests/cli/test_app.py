"""The list of commands in `--help`."""

import re

import pytest

from spacy_sts.cli.app import app


@pytest.mark.parametrize("columns", ["60", "200"])
def test_help_groups_the_commands_and_cuts_nothing_short(command, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    printed = command("--help").out
    _, jobs, models, workflows = (
        re.findall(r"^  ([a-z][\w-]+)  ", section, re.MULTILINE)
        for section in re.split(r"^\w[\w ]+:$", printed, flags=re.MULTILINE)[1:]
    )
    assert jobs[0] == "score" and {"explain", "dedupe", "match", "evaluate"} <= set(jobs)
    assert "fit" in models and "sts2012" in workflows
    assert len(jobs + models + workflows) == len(app.registered_commands)
    unwrapped = "".join(printed.split())
    for registered in app.registered_commands:
        summary = registered.callback.__doc__.split("\n\n")[0]
        assert "".join(summary.split()) in unwrapped
