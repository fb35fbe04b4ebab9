"""Each question's stretch of an uploaded recording, for the formats that can carry sound."""

from concurrent.futures import ThreadPoolExecutor

from qgen_core.answers.questions import Question
from qgen_core.exports.options import Options


def clips(questions: list[Question], options: Options) -> dict[str, bytes]:
    """An MP3 by sentence id, for each sentence that has times."""
    if options.recording is None:
        return {}
    from qgen_core.sources.recordings import clip

    sentences = {question.sentence.id: question.sentence for question in questions}
    with ThreadPoolExecutor(max_workers=4) as pool:
        cutting = {
            sentence.id: pool.submit(clip, options.recording, sentence.start, sentence.end)
            for sentence in sentences.values()
            if sentence.start is not None and sentence.end is not None
        }
    return {sentence_id: cut.result() for sentence_id, cut in cutting.items()}
