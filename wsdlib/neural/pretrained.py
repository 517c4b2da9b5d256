"""Where the pretrained models come from. Nothing is downloaded unless `fetch` is called."""

import os
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from wsdlib.base.storage import DATA
from wsdlib.errors import InputError, ModelMissing


class Pinned(NamedTuple):
    """A model on the Hugging Face hub."""

    repository: str
    revision: str
    megabytes: int


ENCODER, GLOSS_ENCODER = "roberta-base", "all-MiniLM-L6-v2"
MODELS = {
    ENCODER: Pinned(
        "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b", 500
    ),
    GLOSS_ENCODER: Pinned(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        90,
    ),
    "flan-t5-base": Pinned(
        "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2", 990
    ),
    "xlm-roberta-base": Pinned(
        "FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", 1120
    ),
}
FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
PACKAGES_MB = 1000  # torch for the CPU, and transformers, once installed


def require(*names: str) -> None:
    """Say in one sentence what to run, if the packages or these models are absent."""
    if not all(map(find_spec, ("torch", "transformers"))):
        size = PACKAGES_MB + sum(MODELS[n].megabytes for n in names if n in MODELS)
        raise ModelMissing(
            f"This needs {', '.join([*names, 'torch'])} and transformers ({size:,} MB): "
            f"run {_commands(' '.join(names))}."
        )
    if absent := [name for name in names if not _find(name)]:
        sizes = (
            f"{n} ({MODELS[n].megabytes:,} MB)" if n in MODELS else n for n in absent
        )
        raise ModelMissing(
            f"This needs the pretrained {' and '.join(sizes)}: run "
            f"`wsdlib models {' '.join(absent)}` to download, or name a folder that "
            "has a copy in WSDLIB_MODELS."
        )


def _commands(models: str) -> str:
    if (DATA.parent / "Makefile").exists():
        return f'`make neural MODELS="{models}"` in the project\'s folder'
    # From a wheel. On Linux, pip's own torch would bring gigabytes of CUDA.
    return (
        "`python -m pip install uv`, then `python -m uv pip install --torch-backend cpu "
        f"torch transformers`, then `wsdlib models {models}`"
    )


def folder(name: str) -> Path:
    """Where a model is. `name` is one of `MODELS`, a name on the hub or a folder."""
    require(name)
    return _find(name) or Path(name)


def _find(name: str) -> Path | None:
    with warnings.catch_warnings():  # in a notebook, it would ask for a widget library
        warnings.filterwarnings("ignore", "IProgress not found")
        from huggingface_hub import try_to_load_from_cache

    if name not in MODELS and Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    if name in MODELS and (own := os.environ.get("WSDLIB_MODELS")):
        if not Path(own).expanduser().is_dir():
            raise InputError(f"WSDLIB_MODELS names {own}, which is not a folder.")
        if (path := Path(own, name).expanduser()).is_dir():
            return path
    repository, revision, _ = MODELS.get(name, (name, None, 0))
    try:
        found = [
            try_to_load_from_cache(repository, file, revision=revision)
            for file in (FILES if name in MODELS else FILES[:1])
        ]
    except ValueError:
        raise InputError(f"{name} is neither a folder nor a model's name.") from None
    paths = [Path(file) for file in found if isinstance(file, str)]
    return paths[0].parent if len(paths) == len(found) else None


def fetch(name: str) -> Path:
    """Download a model unless it is here. Its weights must be safetensors: no pickle."""
    if not find_spec("transformers"):
        require(name)
    from huggingface_hub import snapshot_download

    if not _find(name):
        repository, revision, _ = MODELS.get(name, (name, None, 0))
        files = FILES if name in MODELS else ["*.json", "*.jinja", "model*.safetensors"]
        try:
            snapshot_download(repository, revision=revision, allow_patterns=files)
        except OSError as error:
            cause = str(error).strip().splitlines()[0]
            raise ModelMissing(f"{name} could not be downloaded: {cause}") from None
    return folder(name)


def load(name: str, kind: str = "AutoModel", **options: Any) -> tuple[Any, Any]:
    """A tokenizer, and a model of a class of transformers, in float32 on a GPU if any."""
    path = folder(name)
    import torch
    import transformers

    transformers.logging.set_verbosity_error()  # or it lists the weights left unused
    transformers.logging.disable_progress_bar()
    try:
        # A user's "<s>" is text, not the mark for a start.
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            path, split_special_tokens=True, trust_remote_code=False
        )
        model = getattr(transformers, kind).from_pretrained(
            path,
            dtype=torch.float32,
            use_safetensors=True,
            trust_remote_code=False,
            **options,
        )
    except Exception as error:  # each file's reader has errors of its own
        cause = str(error).strip().splitlines()[0]
        raise InputError(f"{path} does not hold a whole model: {cause}") from None
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    return tokenizer, model.to(device).eval().requires_grad_(False)
