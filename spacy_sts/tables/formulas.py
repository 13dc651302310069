"""The apostrophe that keeps a spreadsheet from running a cell of a CSV file as a formula."""

import re

_SIGNS = r"=+\-@＝＋－＠"  # East Asian spreadsheets take the wide forms too
_NUMBER = r"[-+][\d.,]+(?:[eE][-+]?\d+)?%?\s*\Z"
# A formula starts with =, or with another sign if it is neither a number nor signs alone. Some
# spreadsheets skip the spaces before it. One that has apostrophes gets a further one, so that
# reading can undo it.
_FORMULA = re.compile(rf"'*\s*(?:=\s*\S|(?!{_NUMBER})[{_SIGNS}][{_SIGNS}\s]*[^{_SIGNS}\s])")
_MARK = re.compile(rf"'\s*[{_SIGNS}]")


def mark_as_text(text: str) -> str:
    """Return a text as it is written for a spreadsheet."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_mark(cell: str) -> str:
    """Return the text that `mark_as_text` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def may_hold_marks(content: str) -> bool:
    """Whether `without_mark` could change any cell of a file. Most files are spared that call."""
    return bool(_MARK.search(content))
