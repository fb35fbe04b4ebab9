"""Where the app's own files and the teacher's data live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries app.py, pages/, assets/ and .streamlit/ inside the package.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_ROOT / "assets"


def data_home() -> Path:
    """The folder of the teacher's quizzes, recordings and personal models."""
    return Path(os.environ.get("QGEN_HOME") or platformdirs.user_data_path("qgen")).expanduser()


def cache_home() -> Path:
    """The folder of things that can be fetched or computed again."""
    return platformdirs.user_cache_path("qgen")
