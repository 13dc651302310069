"""Which files the encoder is made from."""

import shutil
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest

from spacy_sts.errors import InputError
from spacy_sts.scorer.encoder import MINILM, Encoder, load_encoder
from spacy_sts.training.scorer.teachers import TEACHER


@pytest.fixture
def downloads(monkeypatch):
    """Records each file that the Hub's client gives, with the revision that was asked for."""
    download, found = huggingface_hub.hf_hub_download, {}

    def recording(repository, file, **options):
        path = download(repository, file, **options)
        found[file] = Path(path), options["revision"]
        return path

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", recording)
    return found


@pytest.mark.parametrize("name", [MINILM, TEACHER])
def test_the_shipped_models_encoders_are_fetched_at_one_commit(downloads, name):
    Encoder(name)
    (revision,) = {revision for _, revision in downloads.values()}
    assert len(downloads) == 2 and len(revision) == 40
    assert all(revision in path.parts for path, _ in downloads.values())


def test_a_file_that_has_changed_is_refused(monkeypatch, tmp_path):
    (tmp_path / "vocab.txt").write_text("[CLS]\n[SEP]\n[UNK]\n")
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda _, file, **__: tmp_path / file)
    with pytest.raises(InputError, match="wrong checksum.*Delete"):
        Encoder(MINILM)


def test_an_encoder_in_a_local_folder(downloads, tmp_path):
    expected = Encoder(TEACHER).encode(["A cat sits."])
    (tmp_path / "onnx").mkdir()
    model = shutil.copy(downloads["onnx/model_quantized.onnx"][0], tmp_path / "onnx/my model.onnx")
    with pytest.raises(InputError, match="no vocab.txt"):
        Encoder(str(model))
    shutil.copy(downloads["vocab.txt"][0], tmp_path)
    for name in (str(model), f"{tmp_path}:onnx/my model.onnx"):
        np.testing.assert_array_equal(Encoder(name).encode(["A cat sits."]), expected)


def test_windows_cover_a_long_text():
    encoder = load_encoder()
    first, second = "red " * 200, "dog " * 200
    whole, *halves = encoder.encode([first + second, first, second])
    assert min(np.array(halves) @ whole) > 0.5


@pytest.mark.parametrize(
    "teacher, message",
    [
        ("absent.onnx", "There is no encoder"),
        ("./models/absent.onnx", "There is no encoder"),
        ("folder:absent.onnx", "There is no encoder"),
        ("folder/junk.onnx", "could not be loaded"),
    ],
)
def test_a_local_path_as_teacher_gets_a_message(command, corpus, teacher, message):
    Path("folder").mkdir()
    Path("folder/junk.onnx").write_text("junk")
    Path("folder/vocab.txt").write_text("a\n")
    command("distill", corpus, "mine", "--teacher", teacher, fails=message)
