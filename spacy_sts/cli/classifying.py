"""`classify`: labelling the rows of a table from a table of examples."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..arrays.progress import progress_bar
from ..components.textcat import ExampleCategorizer, Prediction, label_spellings
from ..errors import InputError
from ..search.ignoring import compile_patterns
from ..tables.inputs import label_column, note_blanks, note_left_out, read_texts
from ..tables.messages import note, rows
from ..tables.reading import Dialect
from ..tables.table import Table
from ..tables.writing import check_output
from . import options
from .labels import SCORE_DECIMALS
from .methods import load_scorer
from .options import ModelChoice, TableOutput
from .rows import Ignore, TextColumns, cleaned

_LABEL_NAMES = ("label", "category", "intent", "class", "topic", "tag")
_ADDED_COLUMNS = ("label", "confidence", "example", "example_label", "example_score")
_BATCH_ROWS = 5000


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
    """Return the texts and labels of the rows that have both."""
    labels = _unified(table.texts(column))
    usable = [row for row, (text, label) in enumerate(zip(texts, labels)) if text and label]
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
    note_left_out(table, usable, "Left out {} with the text or the label missing")
    return [texts[row] for row in usable], [labels[row] for row in usable]


def _note_validation(textcat: ExampleCategorizer) -> None:
    """Report the cross-validated accuracy, and the labels that are confused most often."""
    validation, count = (
        textcat.stored.meta["validation"],
        len(textcat.stored.arrays["example_labels"]),
    )
    held_out, labels = validation["held_out"], len(textcat.labels)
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


def _cells(prediction: Prediction) -> list[Any]:
    """Return a row's cells for `_ADDED_COLUMNS`."""
    label, probabilities, example = prediction
    if example is None:
        return [None] * len(_ADDED_COLUMNS)
    confidence = None if label is None else round(float(probabilities.max()), SCORE_DECIMALS)
    return [label, confidence, example.text, example.id, round(example.score, SCORE_DECIMALS)]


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
            help="A row gets no label if its nearest example scores less. By default it comes from "
            "the examples. 0 labels every row.",
        ),
    ] = None,
    *,
    output: TableOutput,
    choice: ModelChoice,
    examples_dialect: Dialect,
    file_dialect: Dialect,
) -> None:
    """Add to each row a label learned from examples, its confidence and the nearest example."""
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
    textcat: Any = nlp.create_pipe("sts_textcat", config={"min_score": min_score})
    textcat.fit(known, labels)
    _note_validation(textcat)
    distinct = list(dict.fromkeys(texts))
    cells: dict[str, list[Any]] = {}
    with progress_bar("Classifying", total=len(distinct), unit=" texts") as bar:
        for start in range(0, len(distinct), _BATCH_ROWS):
            batch = distinct[start : start + _BATCH_ROWS]
            cells.update(zip(batch, map(_cells, textcat.classify(batch))))
            bar.update(len(batch))
    added = {name: [cells[own][i] for own in texts] for i, name in enumerate(_ADDED_COLUMNS)}
    output.write(table.extended(added))
    unlabelled = added["label"].count(None) - texts.count("")
    note(
        f"{rows(len(texts))}: {len(texts) - added['label'].count(None):,} got a label, and "
        f"{unlabelled:,} had no example with a score of {textcat.min_score:g} (--min-score)."
    )
    note_blanks(table, texts, "got no label")


COMMANDS = (classify,)
