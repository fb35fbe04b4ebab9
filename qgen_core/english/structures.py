"""The named grammar structures of structures.toml."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from qgen_core.records import Level


@dataclass(frozen=True, eq=False)
class Structure:
    name: str
    level: Level
    rule: str
    patterns: list[str]
    groups: tuple[str, ...] = ()


_LISTED = tomllib.loads(files(__package__).joinpath("structures.toml").read_text("utf-8"))
WORD_SETS: dict[str, str] = _LISTED["sets"]
STRUCTURES = {entry["name"]: Structure(**entry) for entry in _LISTED["structure"]}
