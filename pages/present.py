"""The quiz on the projector, one question at a time."""

from pages.parts import addresses
from pages.parts.components import component
from pages.parts.session import finished_quiz, signed_in_teacher, stop_without_gaps
from qgen_core.answers.questions import Question, instructions, questions
from qgen_core.exports import credit
from qgen_core.records import Video
from qgen_core.web import playback


def slide(video: Video, question: Question) -> dict[str, object]:
    return {
        "before": question.before,
        "after": question.after,
        "answer": question.gap.answer,
        "other_answers": question.other_answers,
        "hint": question.hint,
        "options": question.options,
        "right_option": question.right_option if question.options else None,
        "clip": playback.clip(video, question.sentence),
    }


teacher = signed_in_teacher()
quiz = finished_quiz(teacher)
stop_without_gaps(quiz)
video = quiz.transcript.video
data = {
    "title": video.title,
    "credit": credit(video),
    "instructions": instructions(quiz),
    "lettered": quiz.settings.form == "multiple_choice",
    "media": addresses.media(teacher, quiz),
    "slides": [slide(video, question) for question in questions(quiz)],
}
component("presenter")(key=f"presenter-{quiz.id}", data=data)
