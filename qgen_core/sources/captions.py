"""What every source gives."""

from dataclasses import dataclass

from qgen_core.records import Cue, Video


@dataclass(frozen=True)
class Captions:
    """Cues in spoken order. Their text is free of markup, but keeps its line breaks and labels."""

    video: Video
    cues: tuple[Cue, ...]
