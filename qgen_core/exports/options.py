"""What the teacher chooses for an export, beyond the quiz itself."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    """Clips are cut from `recording`. `running_text` prints a worksheet's gaps in the whole transcript."""

    recording: Path | None = None
    running_text: bool = True
