# Needs only Python 3.11+ and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
COMMA := ,

.PHONY: sample test thorough quick lint generated benchmark

sample: .venv/installed ## Install, and run the whole job on the invented sample.
	$(BIN)/corpusdx run --sample

test: .venv/installed-dev ## Install, and run every test that this machine can run.
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

thorough: .venv/installed-dev ## As test, with the costliest cases too.
	CORPUSDX_TEST_THOROUGH=1 $(MAKE) test

quick: .venv/installed-dev ## The everyday tests.
	$(BIN)/pytest -n auto --dist loadfile -m "not slow"

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint --processes 0 models sql examples

generated: .venv/installed-dev ## Rewrite sql/compiled, warehouse.duckdb.example and the generated pages of docs/.
	$(BIN)/python -c "from corpusdx._models.compiled import write_shipped; write_shipped()"
	$(BIN)/python tools/example_warehouse.py
	$(BIN)/python tools/reference_pages.py

benchmark: .venv/installed-dev ## Time corpusdx. ARGS=--help lists the options.
	$(BIN)/python benchmarks/run.py $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev$(if $(EXTRAS),$(COMMA)$(EXTRAS))]"
	touch $@ .venv/installed
