"""NLTK's data packages as plain sentences: the open corpus, and samples of other genres."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any

import spacy

from ..errors import InputError, import_extra


def nltk_corpus(name: str, package: str | None = None) -> Any:
    """NLTK's reader of this name, or an error that says how to get its data package."""
    reader = attrgetter(name)(import_extra("nltk.corpus", "papers"))
    try:
        reader.ensure_loaded()
    except LookupError:
        package = package or name
        raise InputError(
            f"The NLTK data package '{package}' was not found. Get it with: "
            f"python -m nltk.downloader {package}, or set NLTK_DATA to a folder that holds it. "
            "NLTK passes over files that others own or may write to, so take a copy of those with "
            "cp -r, and run chmod -R go-w on it."
        ) from None
    return reader


def _lines(name: str, prefix: str = "") -> Iterator[str]:
    reader = nltk_corpus(name)
    for file in reader.fileids():
        if file.startswith(prefix) and "readme" not in file.lower():
            yield from reader.raw(file).splitlines()


def _detokenize(tokenized: Iterable[str]) -> Iterator[str]:
    joiner = import_extra("nltk.tokenize.treebank", "papers").TreebankWordDetokenizer()
    return (joiner.detokenize(line.split()) for line in tokenized)


def _prose(name: str, paragraph_break: str) -> Iterator[str]:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    reader = nltk_corpus(name)
    for file in reader.fileids():
        paragraphs = re.split(paragraph_break, reader.raw(file))
        for doc in nlp.pipe(" ".join(paragraph.split()) for paragraph in paragraphs):
            yield from (sentence.text for sentence in doc.sents)


def _framenet() -> Iterator[str]:
    # NLTK's reader builds every annotation layer, which takes minutes; only the text is needed.
    root = Path(nltk_corpus("framenet", "framenet_v17").root)
    for file in sorted([*root.glob("lu/*.xml"), *root.glob("fulltext/*.xml")]):
        texts = re.findall(r"<text>(.*?)</text>", file.read_text("utf8"), re.DOTALL)
        yield from map(html.unescape, texts)


def _wordnet() -> Iterator[str]:
    for synset in nltk_corpus("wordnet").all_synsets():
        yield synset.definition()
        yield from synset.examples()


def _masc() -> Iterator[str]:
    return (re.sub(r"_[^_\s]+(?=\s|$)", "", line) for line in _lines("masc_tagged"))


def _product_reviews() -> Iterator[str]:
    for name in ("product_reviews_1", "product_reviews_2"):
        yield from (line.partition("##")[2] for line in _lines(name))
    yield from (re.sub(r"</?(Pros|Cons)>", "", line) for line in _lines("pros_cons"))


def _tweets() -> Iterator[str]:
    for tweet in nltk_corpus("twitter_samples").strings():
        yield html.unescape(re.sub(r"^RT |https?://\S+|@\w+:?", "", tweet))


# Each source's sentences, and whether they come with spaces around punctuation.
SOURCES: dict[str, tuple[Callable[[], Iterable[str]], bool]] = {
    "framenet_v17": (_framenet, True),
    "gutenberg": (lambda: _prose("gutenberg", r"\n\s*\n"), False),
    "wordnet": (_wordnet, False),
    "movie_reviews": (lambda: _lines("movie_reviews"), True),
    "masc_tagged": (_masc, True),
    "state_union": (lambda: _prose("state_union", r"\n"), False),
    "inaugural": (lambda: _prose("inaugural", r"\n"), False),
    "product_reviews": (_product_reviews, True),
    "questions": (lambda: (line.partition(" ")[2] for line in _lines("qc")), True),
    "bug_reports": (lambda: _lines("webtext", "firefox"), False),
    "tweets": (_tweets, False),
}
OPEN_CORPUS = tuple(SOURCES)[:7]


def sentences(source: str) -> list[str]:
    """The distinct sentences of one source, in their order."""
    if source not in SOURCES:
        raise InputError(f"There is no source '{source}'. Choose from: {', '.join(SOURCES)}.")
    read, tokenized = SOURCES[source]
    distinct = dict.fromkeys(" ".join(text.split()) for text in read())
    texts = _detokenize(distinct) if tokenized else distinct
    return [text for text in dict.fromkeys(texts) if text]
