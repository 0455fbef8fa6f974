# Each target sets up what it needs in .venv. Only Python 3.11+ and make have to be there.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
HAS_TOKEN := import os, pathlib, sys, bot.host.settings as s; sys.exit(not s.load(os.environ, pathlib.Path.cwd()).token)

.PHONY: run demo setup doctor test coverage lint bench

run: .venv/has-bot  ## Serve if there is a token, or else open the practice table
	@$(BIN)/python -c '$(HAS_TOKEN)' 2>/dev/null || $(MAKE) --no-print-directory --silent .venv/has-demo
	@$(BIN)/whitebox-bot

demo: .venv/has-demo
	@$(BIN)/whitebox-bot demo

setup doctor: .venv/has-bot
	@$(BIN)/whitebox-bot $@

test: .venv/has-dev
	$(BIN)/pytest -n auto $(ARGS)

coverage: .venv/has-dev  ## Branch coverage; htmlcov/index.html has it line by line
	$(BIN)/pytest -n auto --cov --cov-report=term --cov-report=html $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-bot: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing whitebox-bot in .venv. This takes a minute the first time."
	@$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the $* extra in .venv."
	@$(INSTALL) '.[$*]'
	@touch $@ .venv/has-bot
