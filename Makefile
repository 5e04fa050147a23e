# Each target does all its own set-up. It needs Python 3.11 or later.

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for p in python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$p $(NEW_ENOUGH) 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin

.PHONY: play test generate translations puzzles sanitize package wheels wine versions browsers network \
	fuzz speed strength judgement lint build dev python clean

play: build
	@$(BIN)/alveus serve --open $(ARGS)

test: lint
	@$(BIN)/python scripts/prepare.py browser
	$(BIN)/pytest -n auto --dist loadfile $(ARGS)

generate: dev
	@$(BIN)/python scripts/game_docs.py

translations: dev
	@$(BIN)/python scripts/translations.py

puzzles: dev
	ALVEUS_ALL_PUZZLES=1 $(BIN)/pytest tests/teaching/test_puzzles.py $(ARGS)

sanitize: dev
	@$(BIN)/python scripts/sanitize.py $(ARGS)

package wheels wine versions: dev
	@$(BIN)/python scripts/prepare.py also auditwheel build pipx uv
	@$(BIN)/python scripts/$@.py $(ARGS)

browsers network: dev
	@$(BIN)/python scripts/prepare.py $@
	$(BIN)/pytest tests/elsewhere/test_$@.py $(ARGS)

fuzz: dev
	@$(BIN)/python scripts/prepare.py also atheris schemathesis
	@$(BIN)/python fuzz/run.py $(ARGS)

speed: dev
	@$(BIN)/alveus bench $(ARGS)
	@$(BIN)/python benchmarks/stopping.py

strength: dev
	@$(BIN)/python benchmarks/strength.py $(ARGS)

judgement: dev
	@$(BIN)/python benchmarks/judgement.py $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@$(BIN)/python scripts/prepare.py npm run --silent check

build: python
	@$(PYTHON) scripts/prepare.py build

dev: python
	@$(PYTHON) scripts/prepare.py dev

python:
	@test -n "$(PYTHON)" && $(PYTHON) $(NEW_ENOUGH) 2>/dev/null || { \
		echo "Alveus needs Python 3.11 or later, and none was found."; \
		echo "Install it, or name it: make PYTHON=/path/to/python3"; exit 1; } >&2

clean:
	rm -rf .venv build dist node_modules src/*.egg-info
	find src -name '*.so' -delete
