"""Pretrained models: fetched once, then read from the disk. `python -m qgen_core.hub` fetches them all."""

import asyncio
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from qgen_core.errors import DamagedWeights, QGenError
from qgen_core.paths import cache_home

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MASKED_MODEL = "answerdotai/ModernBERT-base"
# Named, so that an upload by their makers cannot change what our own weights were fitted on.
REVISIONS = {
    ENCODER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MASKED_MODEL: "8949b909ec900327062f0ebf497f51aef5e6f0c8",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
}
TAGGER = "en_core_web_sm-3.8.0"
_TAGGER_URL = f"https://conda.anaconda.org/conda-forge/noarch/spacy-model-{TAGGER}-pyhd8ed1ab_0.conda"
_TAGGER_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_CAUSES = {
    r"No space left|not enough space|Disk quota": "The disk is full: free 1 GB.",
    r"Permission denied|Access is denied|Read-only file": "QGen may not write to its cache folder.",
    r"(?i)certificate": "The network's certificate was refused: check the date, or use another network.",
}
_WEIGHTS = "model.safetensors"


def model_folder(name: str) -> Path:
    """The folder of a Hugging Face model, downloaded if it is not whole on the disk."""
    from huggingface_hub import hf_hub_download, snapshot_download, try_to_load_from_cache

    revision = REVISIONS.get(name)
    if isinstance(weights := try_to_load_from_cache(name, _WEIGHTS, revision=revision), str):
        return Path(weights).parent
    try:
        # The weights come last, so that having them means having everything.
        snapshot_download(
            name, revision=revision, allow_patterns=["*.json", "*.txt"], ignore_patterns=["*/*"]
        )
        return Path(hf_hub_download(name, _WEIGHTS, revision=revision)).parent
    except Exception as error:
        raise _not_downloaded(name, error) from error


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


def tagger_source() -> Path:
    """spaCy's model is not on PyPI. It comes from conda-forge, which needs no conda."""
    folder = cache_home() / TAGGER
    if not folder.is_dir():
        try:
            _download_tagger(folder)
        except Exception as error:  # the library raises nothing more exact
            if not folder.is_dir():  # or another process has fetched it meanwhile
                raise _not_downloaded(TAGGER, error) from error
    return folder


def _download_tagger(folder: Path) -> None:
    from rattler import Client
    from rattler.package_streaming import download_and_extract

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        asyncio.run(download_and_extract(Client(), _TAGGER_URL, Path(scratch), bytes.fromhex(_TAGGER_SHA256)))
        next(Path(scratch).rglob(folder.name)).rename(folder)


def _not_downloaded(name: str, error: Exception) -> QGenError:
    causes = (cause for signs, cause in _CAUSES.items() if re.search(signs, f"{error} {error.__cause__}"))
    cause = next(causes, "Check the internet connection: a school's network may block the download.")
    return QGenError(
        f"The language model {name} could not be downloaded. {cause} Then try again. "
        "Models that finished downloading are kept."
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
