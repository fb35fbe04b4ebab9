"""A word to match to its meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from qgen_core.answers.giveaways import Giveaways
from qgen_core.exercise.item import Item, jumbled
from qgen_core.records import WordToLearn

INSTRUCTIONS = "Match each word to its meaning."


@dataclass(frozen=True, kw_only=True)
class MatchItem(Item):
    """`options` are all the meanings of the part, in the same order for each of its words."""

    plural = "words to match"
    kind: Literal["match"] = "match"
    word: str
    word_class: str = ""

    def mark(self, response: str) -> bool:
        return self.is_option(response, self.answer)


def match_items(words: Sequence[WordToLearn], giveaways: Giveaways, first_number: int) -> list[MatchItem]:
    """A word waits until it has a meaning, and while it is the answer to a gap."""
    ready = [word for word in words if word.gloss and not giveaways.is_in(word.word)]
    meanings = [giveaways.hide(word.gloss) for word in ready]
    order = jumbled(len(ready), [word.word for word in ready])
    options = tuple(dict.fromkeys(meanings[index] for index in order))
    return [
        MatchItem(
            number=number,
            word=word.word,
            word_class=word.word_class,
            before=f"{word.word}: ",
            answer=meaning,
            accepted=(meaning,),
            options=options,
            lettered=True,
            practises="word meanings",
        )
        for number, (word, meaning) in enumerate(zip(ready, meanings, strict=True), first_number)
    ]
