"""What the teacher chooses for an export, beyond the quiz itself."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    """`recording` is the uploaded file to cut clips from; `running_text` puts a worksheet's gaps in the transcript."""

    recording: Path | None = None
    running_text: bool = True
