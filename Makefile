PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play test test-long lint messages hardware constraints

play: .venv/play.done
	$(BIN)/table play

test: .venv/test.done
	$(BIN)/pytest -n auto --dist worksteal -m 'not long'

test-long: .venv/test.done
	$(BIN)/pytest -n auto --dist worksteal -m long

lint: .venv/lint.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings each catalog up to date with the source. LANGUAGES=it begins a new one.
LANGUAGES ?= $(basename $(notdir $(wildcard table/locale/*.po)))
messages: .venv/test.done
	mkdir -p build
	$(BIN)/pybabel -q extract -F pyproject.toml --no-default-keywords \
		-k say -k say_as:1c,2 -k say_count:1,2 --project=domino-table --no-location \
		-o build/messages.pot table
	for code in $(LANGUAGES); do \
		$(BIN)/pybabel -q update -i build/messages.pot -o table/locale/$$code.po -l $$code \
			--init-missing --ignore-obsolete --ignore-pot-creation-date -w 100 || exit; \
	done

hardware:
	$(MAKE) -C hardware

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet -e '.[test,lint]'
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Python 3.11 or newer is needed: try make PYTHON=python3.11'; exit 1; }
	$(PYTHON) -m venv .venv

.venv/play.done: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/%.done: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[$*]'
	@touch $@
