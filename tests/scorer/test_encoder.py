"""Which files the encoder is made from."""

import json
import shutil
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest

from spacy_sts.errors import InputError
from spacy_sts.scorer.encoder import MINILM, OnnxEncoder, TorchEncoder, exact_name, load_encoder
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
    OnnxEncoder(name)
    (revision,) = {revision for _, revision in downloads.values()}
    assert len(downloads) == 2 and len(revision) == 40
    assert all(revision in path.parts for path, _ in downloads.values())


def test_a_file_that_has_changed_is_refused(monkeypatch, tmp_path):
    (tmp_path / "tokenizer.json").write_text("{}")
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda _, file, **__: tmp_path / file)
    with pytest.raises(InputError, match="wrong checksum.*Delete"):
        OnnxEncoder(MINILM)


def test_an_encoder_in_a_local_folder(downloads, tmp_path):
    expected = OnnxEncoder(TEACHER).encode(["A cat sits."])
    (tmp_path / "onnx").mkdir()
    model = shutil.copy(downloads["onnx/model_quantized.onnx"][0], tmp_path / "onnx/my model.onnx")
    with pytest.raises(InputError, match="no tokenizer.json"):
        OnnxEncoder(str(model))
    shutil.copy(downloads["tokenizer.json"][0], tmp_path)
    for name in (str(model), f"{tmp_path}:onnx/my model.onnx"):
        np.testing.assert_array_equal(OnnxEncoder(name).encode(["A cat sits."]), expected)


@pytest.mark.parametrize(
    "encoder, file",
    [
        (OnnxEncoder, "1_Pooling/config.json"),
        (OnnxEncoder, "config_sentence_transformers.json"),
        (TorchEncoder, "modules.json"),
        (TorchEncoder, "config_sentence_transformers.json"),
        (TorchEncoder, "sentence_bert_config.json"),
    ],
)
def test_offline_a_file_that_is_not_cached_is_not_taken_for_absent(
    downloads, monkeypatch, tmp_path, encoder, file
):
    expected = OnnxEncoder(TEACHER).encode(["A cat sits."])
    commit, cache = "0" * 40, tmp_path / "models--some--encoder"
    snapshot = cache / "snapshots" / commit
    (snapshot / "1_Pooling").mkdir(parents=True)
    (snapshot / "model.onnx").symlink_to(downloads["onnx/model_quantized.onnx"][0])
    (snapshot / "tokenizer.json").symlink_to(downloads["tokenizer.json"][0])
    (snapshot / "modules.json").write_text('[{"path": "1_Pooling", "type": "models.Pooling"}]')
    for name in ("1_Pooling/config", "config_sentence_transformers", "sentence_bert_config"):
        (snapshot / f"{name}.json").write_text("{}")
    (snapshot / file).unlink()
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    name = f"some/encoder@{commit}" + (":model.onnx" if encoder is OnnxEncoder else "")
    with pytest.raises(InputError, match=f"{file} of some/encoder .* connect once"):
        encoder(name)
    if encoder is OnnxEncoder:  # the Hub's client leaves this mark once it has asked
        (mark := cache / ".no_exist" / commit / file).parent.mkdir(parents=True)
        mark.touch()
        np.testing.assert_array_equal(encoder(name).encode(["A cat sits."]), expected)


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
        ("folder", "could not be loaded"),
        ("./absent", "There is no encoder"),
    ],
)
def test_a_local_path_as_teacher_gets_a_message(command, corpus, teacher, message):
    Path("folder").mkdir()
    Path("folder/junk.onnx").write_text("junk")
    Path("folder/tokenizer.json").write_text("{}")
    Path("folder/config.json").write_text('{"model_type": "bert"}')
    Path("folder/model.safetensors").write_text("junk")
    command("distill", corpus, "mine", "--teacher", teacher, fails=message)


ORIGINAL = "sentence-transformers/all-MiniLM-L6-v2"
SCRIPTS = ["한국어 문장입니다", "これはテストです、ガギグ", "यह एक वाक्य है", "A cat sits."]


@pytest.mark.parametrize("pooling, prompt", [("mean", ""), ("cls", "query: ")])
def test_both_runtimes_follow_the_models_tokenizer_prompt_and_pooling(
    downloads, tmp_path, pooling, prompt
):
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(ORIGINAL, prompts={"query": prompt}).save(str(tmp_path))
    settings = tmp_path / "1_Pooling" / "config.json"
    settings.write_text(json.dumps({**json.loads(settings.read_text()), "pooling_mode": pooling}))
    expected = SentenceTransformer(str(tmp_path)).encode([prompt + text for text in SCRIPTS])
    is_plain = np.allclose(expected, OnnxEncoder(MINILM).encode(SCRIPTS), atol=1e-4)
    assert is_plain == (pooling == "mean")
    shutil.copy(downloads["onnx/model.onnx"][0], tmp_path)
    for name in (tmp_path, tmp_path / "model.onnx"):
        done = []
        found = load_encoder(str(name)).encode(SCRIPTS, done.append)
        np.testing.assert_allclose(found, expected, atol=1e-4)
        assert sum(done) == len(SCRIPTS)


def test_a_torch_encoder_reads_a_long_text_to_its_end():
    start, encoder = "The meeting went on and on. " * 50, load_encoder(ORIGINAL)
    a, b = encoder.encode([start + "Lions hunt zebras. " * 50, start + "Stocks fell today. " * 50])
    assert a @ b < 0.9


def test_half_a_character_is_passed_over():
    np.testing.assert_allclose(*load_encoder().encode(["a cat\ud83d", "a cat"]), atol=1e-6)


def test_a_stored_name_has_a_commit_or_a_whole_path(tmp_path, monkeypatch):
    repository, _, commit = exact_name("all-MiniLM-L6-v2").partition("@")
    assert repository == ORIGINAL and len(commit) == 40
    assert exact_name(exact_name(MINILM)) == exact_name(MINILM) != MINILM
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    assert exact_name("mine") == str(tmp_path / "mine")
