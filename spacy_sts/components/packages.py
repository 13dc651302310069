"""Finding the default scorer's model for a language, in whichever package has it."""

from functools import cache
from importlib.metadata import entry_points

from ..errors import InputError
from ..scorer.judge.model import Judge
from ..scorer.stored import StoredScorer
from ..storage.models import SHIPPED

# An entry point of this group is named for a language, and refers to the path of a model's folder.
GROUP = "spacy_sts_models"
# Those of the package in this project's `languages/`.
OUR_LANGUAGES = ("de", "es", "fr", "it", "nl", "pl", "pt", "ru", "xx")


@cache
def _open(folder: str) -> StoredScorer:
    return StoredScorer.from_disk(folder)


@cache
def _for_language(folder: str, lang: str) -> StoredScorer:
    return _open(folder).for_language(lang)


@cache
def shipped_scorer() -> StoredScorer:
    """Return the English model. Its judge has a folder of its own, as it is rebuilt by itself."""
    judge = Judge.from_disk(SHIPPED / "en_judge")
    return StoredScorer.from_disk(SHIPPED / "en_scorer").with_parts(judge=judge)


def installed_scorer(lang: str) -> StoredScorer:
    """Return the model that an installed package offers. It is opened once in a process."""
    if lang == "en":
        return shipped_scorer()
    offers = {point.value: point for point in entry_points(group=GROUP, name=lang)}
    if len(offers) > 1:  # a package for one language is installed in order to replace ours
        offers = {v: p for v, p in offers.items() if p.module != "spacy_sts_languages"}
    if len(offers) == 1:
        return _for_language(str(offers.popitem()[1].load()), lang)
    if offers:
        raise InputError(
            f"Several packages have a model for '{lang}': {', '.join(sorted(offers))}. Uninstall all "
            'but one, or name a model with config={"model": FOLDER} or --model.'
        )
    if lang in OUR_LANGUAGES:
        raise InputError(
            f"The model for '{lang}' is in a second package. Install it with: "
            "pip install ./languages, in a clone of spacy-sts"
        )
    raise InputError(
        f"No installed package has a model for '{lang}'. Build one from raw text with: spacy-sts "
        f'distill CORPUS FOLDER --lang {lang}, and pass config={{"model": FOLDER}} or --model FOLDER.'
    )
