"""The source of a published chapter's first cell. It runs before wsdlib is installed."""


def install(packages: dict[str, str | None]) -> None:
    """Each module that cannot be imported, from the requirement beside it."""
    import subprocess
    import sys
    from importlib import invalidate_caches, metadata, util

    def run(*command: str) -> None:
        command = sys.executable, "-m", *command, "--quiet"
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace"
        )
        if done.returncode:
            raise ImportError(f"`{' '.join(command)}` failed:\n{done.stderr}")

    for name, source in packages.items():
        if util.find_spec(name):
            continue
        if not source:
            raise ImportError("Run `pip install .` in a copy of the book's repository.")
        print(f"Installing {source}", flush=True)
        if name == "torch":  # on Linux, pip's own would bring gigabytes of CUDA
            run("pip", "install", "uv")
            here = f"--python={sys.executable}"
            run("uv", "pip", "install", here, "--torch-backend=cpu", source)
        else:
            run("pip", "install", source)
        invalidate_caches()
        loaded = {"numpy", "scipy", "matplotlib"} & set(sys.modules)
        stale = any(sys.modules[m].__version__ != metadata.version(m) for m in loaded)
        if stale or not util.find_spec(name):
            raise ImportError(
                f"{name} is installed. Restart the kernel, and run again."
            )
        if name == "anywidget":
            print("If a widget does not appear, save and reload this page.")


def download(corpora: list[str], models: list[str]) -> None:
    """Those that are not on this machine yet."""
    from wsdlib.corpora import downloads
    from wsdlib.errors import ModelMissing
    from wsdlib.neural import pretrained

    downloads.fetch([name for name in corpora if not downloads.archive(name).exists()])
    for name in models:
        try:
            pretrained.require(name)
        except ModelMissing:
            print(f"Downloading {name} ({pretrained.MODELS[name].megabytes} MB)")
            pretrained.fetch(name)
