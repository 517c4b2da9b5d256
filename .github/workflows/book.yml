name: book

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: ubuntu-latest, python: "3.15" }
          - { os: macos-latest, python: "3.12" }
          - { os: windows-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      OPENBLAS_NUM_THREADS: "1"
      OMP_NUM_THREADS: "1"
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y fonts-noto-cjk
      # The steps of `make test`, spelt out because Windows has no make.
      - run: pip install -c constraints.txt -e ".[book,test]"
      # The pinned torch has no build for 3.15.
      - if: matrix.python != '3.15'
        run: |
          pip install uv && uv pip install --system --torch-backend cpu -c constraints.txt torch
          pip install -c constraints.txt -e ".[neural]"
          wsdlib models roberta-base all-MiniLM-L6-v2 flan-t5-base xlm-roberta-base
      - if: matrix.python == '3.15'
        run: echo "PYTEST_ADDOPTS=-m 'not models' --ignore-glob 'chapters/2[345]-*'" >> "$GITHUB_ENV"
      - run: ruff check . && ruff format --check . && mypy --platform linux
      - run: python -m tools.get_corpora
      - run: jupyter-book build . --all -W -n --keep-going
      - if: runner.os == 'Linux'
        run: pytest -q -n 2 --dist loadfile
      # Linux alone runs the tests that need a browser.
      - if: runner.os != 'Linux'
        run: pytest -q -n 2 --dist loadfile --ignore tests/book
      - if: runner.os == 'Linux' && matrix.python == '3.11'
        uses: actions/upload-pages-artifact@v3
        with:
          path: _build/html
      - if: runner.os == 'Linux' && matrix.python == '3.11'
        uses: actions/upload-artifact@v4
        with:
          name: notebooks
          path: _build/html/_sources/chapters/*.ipynb

  # Colab opens notebooks only from a branch. This one holds the site's copies, which
  # know the repository's address. Each run replaces it.
  colab:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: git switch --orphan published-notebooks
      - uses: actions/download-artifact@v4
        with:
          name: notebooks
          path: chapters
      - run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add chapters
          git commit --message "Publish the notebooks of $GITHUB_SHA"
          git push --force origin published-notebooks

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
