"""Install what is missing, and open the chapters: `python start.py`."""

import hashlib
import os
import runpy
import subprocess
import sys
import sysconfig
import venv
from contextlib import suppress
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
SETUP = FOLDER / "setup"
# Not in this folder, which may be moved, synchronised or handed on.
HOME = Path.home() / ".senses-and-arcs"
ENVIRONMENT = HOME / f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip(*arguments: object) -> None:
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if (SETUP / "wheels").is_dir():
        command += ["--no-index", "--find-links", SETUP / "wheels"]
    if subprocess.run([*map(str, [*command, *arguments])]).returncode:
        sys.exit("The installation failed: see above. Run this again to go on with it.")


def install(wheel: Path) -> None:
    constraints, receipt = SETUP / "constraints.txt", ENVIRONMENT / "installed"
    version = hashlib.sha256(wheel.read_bytes() + constraints.read_bytes()).hexdigest()
    if PYTHON.exists() and receipt.exists() and receipt.read_text("utf-8") == version:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip("--force-reinstall", "--no-deps", wheel)  # a new one may have the same number
    pip("--constraint", constraints, wheel, "notebook", "anywidget")
    receipt.write_text(version, "utf-8")


def get_corpora() -> None:
    """From setup/corpora if the teacher put them there. Without them, Notebook opens."""
    folders = filter(None, [str(SETUP), os.environ.get("NLTK_DATA")])
    command = [str(PYTHON), "-c", "from wsdlib.cli import main; main()", "data"]
    subprocess.run(command, env={**os.environ, "NLTK_DATA": os.pathsep.join(folders)})


def main() -> None:
    wheels = sorted(SETUP.glob("wsdlib-*.whl"))
    if not wheels:
        sys.exit(f"{SETUP} is missing or incomplete. Unpack or copy the whole folder.")
    runpy.run_path(str(SETUP / "check_python.py"))
    install(wheels[-1])
    get_corpora()
    launch = [str(PYTHON), str(SETUP / "launch.py"), *sys.argv[1:]]
    with subprocess.Popen(launch, cwd=FOLDER) as notebook:
        while notebook.returncode is None:
            with suppress(KeyboardInterrupt):  # Notebook hears it too, and asks
                notebook.wait()
    sys.exit(notebook.returncode)


if __name__ == "__main__":
    main()
