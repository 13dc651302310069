"""`classify`: labelling the rows of a table from a table of examples."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from typer import Argument, Option

from ..arrays.progress import progress_bar
from ..classifier.examples import NO_LABEL
from ..classifier.model import Classifier
from ..classifier.predicting import Guesses, Labeller, least_confidence
from ..components.textcat import label_spellings
from ..errors import InputError
from ..evaluation.thresholds import least_to_show
from ..search.ignoring import compile_patterns
from ..search.pairs import Distinct
from ..tables.inputs import label_column, note_blanks, note_left_out, read_texts
from ..tables.messages import note, note_rows, rows
from ..tables.reading import Dialect
from ..tables.table import Table
from ..tables.writing import check_output
from . import options
from .labels import SCORE_DECIMALS, check_precision
from .methods import load_scorer
from .options import ModelChoice, TableOutput
from .rows import Ignore, TextColumns, cleaned

_LABEL_NAMES = ("label", "category", "intent", "class", "topic", "tag")
_ADDED_COLUMNS = ("label", "confidence", "example", "example_label", "example_score")


def _unified(labels: Sequence[str]) -> list[str]:
    """Give labels that differ only in letter case or spaces their most common spelling."""
    stripped = [label.strip() for label in labels]
    counts = Counter(stripped)
    usual: dict[str, str] = {}
    for spellings in label_spellings(stripped).values():
        chosen = max(spellings, key=counts.__getitem__)
        usual |= dict.fromkeys(spellings, chosen)
        if others := [spelling for spelling in spellings if spelling != chosen]:
            note(f"Taking {' and '.join(map(repr, others))} for the label {chosen!r}.")
    return [usual[label] for label in stripped]


def _usable_examples(table: Table, texts: list[str], column: str) -> tuple[list[str], list[str]]:
    """Return the texts and labels of the rows that have a text. An empty label stands for none."""
    labels = _unified(table.texts(column))
    usable = [row for row, text in enumerate(texts) if text]
    if len({labels[row] for row in usable}) < 2:
        raise InputError(
            f"{table.source} needs examples of two labels or more under '{column}'. "
            "Add some, or name another column with --label."
        )
    if all(labels[row].casefold() == texts[row].casefold() for row in usable):
        raise InputError(
            f"The texts and the labels of {table.source} would both come from '{column}'. "
            f"Name two columns with --text and --label, from: {', '.join(table.columns)}."
        )
    note_left_out(table, usable, "Left out {} with no text")
    unlabelled = [row for row in usable if not labels[row]]
    note_rows(table, unlabelled, "Taking {} with an empty label for texts that fit no label")
    return [texts[row] for row in usable], [labels[row] for row in usable]


def _note_validation(classifier: Classifier) -> None:
    """Report the cross-validated accuracy, and the labels that are confused most often."""
    validation, labels = classifier.meta["validation"], len(classifier.meta["labels"])
    held_out = validation["held_out"]
    count = np.count_nonzero(classifier.arrays["example_labels"] != NO_LABEL)
    if held_out == 0:
        note(
            f"Each of the {labels:,} labels has one example, so accuracy cannot be cross-validated."
        )
        return
    note(
        f"Cross-validated accuracy: {validation['correct'] / held_out:.1%} of {held_out:,} distinct "
        f"examples, with {labels:,} labels."
    )
    if held_out < count:
        note(f"That leaves out the labels that have only one example: {count - held_out:,}.")
    if validation["confused"]:
        note("Most often confused:")
    for true, predicted, times in validation["confused"]:
        note(f"  {times:,} of '{true}' taken for '{predicted}'")


def _guess(labeller: Labeller, texts: Sequence[str]) -> Guesses:
    parts = []
    with progress_bar("Classifying", total=len(texts), unit=" texts") as bar:
        for guesses, _ in labeller.guess(texts, with_scores=True):
            parts.append(guesses)
            bar.update(len(guesses.labels))
    return Guesses.joined(parts)


def _cut_off_for(precision: float, confidences: np.ndarray, classifier: Classifier) -> float:
    """Return the least confidence that reaches a precision among these rows, and say what it is."""
    held_out, needed = classifier.meta["validation"]["held_out"], least_to_show(precision)
    if held_out < needed:
        note(
            f"Warning: the examples are too few to vouch for a precision of {precision:g}. That "
            f"takes {needed:,} or more, and {held_out:,} could be held out."
        )
    cut_off = least_confidence(confidences, precision)
    if np.isinf(cut_off):
        note(f"No row is sure enough for a precision of {precision:g}. Add more examples.")
    else:
        note(f"For a precision of {precision:g}, a row needs a confidence of {cut_off:.3f}.")
    return cut_off


def _columns(labeller: Labeller, guesses: Guesses, accepted: np.ndarray) -> dict[str, list[Any]]:
    """Return the `_ADDED_COLUMNS` of these rows."""
    names, confidences = labeller.classifier.meta["labels"], guesses.confidences
    columns: dict[str, list[Any]] = {name: [None] * len(accepted) for name in _ADDED_COLUMNS}
    for row in np.flatnonzero(accepted).tolist():
        columns["label"][row] = names[guesses.labels[row]]
        columns["confidence"][row] = round(float(confidences[row]), SCORE_DECIMALS)
    for row in np.flatnonzero(guesses.has_words).tolist():
        example = labeller.example(guesses.example_rows[row], float(guesses.example_scores[row]))
        columns["example"][row], columns["example_label"][row] = example.text, example.id
        columns["example_score"][row] = round(example.score, SCORE_DECIMALS)
    return columns


def classify(
    examples_file: Annotated[
        Path, Argument(help="A table of texts with their labels.", metavar="EXAMPLES")
    ],
    file: Annotated[Path, Argument(help="The rows to label.", metavar="FILE")],
    text: TextColumns = None,
    examples_text: Annotated[
        list[str] | None, Option(help="As --text, for EXAMPLES.", metavar="COLUMN")
    ] = None,
    label: options.Label = None,
    ignore: Ignore = None,
    min_score: Annotated[
        float | None,
        Option(
            min=0,
            max=5,
            help="Refuse a row only if its nearest example scores less, and not by the chance that "
            "it fits no label. 0 labels every row.",
        ),
    ] = None,
    precision: Annotated[
        float | None,
        Option(help="Label only so many rows that this share is right, such as 0.95.", metavar="P"),
    ] = None,
    *,
    output: TableOutput,
    choice: ModelChoice,
    examples_dialect: Dialect,
    file_dialect: Dialect,
) -> None:
    """Add to each row a label learned from examples, its confidence and the nearest example."""
    check_precision(precision)
    patterns = compile_patterns(ignore)
    check_output(output.path, examples_file, file, *choice.paths)
    flags = "--examples-text or --text"
    examples, texts = read_texts(examples_file, examples_text or text, flags, examples_dialect)
    column = label or (label_column(examples, _LABEL_NAMES) if examples_dialect.header else "2")
    known, labels = _usable_examples(examples, cleaned(examples, texts, patterns), column)
    table, texts = read_texts(file, text, "--text", file_dialect)
    texts = cleaned(table, texts, patterns)

    nlp = load_scorer(choice, known, texts)
    # Not added, as the user's pipeline may have one of that name.
    textcat: Any = nlp.create_pipe("sts_textcat")
    labeller = textcat.fit(known, labels).labeller
    _note_validation(labeller.classifier)
    distinct = Distinct.of(texts)
    guesses = _guess(labeller, [texts[row] for row in distinct.firsts.tolist()])
    usual = labeller.as_collection(guesses, strictly=False)
    guesses = usual if precision is None else labeller.as_collection(guesses, strictly=True)
    if np.any(guesses.confidences < usual.confidences):
        note("Many rows seem to fit no label, so --precision lowers the confidences of all.")
    guesses = Guesses(*(column[distinct.numbers] for column in guesses))
    accepted = labeller.accepted(guesses, min_score)
    if precision is not None:
        confidences = guesses.confidences
        accepted &= confidences >= _cut_off_for(
            precision, confidences[accepted], labeller.classifier
        )
    output.write(table.extended(_columns(labeller, guesses, accepted)))
    reason = "seem to fit no label (--min-score 0 labels every row)"
    if precision is not None:
        reason = "were not sure enough"
    elif min_score is not None:
        reason = f"had no example with a score of {min_score:g} (--min-score)"
    refused = np.count_nonzero(guesses.has_words & ~accepted)
    others = f", and {refused:,} {reason}" if refused else ""
    note(f"{rows(len(texts))}: {accepted.sum():,} got a label{others}.")
    note_blanks(table, texts, "got no label")


COMMANDS = (classify,)
