"""Library calls draw a bar only where someone is watching, and one setting overrides that."""

import io
import sys
from contextlib import nullcontext

import pytest
from huggingface_hub import utils as hub
from transformers.utils import logging as transformers

from spacy_sts.arrays.progress import hugging_face_progress, progress_bar, progress_in_logs
from spacy_sts.errors import InputError


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.mark.parametrize(
    "stream, in_command, setting, drawn",
    [
        (io.StringIO, False, "", False),
        (Terminal, False, "", True),
        (Notebook, False, "", True),
        (io.StringIO, True, "", True),
        (Terminal, False, "0", False),
        (Notebook, False, "off", False),
        (Terminal, True, "0", False),
        (io.StringIO, False, "1", True),
    ],
)
def test_where_a_bar_is_drawn(monkeypatch, stream, in_command, setting, drawn):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setenv("SPACY_STS_PROGRESS", setting)
    with progress_in_logs() if in_command else nullcontext():
        assert list(progress_bar("Working", range(3), delay=0)) == [0, 1, 2]
    assert bool(sys.stderr.getvalue()) == drawn


def test_an_unknown_setting_is_refused(monkeypatch):
    monkeypatch.setenv("SPACY_STS_PROGRESS", "quiet")
    with pytest.raises(InputError, match="0 or 1"):
        progress_bar("Working")


@pytest.mark.parametrize("setting, drawn", [("0", False), ("1", True)])
def test_the_setting_holds_for_downloads_and_for_loading_weights(monkeypatch, setting, drawn):
    def drawing():
        return [not hub.are_progress_bars_disabled(), transformers.is_progress_bar_enabled()]

    monkeypatch.setenv("SPACY_STS_PROGRESS", setting)
    with hugging_face_progress():
        assert drawing() == [drawn, drawn]
    assert drawing() == [True, True]
