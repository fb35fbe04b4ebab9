"""Stored JSON of earlier formats, brought up to date. Migrations and restoring share these."""

from typing import Any


def gap_from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept what the models said of a gap among the teacher's decisions."""
    gap = dict(old)
    names = ("estimate", "alternatives", "distractors", "base_form", "other_forms")
    said = {name: gap.pop(name) for name in names if name in gap}
    if gap.pop("distractors_edited", False):
        gap["own_distractors"] = said.pop("distractors")
    return gap | {"description": said if said.get("estimate") else None}
