"""What an export needs beyond the quiz itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from qgen_core.exercise import Extent, Version

Paper = Literal["A4", "Letter"]


@dataclass(frozen=True)
class ExportSetup:
    """Clips are cut from `recording`. A version of None is the quiz in the form that its teacher chose.

    `extent` is how much of the transcript is printed. `meanings` are those of the answers, by gap id.
    """

    recording: Path | None = None
    versions: tuple[Version | None, ...] = (None,)
    extent: Extent = "needed"
    paper: Paper = "A4"
    meanings: Mapping[str, str] = field(default_factory=dict)
