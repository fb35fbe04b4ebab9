"""The teacher's own question: open, or multiple choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from qgen_core.answers.accepted import comparable
from qgen_core.answers.giveaways import Giveaways
from qgen_core.exercise.item import Item, shuffled
from qgen_core.records import OwnQuestion

INSTRUCTIONS = "Answer the questions."


@dataclass(frozen=True, kw_only=True)
class ChoiceItem(Item):
    plural = "multiple-choice questions"
    kind: Literal["choice"] = "choice"

    def mark(self, response: str) -> bool:
        return self.is_option(response, self.answer)


@dataclass(frozen=True, kw_only=True)
class OpenItem(Item):
    """Its `answer` is only a model for the key: many wordings are right."""

    plural = "open questions"
    kind: Literal["open"] = "open"

    def mark(self, response: str) -> None:
        return None


def own_items(
    questions: Sequence[OwnQuestion], giveaways: Giveaways, first_number: int
) -> list[ChoiceItem | OpenItem]:
    return [_item(question, giveaways, number) for number, question in enumerate(questions, first_number)]


def _item(question: OwnQuestion, giveaways: Giveaways, number: int) -> ChoiceItem | OpenItem:
    prompt, answer = giveaways.hide(question.prompt) + " ", giveaways.hide(question.answer)
    wrong = {comparable(option): option for option in map(giveaways.hide, question.wrong_options)}
    wrong.pop(comparable(answer), None)
    if not (answer and wrong):
        return OpenItem(number=number, before=prompt, answer=question.answer, accepted=())
    options = shuffled([answer, *wrong.values()], question.prompt)
    return ChoiceItem(
        number=number, before=prompt, answer=answer, accepted=(answer,), options=options, lettered=True
    )
