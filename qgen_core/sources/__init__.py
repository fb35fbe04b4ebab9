"""A link, file, paste or recording becomes timed cues and a licence.

`links`, `recordings` and `speech` load large libraries, so they are imported by name where needed.
"""

from qgen_core.sources.addresses import is_link, timed_link, youtube_id
from qgen_core.sources.captions import Captions
from qgen_core.sources.files import is_recording, read_file, read_text

__all__ = ["Captions", "is_link", "is_recording", "read_file", "read_text", "timed_link", "youtube_id"]
