"""A table's column is a list of texts, whatever its index. A whole table is not."""

import pandas as pd
import pytest

from spacy_sts import Index, group_duplicates

TEXTS = ["The app crashes.", "Where is my parcel?", "The app crashes!"]
FRAME = pd.DataFrame({"text": TEXTS, "id": ["a", "b", "c"]}, index=[2, 0, 2])


def test_a_data_frame_is_refused(sts):
    with pytest.raises(TypeError, match="pass a column"):
        group_duplicates(sts, FRAME)
    with pytest.raises(TypeError, match="pass a column"):
        Index(sts).add(FRAME)
    with pytest.raises(TypeError, match="pass a column"):
        Index(sts).add(TEXTS, ids=FRAME[["id"]])


def test_a_series_is_read_by_position(sts):
    assert group_duplicates(sts, FRAME["text"]) == group_duplicates(sts, TEXTS)
    index = Index(sts)
    index.add(FRAME["text"], ids=FRAME["id"])
    assert index.search("my parcel")[0].id == "b"
