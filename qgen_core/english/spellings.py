"""The tables of spellings.toml."""

import tomllib
from importlib.resources import files

from qgen_core import english

TABLES = tomllib.loads(files(english).joinpath("spellings.toml").read_text("utf-8"))


def entries(table: str) -> list[list[str]]:
    """Each entry's forms. A "|" stands for a slash of the form itself."""
    return [
        [form.replace("|", "/") for form in entry.replace("_", " ").split("/")] for entry in table.split()
    ]
