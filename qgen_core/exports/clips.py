"""Each question's stretch of an uploaded recording, for the formats that can carry sound."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from qgen_core.records import Sentence


def clips(sentences: Iterable[Sentence], recording: Path | None) -> dict[str, bytes]:
    """An MP3 by sentence id, for each sentence that has times."""
    if recording is None:
        return {}
    from qgen_core.sources.recordings import clip

    with ThreadPoolExecutor(max_workers=4) as pool:
        cutting = {
            sentence.id: pool.submit(clip, recording, sentence.start, sentence.end)
            for sentence in dict.fromkeys(sentences)
            if sentence.start is not None and sentence.end is not None
        }
    return {sentence_id: cut.result() for sentence_id, cut in cutting.items()}
