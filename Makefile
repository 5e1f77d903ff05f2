PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/ready

.PHONY: demo test lint reports ladders
SLOW := studies/ladder.py studies/published_players.py
APART := studies/benchmark.py studies/paired_dice.py studies/general_evaluator.py studies/players.py \
	studies/published_games.py studies/published_packs.py studies/published_page.py studies/published_checks.py

demo: $(READY)
	$(BIN)/wargame-stats balance battle-for-fulda --games 2000 --seed 1

test: $(READY)
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reports: $(READY)
	for study in $(filter-out $(APART) $(SLOW),$(wildcard studies/*.py)); do $(BIN)/python $$study || exit 1; done

ladders: $(READY)
	for study in $(SLOW); do $(BIN)/python $$study || exit 1; done

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
