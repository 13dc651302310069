"""The manual's `python` and `sh` examples run, and what they say they print is what they print."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf8"))], ids=lambda p: p.name
)
def test_examples(page, command, capsys):
    shutil.copytree(ROOT / "assets", "assets", ignore=shutil.ignore_patterns("downloads"))
    names = {}
    for language, code in BLOCK.findall(page.read_text("utf8")):
        if language == "sh":
            for line in code.splitlines():
                command(*shlex.split(line)[1:])
            continue
        exec(code, names)
        printed = capsys.readouterr().out.splitlines()
        if claimed := re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE):
            assert printed == claimed


def test_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf8")):
            target = page.parent / file if file else page
            assert target.is_file(), (page.name, file)
            if anchor:
                headings = re.findall(
                    r"^#+ (.*)", target.read_text("utf8").replace("`", ""), re.MULTILINE
                )
                assert anchor in [h.lower().replace(" ", "-") for h in headings], (
                    page.name,
                    anchor,
                )
