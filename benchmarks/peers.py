"""The peers, each as a function from texts to unit vectors, run as its makers advise."""

import numpy as np
import onnxruntime
import spacy
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from spacy_sts.arrays.dense import unit

REPOSITORY = "Xenova/all-MiniLM-L6-v2"


def minilm(file="onnx/model.onnx", threads=2):
    """In ONNX, in batches sorted by length, and cut at 256 pieces as usual."""
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(256)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, file), options)

    def encode(texts):
        order = np.argsort([len(text) for text in texts])
        vectors = np.empty((len(texts), 384), np.float32)
        for start in range(0, len(texts), 32):
            rows = order[start : start + 32]
            batch = tokenizer.encode_batch([texts[i] for i in rows])
            ids = np.array([text.ids for text in batch])
            mask = np.array([text.attention_mask for text in batch])
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            vectors[rows] = (session.run(None, inputs)[0] * mask[:, :, None]).sum(axis=1)
        return unit(vectors)

    return encode


def spacy_md():
    nlp = spacy.load("en_core_web_md")
    return lambda texts: unit(np.array([doc.vector for doc in nlp.tokenizer.pipe(texts)]))


def wordllama():
    import wordllama as package

    # Its wheel holds the weights and the tokenizer.
    model = package.WordLlama.load(cache_dir=package.__path__[0], disable_download=True)
    return lambda texts: unit(model.embed(texts))


def cosines(encode, left, right):
    vectors = encode(left + right)
    return (vectors[: len(left)] * vectors[len(left) :]).sum(axis=1)
