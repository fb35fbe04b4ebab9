"""Pretrained models: fetched once, then read from the disk. `python -m qgen_core.hub` fetches them all."""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from qgen_core.errors import DamagedWeights, QGenError
from qgen_core.paths import cache_home

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MASKED_MODEL = "answerdotai/ModernBERT-base"
TAGGER, TAGGER_VERSION = "en_core_web_sm", "3.8.0"
_WEIGHTS = "model.safetensors"


def model_folder(name: str) -> Path:
    """The folder of a Hugging Face model, downloaded if it is not whole on the disk."""
    from huggingface_hub import hf_hub_download, snapshot_download, try_to_load_from_cache

    if isinstance(weights := try_to_load_from_cache(name, _WEIGHTS), str):
        return Path(weights).parent
    try:
        # The weights come last, so that having them means having everything.
        snapshot_download(name, allow_patterns=["*.json", "*.txt"], ignore_patterns=["*/*"])
        return Path(hf_hub_download(name, _WEIGHTS)).parent
    except Exception as error:
        raise _not_downloaded(name) from error


def load_pretrained(model_class: Any, name: str, **options: Any) -> Any:
    """A transformers model, ready to run. Damaged weights are removed, so that the next try fetches them."""
    from safetensors import SafetensorError
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    folder = model_folder(name)
    try:
        return model_class.from_pretrained(folder, **options).eval().requires_grad_(False)
    except SafetensorError as error:
        raise discard(name, _WEIGHTS) from error


def load_tokenizer(name: str) -> Any:
    from tokenizers import Tokenizer

    path = model_folder(name) / "tokenizer.json"
    try:
        return Tokenizer.from_file(str(path))
    except Exception as error:  # the library raises nothing more exact
        raise discard(name, path.name) from error


def discard(name: str, pattern: str) -> DamagedWeights:
    """Removes a model's damaged files, and gives the error to raise."""
    folder = model_folder(name)
    for path in folder.glob(pattern):
        path.resolve().unlink(missing_ok=True)
        path.unlink(missing_ok=True)
    # Without this link the model counts as not downloaded. The sound files behind the links are reused.
    (folder / _WEIGHTS).unlink(missing_ok=True)
    return DamagedWeights(
        f"The downloaded model {name} was damaged and has been removed. "
        "Connect to the internet and try again: it will be downloaded afresh."
    )


def tagger_source() -> str | Path:
    """What `spacy.load` needs. The model is not on PyPI: it comes from conda-forge, or from spaCy itself."""
    if importlib.util.find_spec(TAGGER):
        return TAGGER
    folder = cache_home() / f"{TAGGER}-{TAGGER_VERSION}"
    if not folder.is_dir():
        try:
            _download_tagger(folder)
        except (OSError, subprocess.CalledProcessError) as error:
            raise _not_downloaded(TAGGER) from error
    return folder


def _download_tagger(folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        target = Path(scratch, "tagger")
        if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
            command = [conda, "create", "-qy", "--no-deps", "--override-channels", "-c", "conda-forge"]
            command += ["-p", str(target), f"spacy-model-{TAGGER}={TAGGER_VERSION}"]
        else:
            command = [sys.executable, "-m", "spacy", "download", folder.name, "--direct"]
            command += ["--no-deps", "--target", str(target)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        next(target.rglob(folder.name)).rename(folder)


def _not_downloaded(name: str) -> QGenError:
    return QGenError(
        f"The language model {name} could not be downloaded. Check the internet connection and that the "
        "disk has 1 GB free, then try again. Models that finished downloading are kept."
    )


def fetch_all() -> None:
    tagger_source()
    for name in (ENCODER, MASKED_MODEL):
        model_folder(name)


if __name__ == "__main__":
    try:
        fetch_all()
    except QGenError as failure:
        sys.exit(str(failure))
