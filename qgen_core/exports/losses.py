"""What several formats cannot carry, in the teacher's words."""

from collections.abc import Iterable

from qgen_core.answers.questions import Question
from qgen_core.exports.attribution import listening_link
from qgen_core.records import Quiz


def about(affected: Iterable[Question], loss: str) -> list[str]:
    """The loss with the numbers of the questions it affects, or nothing if it affects none."""
    numbers = [str(question.number) for question in affected]
    return [f"Question{'s' * (len(numbers) > 1)} {', '.join(numbers)}: {loss}"] if numbers else []


def missing_options(quiz: Quiz, questions: list[Question]) -> list[str]:
    if quiz.settings.form != "multiple_choice":
        return []
    typed = (question for question in questions if not question.options)
    return about(typed, "no wrong options to choose from, so the answer is typed. Add some in the review.")


def missing_sound(quiz: Quiz, questions: list[Question]) -> list[str]:
    """For a file that can only link to the sound."""
    if quiz.settings.purpose != "listening" or not questions:
        return []
    if not any(listening_link(quiz, question.sentence) for question in questions):
        return [
            "This file has no sound, and there is no link to the video. Play or share the recording yourself."
        ]
    untimed = (question for question in questions if question.sentence.start is None)
    return about(untimed, "the text has no times, so the link opens the video at its beginning.")
