PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/base
	@$(BIN)/spacy-sts score assets/pairs.csv

test: .venv/dev
	$(BIN)/python scripts/install_test_parts.py
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python scripts/install_pipeline.py en_core_web_sm
	@touch $@

.venv/dev: .venv/base
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@
