"""A quiz or a lesson as the students meet it. Every export, the presenter and the phones render only this."""

from qgen_core.exercise.building import freeze
from qgen_core.exercise.frozen import Exercise, Line, Part, from_json, items_in, to_json
from qgen_core.exercise.item import BLANK, Item
from qgen_core.exercise.kinds.gap import GapItem, gap_items
from qgen_core.exercise.passages import Extent
from qgen_core.exercise.versions import VERSIONS, Version

__all__ = [
    "BLANK",
    "VERSIONS",
    "Exercise",
    "Extent",
    "GapItem",
    "Item",
    "Line",
    "Part",
    "Version",
    "freeze",
    "from_json",
    "gap_items",
    "items_in",
    "to_json",
]
