"""A sentence to number, by where it comes in the video."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from qgen_core.answers.accepted import is_among
from qgen_core.answers.giveaways import Giveaways
from qgen_core.exercise.item import Item, jumbled
from qgen_core.records import Sentence
from qgen_core.wording import clock


@dataclass(frozen=True, kw_only=True)
class OrderItem(Item):
    """`after` is the sentence, and the answer is its place, from "1". Its times would give that away."""

    plural = "sentences to put in order"
    kind: Literal["order"] = "order"

    def mark(self, response: str) -> bool:
        return is_among(response, self.accepted)


def instructions(count: int) -> str:
    return f"Watch the video. Number the sentences from 1 to {count}, in the order that you hear them."


def order_items(in_order: Sequence[Sentence], giveaways: Giveaways, first_number: int) -> list[OrderItem]:
    places = tuple(str(place) for place in range(1, len(in_order) + 1))
    order = jumbled(len(in_order), [sentence.text for sentence in in_order])
    return [
        OrderItem(
            number=number,
            sentence=in_order[index],
            after=" " + giveaways.text_around(in_order[index])[0],
            answer=places[index],
            accepted=(places[index],),
            options=places,
            practises="listening for the story",
            reason=_when(in_order[index]),
        )
        for number, index in enumerate(order, first_number)
    ]


def _when(sentence: Sentence) -> str:
    return "" if sentence.start is None else f"It is said at {clock(sentence.start)}."
