PYTHON ?= python3
OLD_PYTHON ?= python3.14
VENV ?= .venv
BIN := $(VENV)/bin
OLD_DUCKDB := $(abspath $(VENV))/duckdb-1.4

# The tests start many interpreters. Without bytecode, each would compile the libraries anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test wheel bench docs

demo: $(VENV)/.base
	$(BIN)/storyline demo

test: $(VENV)/.dev $(OLD_DUCKDB)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 0 schema sql
	STORYLINE_OLD_DUCKDB=$(wildcard $(OLD_DUCKDB)/bin/python) $(BIN)/pytest -q -n auto --dist loadfile

# Installs the wheel in a folder outside the checkout, and runs the demo there.
wheel: $(VENV)/.dev
	rm -rf dist
	$(BIN)/python -m build --quiet .
	set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(BIN)/pip install -q --no-deps --target "$$away/site" dist/*.whl; \
	cd "$$away"; export PYTHONPATH=site; \
	site/bin/storyline demo . --photos 300 >/dev/null; site/bin/storyline report demo.duckdb report.html

# All benchmarks, or those named: make bench JOBS="lasso corpus"
bench: $(VENV)/.dev
	$(BIN)/pip install -q fast_hdbscan
	$(BIN)/python -m benchmarks $(JOBS)

docs: $(VENV)/.dev
	$(BIN)/python docs/generate_schema.py
	$(BIN)/python docs/generate_settings.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q --no-compile -e '.[dev,baselines,cluster]'
	touch $@ $(VENV)/.base

# BI drivers embed DuckDB 1.4, so a test reads our files with the oldest that we promise.
# That has no build for Python 3.15. Without the older Python, the test is skipped.
$(OLD_DUCKDB): | $(BIN)/python
	if $(OLD_PYTHON) -m venv --without-pip $@; then \
		$(BIN)/pip --python $@/bin/python install -q --no-deps 'duckdb==1.4.2'; fi
