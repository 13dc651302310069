"""Opening the language model that `lm` names."""

from pathlib import Path

from ..errors import InputError
from .arpa import read_arpa
from .ngrams import NgramModel


def open_ngrams(lm: str) -> NgramModel:
    """Open a folder from `train-lm`, or read an ARPA file."""
    path = Path(lm)
    if not path.exists():
        raise InputError(
            f"There is no language model at {lm}. Give lm an ARPA file, or a folder from "
            "`spacy-sts train-lm CORPUS FOLDER`. For a model on the Hugging Face Hub, also set "
            '"source": {"@misc": "spacy_sts.MaskedSubstitutes.v1"}.'
        )
    return NgramModel.from_disk(path) if path.is_dir() else read_arpa(path)
