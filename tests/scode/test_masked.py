"""The masked model's shortcut against the logits of every position, and a damaged model."""

import pytest
import torch
import transformers

from spacy_sts.errors import InputError
from spacy_sts.scode.masked import MaskedModel, _predict_masks_only

MASK = 4


@pytest.mark.parametrize("architecture", ["bert", "distilbert", "roberta"])
def test_the_head_at_the_mask_alone_gives_the_same_logits(architecture):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        architecture, vocab_size=30, hidden_size=8, num_hidden_layers=1, num_attention_heads=2
    )
    model = transformers.AutoModelForMaskedLM.from_config(config).eval()
    ids = torch.tensor([[5, MASK, 6, 7], [8, 9, 10, MASK]])
    with torch.inference_mode():
        plain = model(input_ids=ids).logits[ids == MASK]
        _predict_masks_only(model, MASK)
        found = model(input_ids=ids).logits
    assert found.shape == (2, 1, 30)
    assert found[:, 0].numpy() == pytest.approx(plain.numpy(), abs=1e-5)


def test_weights_that_are_cut_short_get_a_message(tmp_path):
    transformers.AutoConfig.for_model("bert").save_pretrained(tmp_path)
    (tmp_path / "model.safetensors").write_bytes(b"cut")
    with pytest.raises(InputError, match="could not be loaded"):
        MaskedModel.fetch(str(tmp_path))
