PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/installed
NEURAL := $(VENV)/neural
# The pinned torch has no build for Python 3.15 or Intel Macs. There, its tests are skipped.
HAS_TORCH := $(shell $(PYTHON) -c "import platform, sys; print(sys.version_info < (3, 15) and (sys.platform, platform.machine()) != ('darwin', 'x86_64') or '')")

# Kernels start `python` from PATH. One thread each, as notebooks run side by side.
export PATH := $(CURDIR)/$(BIN):$(PATH)
export OPENBLAS_NUM_THREADS := 1

.PHONY: book test test-lowest notebooks classroom bench data neural head lint refresh rebuild-data

book: $(READY)
	$(BIN)/jupyter-book build . --all -W -n --keep-going --quiet
	@echo "Open $(CURDIR)/_build/html/index.html"

test: $(if $(HAS_TORCH),neural) lint book data
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

# The unit tests, with each dependency at the oldest release that pyproject.toml allows.
# They have their own cache, so that those releases train the models too.
LOWEST ?= _build/lowest
test-lowest: data
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --seed --python 3.11 $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct \
		--only-binary :all: --requirements pyproject.toml --extra book --extra test --editable .
	cp -RL "$$($(BIN)/python -c 'import wsdlib.base.storage as s; print(s.cache_folder())')/corpora" $(LOWEST)
	WSDLIB_CACHE="$(abspath $(LOWEST))" PATH="$(abspath $(LOWEST))/bin:$$PATH" \
		$(LOWEST)/bin/pytest -q tests --ignore tests/book -m "not models"

notebooks: data
	$(BIN)/python tools/launcher/launch.py $(JUPYTER_OPTIONS)

classroom: book
	$(BIN)/python -m tools.classroom

bench: data
	$(BIN)/python -m benchmarks $(PARTS) $(if $(OUTSIDE),--outside "$(OUTSIDE)")

data: $(READY)
	$(BIN)/python -m tools.get_corpora

# MODELS names the pretrained models to download: by default, all four (2.7 GB).
MODELS ?= roberta-base all-MiniLM-L6-v2 flan-t5-base xlm-roberta-base
neural: $(NEURAL)
	$(if $(MODELS),$(BIN)/wsdlib models $(MODELS))

# On Linux, plain `pip install torch` brings gigabytes of CUDA. So take a build for the
# processor, from pip if it knows of one, and else from torch's makers, whom uv can find.
# With TORCH=auto, uv looks for a GPU.
TORCH ?= cpu
$(NEURAL): $(READY)
	$(if $(HAS_TORCH),,$(error torch needs Python 3.11 to 3.14, and has no build for Intel Macs))
	$(BIN)/python -m pip install --quiet "$(shell grep '^torch==' constraints.txt)+$(TORCH)" 2>/dev/null || \
		{ $(BIN)/python -m pip install --quiet uv && $(BIN)/uv pip install --quiet --python $(VENV) \
		--torch-backend $(TORCH) --constraints constraints.txt torch; }
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[neural]"
	@touch $@

head: neural
	$(BIN)/python -m tools.train_head

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

refresh: data
	$(BIN)/python -m tools.refresh_notebooks $(NOTEBOOKS)

rebuild-data: $(READY)
	$(BIN)/python -m tools.rebuild_data $(CORPORA) $(if $(TREEBANKS),--treebanks "$(TREEBANKS)")

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) tools/check_python.py
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[book,test]"
	@touch $@
