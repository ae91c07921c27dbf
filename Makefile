PYTHON ?= python3
BIN := .venv/bin
CATALOGUE := curation/locale/ja/LC_MESSAGES/django
# uv is several times faster than pip, but would ignore an index that the user has chosen for pip.
pip_setting = $(shell $(BIN)/python -m pip config list 2>/dev/null | sed -n "s/^.*\.$(1)='\(.*\)'$$/\1/p" | head -1)
INSTALL = $(if $(call pip_setting,index-url),$(BIN)/pip install --quiet,\
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode)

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

bench: .venv/.dev-installed
	$(if $(DATA),,$(error Name the data folder: make bench DATA=folder))
	$(INSTALL) --constraint requirements.txt --editable '.[bench]'
	for name in ingest scoring pages; do $(BIN)/python -m benchmarks.$$name "$(DATA)" || exit; done

requirements: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make requirements" pyproject.toml --output-file requirements.txt

# Needs GNU gettext. The timestamp is dropped so that the file changes only when a message does.
messages: install
	HIBON_DATA=.venv/lint-data $(BIN)/hibon makemessages --locale ja --no-location --no-obsolete --no-wrap \
		--ignore tests --ignore benchmarks --ignore data
	sed -i.bak '/^"POT-Creation-Date:/d' $(CATALOGUE).po && rm $(CATALOGUE).po.bak
	msgfmt --check-format --statistics --output-file $(CATALOGUE).mo $(CATALOGUE).po

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.installed: pyproject.toml requirements.txt | $(BIN)/uv
	$(INSTALL) --requirement requirements.txt --editable .
	$(BIN)/python -m compileall -q curation wsd
	touch $@

.venv/.dev-installed: .venv/.installed
	$(INSTALL) --constraint requirements.txt --editable '.[dev,english]'
	touch $@
