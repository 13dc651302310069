import pytest
import spacy


@pytest.fixture(scope="session")
def sts():
    """The first stage alone, with which a search can be checked against scoring everything."""
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"fast": True})
    return nlp
