"""Text to paste into Quizlet: a card on each line, with a tab between its two sides."""

from qgen_core.exercise import BLANK, Exercise
from qgen_core.exercise.frozen import AnyItem
from qgen_core.exports.attribution import credit
from qgen_core.exports.setup import ExportSetup


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    cards = "".join("\t".join(_card(item)) + "\n" for item in exercise.items)
    return cards.encode(), [
        *["Quizlet’s cards have no sound, so the listening gaps must be done from memory."]
        * any(part.listen for part in exercise.parts),
        *["Quizlet accepts only the answer on the card, and not the others in the key."]
        * any(item.other_answers for item in exercise.items),
        f"The cards have no credit. Put this in the set’s description: {credit(exercise.shown)}",
    ]


def _card(item: AnyItem) -> tuple[str, str]:
    """The term, then its definition."""
    if item.kind == "match":
        return item.word, item.answer
    choices = f" ({' / '.join(item.options)})" if item.lettered else ""
    return item.answer, item.before + BLANK + item.bracketed_hint + item.after + choices
