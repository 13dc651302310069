"""The recipe for Dask, on a real cluster. `test_docs.py` runs the other recipes."""

import re
from pathlib import Path

import pandas as pd
import pytest
import spacy
from dask.distributed import Client, LocalCluster
from samples import sentences

PAGE = (Path(__file__).parents[1] / "docs" / "recipes.md").read_text("utf8")


def test_a_table_is_scored_in_parts_as_it_is_whole(sts, tmp_path):
    recipe = {"spacy": spacy}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[-1], recipe)
    table = pd.DataFrame({"id": range(40), "left": sentences(40, 1), "right": sentences(40, 2)})
    table.loc[7, "right"] = None
    (tmp_path / "pairs").mkdir()
    for start in range(0, 40, 10):
        table[start : start + 10].to_parquet(tmp_path / "pairs" / f"{start}.parquet")

    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster):
        recipe["score_table"](tmp_path / "pairs", tmp_path / "scored")

    scored = pd.read_parquet(tmp_path / "scored").sort_values("id")
    assert scored["id"].tolist() == list(range(40))
    assert scored["id"][scored["score"].isna()].tolist() == [7]
    whole = table.dropna()
    expected = sts.get_pipe("sts").pairs(whole["left"], whole["right"])
    assert scored["score"].dropna().tolist() == pytest.approx(expected, abs=1e-5)
