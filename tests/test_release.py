"""Every name, argument, config key and flag of release 0.1.0 is still there.

The tables here are what that release's manual promised. The package may gain names, optional
arguments and flags, but a row of these tables is never changed or removed.
"""

import inspect
from importlib.metadata import entry_points
from pathlib import Path

import pytest
import spacy
import typer.main
from spacy.tokens import Doc, Span, Token

import spacy_sts
from spacy_sts.arrays.threads import thread_count
from spacy_sts.cli.app import app
from spacy_sts.cli.methods import NAMES

CONFIGS = {
    "sts": {"model": None, "encoder": False},
    "sts_vectors": {"model": None, "unit_length": True},
    "sts_mixture": {"model": None},
    "sts_scode": {
        "input": "words",
        "dim": 100,
        "seed": 0,
        "normalisation": "lemma",
        "lm": None,
        "source": {"@misc": "spacy_sts.NgramSubstitutes.v1"},
        "observed": 0.0,
        "skip_stop_words": False,
    },
}

# Each signature is written as a lambda with the same parameters.
STORAGE = {
    "to_disk": lambda path, *, exclude=(): ...,
    "from_disk": lambda path, *, exclude=(): ...,
    "to_bytes": lambda *, exclude=(): ...,
    "from_bytes": lambda data, *, exclude=(): ...,
}
METHODS = {
    "sts": {
        "pairs": lambda left, right, *, measure="sts": ...,
        "matrix": lambda left, right, *, measure="sts": ...,
        "fit": lambda left, right, scores, *, measure="sts": ...,
        "encode": lambda docs: ...,
    },
    "sts_vectors": {
        "pairs": lambda left, right, *, measure="add", vectors="basic": ...,
        "matrix": lambda left, right, *, measure="add", vectors="basic": ...,
    },
    "sts_mixture": {
        "pairs": lambda left, right: ...,
        "matrix": lambda left, right: ...,
        "fit": lambda left, right, scores: ...,
    },
    "sts_scode": {
        "pairs": lambda left, right, *, measure="vectors": ...,
        "matrix": lambda left, right, *, measure="vectors": ...,
        "fit": lambda docs: ...,
        "initialize": lambda get_examples, *, nlp=None, corpus=None: ...,
    },
}
EXTENSIONS = {
    "sts": lambda other: ...,
    "sts_cross_level": lambda other: ...,
    "sts_explain": lambda other: ...,
    "sts_add": lambda other, vectors="basic": ...,
    "sts_align": lambda other, vectors="basic": ...,
    "sts_overlap": lambda other: ...,
    "sts_mixture": lambda other: ...,
    "sts_scode": lambda other, measure="vectors": ...,
}
FUNCTIONS = {
    "Index": lambda nlp: ...,
    "find_duplicates": lambda nlp, texts, min_score=4.0: ...,
    "group_duplicates": lambda nlp, texts, min_score=4.0: ...,
}
INDEX_METHODS = {
    "add": lambda texts, ids=None: ...,
    "search": lambda query, k=10, min_score=None: ...,
    "to_disk": lambda path: ...,
    "from_disk": lambda path: ...,
}

# Command -> how many arguments it can be given, and its flags. A flag takes one value, unless it
# ends in ! for none or :2 for two. With * it can repeat, and = gives its default.
_FILES = "--encoding=utf-8 --delimiter --sheet --quotes! --no-quotes! --header! --no-header!"
_PAIRS = f"--left --right {_FILES}"
COMMANDS = {
    "score": ([1], f"--method=sts --model* --pipeline --output -o {_PAIRS}"),
    "explain": ([1, 2], f"--model --output -o {_PAIRS}"),
    "dedupe": (
        [1],
        "--text* --ignore* --within* --keep=first --min-score=4.0 --review --model --output -o "
        + _FILES,
    ),
    "match": (
        [2],
        "--text* --left* --right* --ignore* --top=1 -k --min-score --model --output -o "
        "--left-encoding --left-delimiter --left-sheet "
        f"--right-encoding --right-delimiter --right-sheet {_FILES}",
    ),
    "evaluate": ([1], f"--method* --label --model* --pipeline --misses=5 --plot --json! {_PAIRS}"),
    "fit": ([2], f"--method --scale:2 --label --model {_PAIRS}"),
    "distill": (
        [2],
        "--teacher --lang=en --min-count=3 --from-scratch! --cache --encoding=utf-8",
    ),
    "build-space": (
        [2],
        "--window=5 --min-count=3 --normalisation=lemma --keep-stop-words! "
        "--pipeline=en_core_web_sm --encoding=utf-8 --scheduler",
    ),
    "fit-mixture": ([2], f"--label --model --pipeline {_PAIRS}"),
    "train-lm": ([2], "--order=4 --min-count=2 --every=1 --lang=en --encoding=utf-8"),
    "corpus": ([1], "--source* --gold=assets/downloads/gold"),
    "gold": ([1], "--mirror"),
    "sts2012": ([1], "--model --pipeline --results=results"),
    "clss2014": ([2], "--lm* --seeds=5 --pipeline=en_core_web_sm --results=results"),
    "train-heads": ([3], "--model --cache"),
    "scorer-tables": ([1], "--model --results=results"),
}
METHOD_NAMES = """sts cross-level sts-encoder cross-level-encoder mixture add align ctx-add
ctx-align overlap scode lcs ji bow lch lin"""


