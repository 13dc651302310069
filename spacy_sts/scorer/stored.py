"""What the default scorer stores: a word table, a head for each measure, and a judge."""

from ..errors import InputError
from ..storage.models import StoredModel
from .adaptation import Adaptation
from .encoder import MINILM, Encoder, load_encoder
from .judge.model import Judge
from .multilingual.table import MultilingualTable
from .network import Head
from .table import WordTable

TOPS = {"sts": 5.0, "cross_level": 4.0}


def head_name(measure: str, encoder: bool) -> str:
    """Return the name under which a model stores a head."""
    return f"{measure}_encoder" if encoder else measure


def adaptation_name(measure: str, encoder: bool) -> str:
    return f"{head_name(measure, encoder)}_adaptation"


class StoredScorer(StoredModel):
    """Parts: `table`, the heads under their `head_name`, and perhaps a `judge` and adaptations.

    meta: `lang`, `sources`, and the `encoder` that its heads were fitted to, with its revision.
    """

    kind = "scorer"

    @property
    def table(self) -> WordTable:
        return self.parts["table"]

    @property
    def judge(self) -> Judge | None:
        return self.parts.get("judge")

    @property
    def encoder(self) -> Encoder:
        """Its teacher, which is loaded on first use."""
        self.head("sts", True)
        return load_encoder(self.meta.get("encoder", MINILM))

    def head(self, measure: str, encoder: bool) -> Head:
        """Return the head for one of the measures in `TOPS`."""
        head = self.parts.get(head_name(measure, encoder))
        if head is None:
            raise InputError(
                f"This model, for '{self.meta['lang']}', has no head for an encoder. Use it without "
                "one, or build it again with spacy-sts distill."
            )
        return head

    def adaptation(self, measure: str, encoder: bool) -> Adaptation | None:
        """Return what `fit` has added to a head, if anything."""
        return self.parts.get(adaptation_name(measure, encoder))

    def for_language(self, lang: str) -> "StoredScorer":
        """Return the model as it reads one of its languages. Any other model stays as it is."""
        table = self.table
        languages = table.languages if isinstance(table, MultilingualTable) else ()
        if lang == self.meta["lang"] or lang not in languages:
            return self
        return self.with_parts(table=table.with_meta(lang=lang)).with_meta(lang=lang)

    def with_parts(self, **parts: StoredModel) -> "StoredScorer":
        """Return a copy in which these parts are added or replaced."""
        return StoredScorer(self.meta, parts={**self.parts, **parts})
