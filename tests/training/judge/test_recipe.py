"""The judge's recipe from end to end, with a tiny network in place of each cross-encoder."""

import csv
import itertools
import json

import numpy as np
import pytest
import tokenizers
import torch
import transformers
from samples import sentences

from spacy_sts.errors import InputError
from spacy_sts.evaluation import gold as readers
from spacy_sts.scorer.judge.model import Judge
from spacy_sts.scorer.judge.tokens import Splitter, comes_first, sequence
from spacy_sts.training.judge import exporting, fitting, mining, pruning, recipe, sources
from spacy_sts.training.judge.examples import DIFFERENT, MORE, SAME, Example
from spacy_sts.training.judge.network import Network
from spacy_sts.training.judge.teachers import load_pretrained

TEXTS = list(dict.fromkeys(sentences(400)))
PROSE = TEXTS + [" ".join(TEXTS[i : i + 3]) for i in range(60)]
BENCHMARK_TEXT = TEXTS[0]


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """The folder of a random DeBERTa-v3, whose positions fall into buckets from a distance of 8."""
    folder = tmp_path_factory.mktemp("start")
    tokenizer = tokenizers.SentencePieceUnigramTokenizer()
    reserved = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
    tokenizer.train_from_iterator(TEXTS, 300, False, reserved, unk_token="[UNK]")
    tokenizer.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer._tokenizer).save_pretrained(
        folder
    )
    config = transformers.DebertaV2Config(
        vocab_size=300,
        hidden_size=32,
        pooler_hidden_size=32,
        intermediate_size=128,
        num_hidden_layers=3,
        num_attention_heads=2,
        num_labels=3,
        initializer_range=0.15,
        relative_attention=True,
        position_buckets=16,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        norm_rel_ebd="layer_norm",
    )
    torch.manual_seed(0)
    transformers.DebertaV2ForSequenceClassification(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def tiny(start):
    tuning = fitting.Tuning(frozen_layers=1, batch_tokens=400, rate=2e-3, new_rate=3e-2, warm_up=5)
    return recipe.JudgeRecipe(
        start, start, prose=lambda _: PROSE, scale=0.01, pieces=250, tuning=tuning
    )


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    """A folder with every file that the recipe reads."""
    folder = tmp_path_factory.mktemp("gold")

    def write(name, rows, delimiter="\t"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with open(folder / name, "w", newline="") as file:
            if name.endswith(".json"):
                json.dump(rows, file)
            else:
                csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(rows)

    pairs = list(zip(TEXTS[:80], TEXTS[80:]))
    graded = [
        (a, b, 5 * (i % 2)) for i, (a, b) in enumerate(zip(sentences(40, 7), sentences(40, 8)))
    ]
    write("stsb/stsb-en-dev.csv", graded, ",")
    write("stsb/stsb-en-test.csv", [(BENCHMARK_TEXT, "No.", 0)], ",")
    for name in readers.STS2012_TEST:
        stem = name if name in readers.STS2012_TRAIN else f"surprise.{name}"
        write(f"sts2012/test/STS.input.{stem}.txt", [("Yes.", "No.")])
        write(f"sts2012/test/STS.gs.{stem}.txt", [[1]])
    for level in readers.CLSS_LEVELS:
        write(f"clss2014/test/{level}.test.input.tsv", [("Yes.", "No.")])
        write(f"clss2014/test/{level}.test.gs.tsv", [[1]])
    for domain in ("airline", "fastfood", "finance", "insurance", "media", "software"):
        for split in ("train", "test"):
            write(f"text/multidogo/{domain}-{split}.tsv", [[text] * 7 for text in TEXTS])
    write("text/hwu64/train.txt", zip(TEXTS))
    write("pairs/paws/dev.tsv", [(i, *pair, i % 2) for i, pair in enumerate(pairs)])
    labels = ["entailment", "neutral", "contradiction"] * 30
    write("pairs/revised-snli/train.tsv", [(*pair, label) for pair, label in zip(pairs, labels)])
    question = {"original": "Where is the mill?", "disfluent": "Where is the inn no the mill?"}
    for split in ("train", "dev", "test"):
        write(f"text/queries/{split}.tsv", zip(TEXTS))
        write(f"pairs/disfl-qa/{split}.json", {"1": question})
        for version in range(6):
            slots = [{"description": text} for text in TEXTS[version:30:6]]
            service = {"service_name": "A", "description": "Book it", "slots": slots, "intents": []}
            write(f"pairs/sgd-x/v{version}-{split}.json", [service])
    write("everyday/rows.tsv", [(a, f"Well, {a}", a[:-1], b, "-", f"{a} {b}") for a, b in pairs])
    return folder


@pytest.fixture(autouse=True)
def definitions(monkeypatch):
    """They come from FrameNet, which is too large for a test."""
    monkeypatch.setattr(mining, "definition_pairs", lambda: itertools.pairwise(TEXTS))


def lessons(count):
    """Pairs whose relation even a tiny network can learn."""
    return [
        example
        for a, b in zip(sentences(count, 1), sentences(count, 2))
        for example in (Example(a, a, SAME), Example(a, b, DIFFERENT), Example(f"{a} {b}", a, MORE))
    ]


@pytest.fixture(scope="module")
def trained(tiny, tmp_path_factory):
    return recipe.trained_network(lessons(450), tiny, tmp_path_factory.mktemp("cache"))


def test_the_recipe_gives_a_judge_that_can_be_stored(sts, gold, tiny, tmp_path):
    fast = sts.get_pipe("sts").current_model
    recipe.build_judge(gold, gold / "everyday", fast, tiny, tmp_path).to_disk(tmp_path / "judge")
    judge = Judge.from_disk(tmp_path / "judge")
    verdicts = judge.read(TEXTS[:20], TEXTS[20:40])
    scores = judge.join(np.full(20, 3.0), verdicts)
    assert np.array_equal(scores >= 4, verdicts.same >= judge.meta["joining"]["same_from"])
    assert len(judge.arrays["codes"]) <= tiny.pieces


def test_no_held_out_text_is_learned_from(sts, gold, tiny, tmp_path):
    rows, development = recipe.split_everyday(sources.everyday_rows(gold / "everyday"))
    assert development and not {*np.ravel(rows)} & {*np.ravel(development)} - {""}
    table = sts.get_pipe("sts").stored.table
    pairs = recipe.training_examples(gold, rows, table, tiny, tmp_path)
    assert len(pairs) > 300 and all(BENCHMARK_TEXT not in example[:2] for example in pairs)
    kept, apart = (
        {text for row in sources.paws(gold, held_out) for text in row[:2]} for held_out in (0, 1)
    )
    assert kept and apart and not kept & apart


def test_the_network_is_the_pretrained_model(start):
    _, pretrained = load_pretrained(start)
    ids = torch.randint(4, 300, (3, 40), generator=torch.Generator().manual_seed(0))
    ids[0, 25:] = 0
    with torch.no_grad():
        expected = pretrained(ids, attention_mask=ids > 0).logits
        found = Network(pretrained, 64)(ids, torch.zeros_like(ids))
    assert torch.allclose(found, expected, atol=1e-4) and expected.std() > 0.1


def test_training_teaches_both_directions(trained):
    judge = exporting.export_judge(*trained)
    a, b = sentences(60, 3), sentences(60, 4)
    both = [f"{x} {y}" for x, y in zip(a, b)]
    assert judge.read(a, a).same.mean() > 0.8 > 0.2 > judge.read(a, b).same.mean()
    less = judge.read(a, both)
    assert less.backward.mean() > 0.8 > 0.2 > less.forward.mean()


def test_the_graph_is_the_network(trained):
    network, vocabulary = trained
    plain, split = exporting.with_one_likeness(network), Splitter(vocabulary.definition).split
    pairs = [pair[:2] for pair in lessons(30) if comes_first(*split(pair[:2]))]
    expected = []
    for first, second in map(split, pairs):
        ids, marks = map(torch.from_numpy, sequence(first, second, vocabulary.uncased))
        outputs = plain(ids[None], marks[None])[0].detach()
        expected.append([*outputs[:4].sigmoid(), outputs[4].clamp(0, 1)])
    found = np.column_stack(exporting.export_judge(*trained).read(*zip(*pairs)))
    assert np.abs(found - expected).mean() < 0.005 and np.std(expected, axis=0).max() > 0.1


def test_pruning_removes_the_units_that_others_can_stand_in_for(start):
    network = Network(load_pretrained(start)[1], 64)
    for layer in network.layers:
        layer.expand.weight.data[64:] = layer.expand.weight.data[:64]
        layer.contract.weight.data[:, :32] = 0
    ids = torch.randint(4, 300, (2, 100, 20), generator=torch.Generator().manual_seed(0))
    marks = torch.zeros_like(ids[0])
    before = network(ids[1], marks)
    pruning.prune(network, [(ids[0], marks)], 0.25)
    assert sum(layer.expand.out_features for layer in network.layers) == 3 * 128 - 64
    assert (network(ids[1], marks) - before).abs().mean() < 0.2 * before.std(0).mean()


def test_a_stopped_run_goes_on_to_the_same_network(tiny, tmp_path, monkeypatch):
    pairs, loss_of, steps = lessons(40), fitting.loss_of, []

    def counted(*arguments):
        steps.append(None)
        if len(steps) == stop_at:
            raise KeyboardInterrupt
        return loss_of(*arguments)

    monkeypatch.setattr(fitting, "loss_of", counted)
    monkeypatch.setattr(fitting, "_CHECKPOINT_SECONDS", 0)
    stop_at = None
    whole, _ = recipe.trained_network(pairs, tiny, tmp_path / "whole")
    total, stop_at = len(steps), len(steps) + 4
    with pytest.raises(KeyboardInterrupt):
        recipe.trained_network(pairs, tiny, tmp_path / "stopped")
    resumed, _ = recipe.trained_network(pairs, tiny, tmp_path / "stopped")
    assert len(steps) == 2 * total + 1
    assert all(map(torch.allclose, whole.parameters(), resumed.parameters()))


def test_a_short_row_is_named(tmp_path):
    (tmp_path / "rows.tsv").write_text("header\na\tb\tc\n")
    with pytest.raises(InputError, match="Line 2 of .* needs six cells"):
        sources.everyday_rows(tmp_path)