def breaks(function, released):
    """The ways in which a call that fitted the released signature would now fail or differ."""
    now, then = (inspect.signature(f).parameters for f in (function, released))
    faults = []
    for place, (name, old) in enumerate(then.items()):
        new = now.get(name)
        if new is None or new.kind is new.POSITIONAL_ONLY:
            faults.append(f"{name} is no keyword")
        elif old.kind is not old.KEYWORD_ONLY and (
            new.kind is new.KEYWORD_ONLY or list(now).index(name) != place
        ):
            faults.append(f"{name} has left its place")
        elif old.default is not old.empty and new.default != old.default:
            faults.append(f"{name} has another default")
    for name, new in now.items():
        variadic = new.kind in (new.VAR_POSITIONAL, new.VAR_KEYWORD)
        if name not in then and new.default is new.empty and not variadic:
            faults.append(f"{name} is new and required")
    return faults


def test_a_changed_signature_is_noticed():
    def released(a, b=1, *, c=2): ...

    assert not breaks(lambda a, b=1, new=0, c=2: ..., released)
    for changed in (
        lambda x, b=1, *, c=2: ...,
        lambda a, /, b=1, *, c=2: ...,
        lambda a, *, b=1, c=2: ...,
        lambda a, new=0, b=1, *, c=2: ...,
        lambda a, b=1, *, c=3: ...,
        lambda a, b, *, c=2: ...,
        lambda a, b=1, *, c=2, new: ...,
    ):
        assert breaks(changed, released)


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    for factory in CONFIGS:
        nlp.add_pipe(factory)
    return nlp


@pytest.mark.parametrize("factory", CONFIGS)
def test_factories_and_their_methods(nlp, factory):
    assert factory in entry_points(group="spacy_factories").names
    config = nlp.get_pipe_config(factory)
    assert {key: config[key] for key in CONFIGS[factory]} == CONFIGS[factory]
    component = nlp.get_pipe(factory)
    for name, released in {**STORAGE, **METHODS[factory]}.items():
        assert not breaks(getattr(component, name), released), name
    assert component.to_bytes(exclude=["model"]) == b""


@pytest.mark.parametrize("name", ["NgramSubstitutes", "MaskedSubstitutes"])
def test_registered_functions(name):
    config = {"input": "substitutes", "source": {"@misc": f"spacy_sts.{name}.v1"}}
    assert spacy.blank("en").add_pipe("sts_scode", config=config).name == "sts_scode"


def test_extensions(nlp):
    doc = nlp.make_doc("A dog barks.")
    for name, released in EXTENSIONS.items():
        for text in (doc, doc[:2]):
            assert not breaks(getattr(text._, name), released), name
    getters = {
        Doc: ["sts_scode_vector"],
        Span: ["sts_scode_vector"],
        Token: ["sts_basic", "sts_ctx"],
    }
    for container, names in getters.items():
        assert all(callable(container.get_extension(name)[2]) for name in names)
    assert "dog" in nlp.get_pipe("sts_vectors").dimensions


def test_search_functions(sts):
    for name, released in FUNCTIONS.items():
        assert not breaks(getattr(spacy_sts, name), released), name
    for name, released in INDEX_METHODS.items():
        assert not breaks(getattr(spacy_sts.Index(sts), name), released), name


