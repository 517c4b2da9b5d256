"""Headless Chromium, for the PDF and the browser tests, and a Notebook for it to visit."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
MISSING = "Chromium is needed, and is not on PATH (on Debian: apt install chromium)."


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    if not find_chromium():
        raise SystemExit(MISSING)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


def visit(page: Page, address: str) -> None:
    """Open a page and wait until its formulas and fonts are drawn."""
    page.goto(address)
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
    page.evaluate("async () => { await document.fonts.ready }")


@contextmanager
def notebook_server(
    command: Sequence[str], folder: Path
) -> Iterator[Callable[[str], str]]:
    """Start a private server in the folder. Yields a function from notebook to address."""
    kinds = "RUNTIME", "CONFIG", "DATA"
    env = os.environ | {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in kinds}
    options = "--no-browser", "--allow-root", "--ip=127.0.0.1"
    with subprocess.Popen([*command, *options], cwd=folder, env=env) as server:
        try:
            while not list(folder.glob("RUNTIME/jpserver-*.html")):
                if server.poll() is not None:
                    raise RuntimeError("Notebook did not start")
                time.sleep(0.2)
            about = json.loads(
                next(folder.glob("RUNTIME/jpserver-*.json")).read_bytes()
            )
            yield lambda name: f"{about['url']}notebooks/{name}?token={about['token']}"
        finally:
            server.terminate()
