"""The manual's examples run and print what they say, and its reference and links are complete."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.language import Language

import spacy_sts
from spacy_sts.components import factories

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


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text("utf8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def public_names():
    """The package's exports, and each factory with its config keys and extensions."""
    yield from spacy_sts.__all__
    yield from (f"index.{name}" for name in vars(spacy_sts.Index) if not name.startswith("_"))
    for factory, function in spacy.registry.factories.get_all().items():
        if function.__module__ == factories.__name__:
            meta = Language.get_factory_meta(factory)
            yield from (factory, *meta.default_config)
            yield from (name for name in meta.assigns if not name.startswith("span."))
    for file in ROOT.glob("spacy_sts/**/*.py"):
        yield from re.findall(r'"(SPACY_STS_\w+)"', file.read_text("utf8"))


def test_the_api_reference_lists_every_public_name():
    listed = set(re.findall(r"`([\w.]+)[`(]", (ROOT / "docs" / "api.md").read_text("utf8")))
    names = set(public_names())
    assert len(names) > 40 and names - listed == set()