def test_what_search_returns(sts, tmp_path):
    index = spacy_sts.Index(sts)
    index.add(["I forgot my password", sts("Where is my parcel?")], ["login", 2])
    index.to_disk(tmp_path / "index")
    loaded = spacy_sts.Index(spacy.blank("en")).from_disk(tmp_path / "index")
    (hit,) = loaded.search("Where is my parcel?", k=1)
    assert len(loaded) == 2
    assert (hit.id, hit.text, hit.score) == tuple(hit) == (2, "Where is my parcel?", 5.0)
    texts = ["The app keeps crashing.", "Where is my parcel?", "the app keeps crashing!!"]
    assert spacy_sts.find_duplicates(sts, texts) == [(0, 2, 5.0)]
    assert spacy_sts.group_duplicates(sts, texts) == [[0, 2]]


def test_what_the_scorer_returns(sts):
    a, b = sts.pipe(["The dog did not eat 3 green apples.", "The dog ate 4 apples."])
    component = sts.get_pipe("sts")
    assert component.pairs([a], [b], measure="cross_level").shape == (1,)
    assert component.matrix([a, b], [b]).shape == (2, 1)
    assert component.encode([a, b]).shape == (2, 256)

    why = a._.sts_explain(b)
    assert isinstance(why, dict) and why["score"] == pytest.approx(a._.sts(b))
    assert why["tokens"]["left"] == [token.text for token in a]
    assert why["tokens"]["right"] == [token.text for token in b]
    assert 0 <= why["coverage"]["left"] <= why["coverage"]["right"] <= 1
    link = next(link for link in why["links"] if link["left"]["text"] == "apples")
    assert (link["left"]["index"], link["right"]["index"]) == (7, 4)
    assert link["similarity"] > 0.99 and link["weight"] > 0
    (green,) = (word for word in why["unmatched"]["left"] if word["text"] == "green")
    assert green["index"] == 6 and green["weight"] > 0 and "right" in why["unmatched"]
    conflicts = {(word["side"], word["kind"], word["text"]) for word in why["conflicts"]}
    assert ("right", "number", "4") in conflicts
    assert "negation" in {kind for _, kind, _ in conflicts}


@pytest.fixture(scope="module")
def commands():
    return typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_commands_and_their_flags(commands, name):
    counts, flags = COMMANDS[name]
    parameters = commands[name].params
    arguments = [p for p in parameters if p.param_type_name == "argument"]
    assert sum(p.required for p in arguments) <= min(counts) and max(counts) <= len(arguments)
    options = {flag: p for p in parameters for flag in p.opts + p.secondary_opts if flag[0] == "-"}
    assert {flag for flag, p in options.items() if p.required} <= {"--lm"}
    for released in flags.split():
        flag, _, default = released.partition("=")
        option = options[flag.rstrip("!*:2")]
        assert option.is_flag == flag.endswith("!"), flag
        assert option.nargs == (2 if flag.endswith(":2") else 1), flag
        assert option.multiple or not flag.endswith("*"), flag
        if default:
            assert Path(str(option.default)) == Path(default), flag


def test_the_names_that_method_takes(command):
    assert set(METHOD_NAMES.split()) <= set(NAMES)
    assert "sts-fitted" in "".join(command("evaluate", "--help").out.split())


@pytest.mark.parametrize(
    "line, columns",
    [
        ("score pairs.csv", "left,right,score"),
        ("dedupe texts.csv", "text,group,kept_row,keep,score"),
        ("match texts.csv texts.csv", "text,match_row,match_text,score"),
    ],
)
def test_the_columns_that_commands_add(command, line, columns):
    Path("pairs.csv").write_text("left,right\nA dog barks.,A cat sleeps.\n")
    Path("texts.csv").write_text("text\nA dog barks.\nA cat sleeps.\n")
    assert command(*line.split()).out.startswith(columns)


def test_the_program_has_both_its_names():
    (script,) = entry_points(group="console_scripts", name="spacy-sts")
    assert callable(script.load())
    assert Path(spacy_sts.__file__).with_name("__main__.py").is_file()


def test_environment_variables(commands, monkeypatch):
    monkeypatch.setenv("SPACY_STS_THREADS", "1")
    assert thread_count() == 1
    assert "SPACY_STS_GOLD" in [option.envvar for option in commands["gold"].params]
