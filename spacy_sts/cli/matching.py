"""`match`: finding each row's best rows in another table."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from typer import Argument, Option

from ..components.pipelines import model_of
from ..errors import InputError
from ..scorer.model import Model
from ..search.ignoring import IgnorePattern, compile_patterns
from ..search.matching import Matching, Record, match_records
from ..search.pairs import ScoredPairs
from ..search.records.pairing import evidence_of_matches
from ..search.reranking import relations
from ..tables.inputs import note_blanks, read_texts
from ..tables.messages import note, note_rows, rows
from ..tables.reading import Dialect
from ..tables.table import Table
from ..tables.writing import check_output, check_review
from .labels import SCORE_DECIMALS
from .methods import load_scorer
from .options import ModelChoice, TableOutput
from .records import EVIDENCE_COLUMN
from .rows import Ignore, TextColumns, Within, block_keys, cleaned

_REVIEWED_ROWS = 100

# A left row's right rows, each with its score.
Found = dict[int, list[tuple[int, float]]]


class _MatchedFile(NamedTuple):
    table: Table
    records: list[Record]  # what is compared: one cell for each column, or all of them joined
    texts: list[str]  # each record's cells, joined


def _read_file(
    path: Path,
    columns: Sequence[str] | None,
    flags: str,
    dialect: Dialect,
    patterns: Sequence[IgnorePattern],
    records: bool,
) -> _MatchedFile:
    table, joined = read_texts(path, columns, flags, dialect)
    separate = [table.texts(name) for name in columns] if records and columns else [joined]
    cells = list(zip(*(cleaned(table, texts, patterns) for texts in separate)))
    return _MatchedFile(table, cells, ["\n".join(filter(None, record)) for record in cells])


def _by_left_row(pairs: ScoredPairs) -> Found:
    found: Found = defaultdict(list)
    for left, right, score in pairs.tuples():
        found[left].append((right, score))
    return found


def _joined_table(
    first: _MatchedFile, second: _MatchedFile, pairs: ScoredPairs, relating: Model | None
) -> Table:
    """Return each left row once for each of its matches, or once with empty cells.

    relating: the model that gives a column of relations, if one is wanted.
    """
    left, right, matches = first.table, second.table, _by_left_row(pairs)
    no_match: list[Any] = [(None, None)]
    found = [(i, j, score) for i in range(len(left.rows)) for j, score in matches[i] or no_match]
    numbers = [None if j is None else j + 1 for _, j, _ in found]
    scores = [None if score is None else round(score, SCORE_DECIMALS) for _, _, score in found]
    joined = left.take([i for i, _, _ in found]).extended({"match_row": numbers})
    added: dict[str, list[Any]] = {"score": scores}
    if relating:
        texts = [first.texts[i] for i in pairs.a], [second.texts[j] for j in pairs.b]
        related = iter(relations(relating, *texts))
        added["relation"] = [None if j is None else next(related) for _, j, _ in found]
    return joined.beside(right.take([j for _, j, _ in found]), "match_").extended(added)


def _review(
    first: _MatchedFile, second: _MatchedFile, matching: Matching, records_model: Model | None
) -> Table:
    """List the left texts with the closest calls, each with its matches and its runner-up.

    records_model: the model that matched them, if they are records.
    """
    matches, runners_up = _by_left_row(matching.matches), _by_left_row(matching.runners_up)
    left, right, min_score = first.texts, second.texts, matching.min_score

    def margin(row: int) -> float:
        """How far a score would have to move for this row to come out differently."""
        rivals = [score for _, score in runners_up[row]]
        if not matches[row]:
            return abs(min_score - rivals[0])
        weakest = matches[row][-1][1]
        return min(abs(weakest - rival) for rival in [min_score, *rivals])

    closest: dict[str, int] = {}  # one row for each left text
    for row in sorted(sorted({*matches, *runners_up}), key=margin):
        if len(closest) < _REVIEWED_ROWS:
            closest.setdefault(left[row], row)
    listed: dict[tuple[str, str], tuple[int, int, float, str]] = {}
    for i in closest.values():
        for outcome, found in (("yes", matches[i]), ("no", runners_up[i])):
            for j, score in found:
                listed.setdefault((left[i], right[j]), (i, j, score, outcome))
    columns = ["text1", "text2", "label", "score", "matched", "left_row", "match_row"]
    cells: list[list[Any]] = [
        [left[i], right[j], None, round(score, SCORE_DECIMALS), outcome, i + 1, j + 1]
        for i, j, score, outcome in listed.values()
    ]
    review = Table("review", columns, cells, [])
    if records_model is None or not listed:
        return review
    a, b, scores, _ = map(np.array, zip(*listed.values()))
    pairs = ScoredPairs(a, b, scores)
    evidence = evidence_of_matches(records_model, first.records, second.records, pairs)
    return review.extended({EVIDENCE_COLUMN: evidence.to_strings()})


def match(
    left_file: Annotated[Path, Argument(help="The rows to find matches for.", metavar="LEFT")],
    right_file: Annotated[Path, Argument(help="The rows to choose from.", metavar="RIGHT")],
    text: TextColumns = None,
    left: Annotated[list[str] | None, Option(help="As --text, for LEFT.", metavar="COLUMN")] = None,
    right: Annotated[
        list[str] | None, Option(help="As --text, for RIGHT.", metavar="COLUMN")
    ] = None,
    ignore: Ignore = None,
    within: Within = None,
    top: Annotated[int, Option("--top", "-k", min=1, help="Matches for each left row.")] = 1,
    min_score: Annotated[
        float | None,
        Option(
            min=0,
            max=5,
            help="The least score of a match. By default, a row that nothing fits stays unmatched. "
            "With 0, each gets its nearest.",
        ),
    ] = None,
    one_to_one: Annotated[
        bool, Option("--one-to-one", help="Use each right row at most once, for the best total.")
    ] = False,
    records: Annotated[
        bool,
        Option(
            "--records",
            help="For names, products and titles: count spelling, and compare columns one by one.",
        ),
    ] = False,
    relation: Annotated[
        bool, Option("--relation", help="Add the relation of each left row to its match.")
    ] = False,
    review: Annotated[Path | None, Option(help="Write the closest calls here, to label.")] = None,
    *,
    output: TableOutput,
    choice: ModelChoice,
    left_dialect: Dialect,
    right_dialect: Dialect,
) -> None:
    """Give each left row its best right rows. A row with none is kept, with empty cells."""
    patterns, left, right = compile_patterns(ignore), left or text, right or text
    if one_to_one and top > 1:
        raise InputError("--one-to-one gives a row one match. Leave out either that or --top.")
    if records and len(left or [""]) != len(right or [""]):
        raise InputError(
            "--records compares the columns one by one, so give as many --left as --right, in the "
            "same order."
        )
    check_output(output.path, left_file, right_file, *choice.paths)
    check_review(review, left_file, right_file, output.path, *choice.paths)
    first = _read_file(left_file, left, "--left or --text", left_dialect, patterns, records)
    second = _read_file(right_file, right, "--right or --text", right_dialect, patterns, records)
    if not any(second.texts):
        raise InputError(
            f"{second.table.source} has no text to match. Name its column with --right."
        )
    if top == 1 and first.table.source == second.table.source and first.records == second.records:
        note(
            f"Both sides are the same texts of {first.table.source}, so each row matches itself. "
            "Use dedupe, give --left and --right different columns, or add neighbours with --top 2."
        )
    keys = (block_keys(first.table, within), block_keys(second.table, within)) if within else None

    # Names and codes are unknown in any language.
    nlp = load_scorer(choice) if records else load_scorer(choice, first.texts, second.texts)
    model = model_of(nlp)
    if relation:
        relations(model, ["a"], ["a"])  # a model with no judge fails before the long work
    matching = match_records(
        model,
        first.records,
        second.records,
        k=top,
        min_score=min_score,
        one_to_one=one_to_one,
        records=records,
        within=keys,
    )
    if review:
        output.write(_review(first, second, matching, model if records else None), review)
    output.write(_joined_table(first, second, matching.matches, model if relation else None))

    count, matched = len(first.texts), len(set(matching.matches.a.tolist()))
    note(f"{rows(count)}: {matched:,} with a match, {count - matched:,} without.")
    weak = set(matching.runners_up.a.tolist()) - set(matching.matches.a.tolist())
    if weak and min_score is None:
        note(
            f"{rows(len(weak))} had no {'free ' * one_to_one}match that scores "
            f"{matching.min_score:g} or more. Give a lower --min-score for weaker matches."
        )
    if left and len(matching.weights) > 1:
        shares = ", ".join(f"{name} {weight:.0%}" for name, weight in zip(left, matching.weights))
        note(f"The columns' weights: {shares}.")
    if keys:
        known = set(keys[1])
        alone = [row for row, key in enumerate(keys[0]) if key not in known]
        note_rows(first.table, alone, "{} had a --within value that no right row has")
    note_blanks(first.table, first.texts, "got an empty score")
    note_blanks(second.table, second.texts, "could match nothing")


COMMANDS = (match,)
