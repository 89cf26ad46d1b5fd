PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
PINS := pyproject.toml constraints.txt

.PHONY: demo install gpu test faults lint benchmark browser constraints

demo: install
	$(BIN)/debate-monitor demo $(ARGS)

install: .venv/installed

# Both ONNX Runtime packages write the same files, so the GPU build must be the last one written.
gpu: install
	$(PIP) --editable ".[gpu]"
	$(PIP) --force-reinstall --no-deps onnxruntime-gpu

test: .venv/installed-dev browser
	$(BIN)/pytest $(ARGS)

faults: .venv/installed-dev
	$(BIN)/pytest tests/faults -m "slow or not slow"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: .venv/installed-dev browser
	$(BIN)/python -m benchmarks $(ARGS)

browser: .venv/installed-dev
	@command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium \
		|| echo "No Chromium could be installed, so the browser tests will be skipped." >&2

constraints:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: $(PINS) | $(BIN)/python
	@echo "Installing into .venv. This takes a few minutes, once." >&2
	$(PIP) --editable .
	@touch $@

.venv/installed-dev: $(PINS) | $(BIN)/python
	@echo "Installing the test tools and PyTorch into .venv. This takes a few minutes, once." >&2
	$(PIP) --editable ".[dev]"
	@touch $@ .venv/installed
