"""A folder opens as one whole model after any mix of writers, readers and kills."""

import multiprocessing
import os
import random
import time
from pathlib import Path

import numpy as np
import pytest

from spacy_sts.storage import folders, models
from spacy_sts.storage.models import StoredModel

FORK = multiprocessing.get_context("fork")  # a new interpreter would import for seconds


class Numbered(StoredModel):
    kind = "numbered"


def numbered(number):
    """A model with arrays of its own, and one that every other model has too."""
    arrays = {name: np.full(1000, number) for name in "abc"}
    return Numbered({"number": number}, {**arrays, "shared": np.arange(1000)})


def number_in(folder):
    model = Numbered.from_disk(folder)
    assert model.fingerprint == numbered(model.meta["number"]).fingerprint
    return model.meta["number"]


def start(function, *arguments):
    process = FORK.Process(target=function, args=arguments, daemon=True)
    process.start()
    return process


def save_for_ever(folder, first):
    while True:
        for number in range(first, first + 3):
            numbered(number).to_disk(folder)


@pytest.mark.parametrize("exists", [False, True])
def test_writers_that_start_together(tmp_path, exists):
    writers, rounds = 3, 20
    barrier = FORK.Barrier(writers, timeout=60)
    for round_ in range(rounds if exists else 0):
        numbered(-1).to_disk(tmp_path / str(round_))

    def save(number):
        for round_ in range(rounds):
            barrier.wait()
            numbered(number).to_disk(tmp_path / str(round_))

    for process in [start(save, number) for number in range(writers)]:
        process.join()
        assert process.exitcode == 0
    assert len(list(tmp_path.iterdir())) == rounds
    for folder in tmp_path.iterdir():
        assert number_in(folder) in range(writers) and len(list(folder.iterdir())) == 5


def test_a_reader_beside_writers_that_are_killed(tmp_path):
    numbered(0).to_disk(tmp_path)
    rng, seen = random.Random(0), set()
    for round_ in range(10):
        writers = [start(save_for_ever, tmp_path, 10 * round_ + first) for first in (1, 5)]
        try:
            while number_in(tmp_path) <= 10 * round_:  # until they are past a dead writer's lock
                assert all(writer.is_alive() for writer in writers)
                time.sleep(0.001)
            seen.update(number_in(tmp_path) for _ in range(rng.randrange(5, 40)))
            assert all(writer.is_alive() for writer in writers)
        finally:
            for writer in writers:
                writer.kill()
                writer.join()
        seen.add(number_in(tmp_path))
    numbered(0).to_disk(tmp_path)
    assert len(seen) >= 10 and len(list(tmp_path.iterdir())) == 5


def test_a_reader_starts_again_if_the_model_is_replaced_under_it(tmp_path, monkeypatch):
    numbered(0).to_disk(tmp_path)
    saves = [4, 3, 2, 1]

    def overtaken(file):
        if saves:
            numbered(saves.pop()).to_disk(tmp_path)
        return folders.map_array(file)

    monkeypatch.setattr(models, "map_array", overtaken)
    assert number_in(tmp_path) == 4


def test_saving_over_a_loaded_model_where_mapped_files_cannot_be_touched(tmp_path, monkeypatch):
    """Windows refuses to replace or delete a file that is mapped."""
    numbered(0).to_disk(tmp_path)
    loaded, mapped = Numbered.from_disk(tmp_path), set(tmp_path.resolve().glob("*.npy"))

    def as_on_windows(function):
        def guarded(*paths, **options):
            if mapped.intersection(map(Path, paths)):
                raise PermissionError(13, "Access is denied")
            return function(*paths, **options)

        return guarded

    monkeypatch.setattr(os, "replace", as_on_windows(os.replace))
    monkeypatch.setattr(Path, "unlink", as_on_windows(Path.unlink))
    loaded.to_disk(tmp_path)
    numbered(1).to_disk(tmp_path)
    assert number_in(tmp_path) == 1 and not loaded.arrays["a"].any()
    mapped.clear()
    numbered(1).to_disk(tmp_path)
    assert len(list(tmp_path.iterdir())) == 5


def test_saving_again_mends_a_damaged_array(tmp_path):
    numbered(0).to_disk(tmp_path)
    next(tmp_path.glob("shared.*")).write_bytes(b"cut")
    numbered(0).to_disk(tmp_path)
    assert number_in(tmp_path) == 0
