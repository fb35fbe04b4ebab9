"""Each question's stretch of an uploaded recording, for the formats that can carry sound."""

from qgen_core.answers.questions import Question
from qgen_core.exports.options import Options
from qgen_core.sources import recordings


def clips(questions: list[Question], options: Options) -> dict[str, bytes]:
    """An MP3 by sentence id, for each sentence that has times."""
    if options.recording is None:
        return {}
    sentences = {question.sentence.id: question.sentence for question in questions}
    return {
        sentence.id: recordings.clip(options.recording, sentence.start, sentence.end)
        for sentence in sentences.values()
        if sentence.start is not None and sentence.end is not None
    }
