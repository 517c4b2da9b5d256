"""The source of a published chapter's first cell. It runs before wsdlib is installed."""


def prepare(packages: dict[str, str | None], corpora: list[str]) -> None:
    """Nothing here downloads torch or a pretrained model. If a later cell asks you
    to run a command, put it in a cell of its own, after a `!`."""
    import subprocess
    import sys
    from importlib import invalidate_caches, metadata, util

    for name, source in packages.items():
        if util.find_spec(name):
            continue
        if not source:
            raise ImportError("Run `pip install .` in a copy of the book's repository.")
        print(f"Installing {source}", flush=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", source]
        done = subprocess.run(pip, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise ImportError(f"Could not install {name}:\n{done.stderr}")
        invalidate_caches()
        loaded = {"numpy", "scipy", "matplotlib"} & set(sys.modules)
        stale = any(sys.modules[m].__version__ != metadata.version(m) for m in loaded)
        if stale or not util.find_spec(name):
            raise ImportError(
                f"{name} is installed. Restart the kernel, and run again."
            )
        if name == "anywidget":
            print("If a widget does not appear, save and reload this page.")

    from wsdlib.corpora import downloads

    downloads.fetch([name for name in corpora if not downloads.archive(name).exists()])
