"""What every source gives."""

from dataclasses import dataclass

from qgen_core.records import Cue, Video


@dataclass(frozen=True)
class Captions:
    """`lines` are all that the source holds, in order: free of markup, but with line breaks and labels.

    `notes` tell the teacher of what had to be guessed.
    """

    video: Video
    lines: tuple[Cue, ...]
    notes: tuple[str, ...] = ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        """The lines that seem to be English speech."""
        return tuple(line for line in self.lines if not line.unspoken)
