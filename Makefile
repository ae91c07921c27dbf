PYTHON ?= python3
BIN := .venv/bin

.PHONY: run install test lint bench requirements messages

run: install
	$(BIN)/hibon serve --demo $(ARGS)

install: .venv/.installed

test: .venv/.dev-installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	HIBON_DATA=.venv/lint-data $(BIN)/mypy
	$(BIN)/lint-imports

requirements: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make requirements" pyproject.toml --output-file requirements.txt

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.installed: pyproject.toml requirements.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --requirement requirements.txt --editable .
	touch $@

.venv/.dev-installed: .venv/.installed
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint requirements.txt --editable '.[dev,english]'
	touch $@
