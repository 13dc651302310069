"""The model of spacy-sts for eight more languages. An entry point for each refers to `MODEL`."""

from pathlib import Path

MODEL = Path(__file__).with_name("model")
