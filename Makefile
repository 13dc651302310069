PYTHON ?= python3
BIN := .venv/bin
# Python then compiles the modules that are used, and not all of torch.
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --editable
unexport PYTHONDONTWRITEBYTECODE
# WordNet may take minutes to unpack, which overlaps with pip.
MAKEFLAGS += --jobs=2

.PHONY: run test lint

run: .venv/base
	@$(BIN)/spacy-sts score assets/pairs.csv

test: .venv/wordnet .venv/dev
	$(BIN)/python scripts/install_chromium.py
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(INSTALL) .
	@touch $@

# Only the papers' methods need a parser, so `make run` does without one.
.venv/dev: .venv/base
	$(INSTALL) ".[dev]" --editable ./languages
	$(BIN)/python scripts/install_pipeline.py en_core_web_sm
	@touch $@

.venv/wordnet: | $(BIN)/python
	$(BIN)/python scripts/install_wordnet.py
	@touch $@
