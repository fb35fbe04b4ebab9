"""What several formats cannot carry, in the teacher's words."""

from collections.abc import Collection, Iterable

from qgen_core.exercise import Exercise, Item, item
from qgen_core.exports.attribution import sentence_link


def about(affected: Iterable[Item], loss: str) -> list[str]:
    """The loss with the numbers of the questions it affects, or nothing if it affects none."""
    items = list(affected)
    return [item.about(items, loss)] if items else []


def missing_sound(exercise: Exercise, playable: Collection[str] = ()) -> list[str]:
    """For a file that can only link to the sound, except that of the `playable` sentences."""
    heard = [
        (each, each.sentence)
        for part in exercise.parts
        for each in part.items
        if part.listen and each.sentence and each.sentence.id not in playable
    ]
    if heard and not any(sentence_link(exercise.video, sentence) for _, sentence in heard):
        return [
            "This file has no sound, and there is no link to the video. Play or share the recording yourself."
        ]
    untimed = (each for each, sentence in heard if sentence.start is None)
    return about(untimed, "the text has no times, so the link opens the video at its beginning.")
