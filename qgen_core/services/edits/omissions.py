"""Putting back what was left out of a transcript."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import accumulate

from qgen_core.captions.omissions import CONTEXT_WORDS
from qgen_core.captions.sentences import LEAD_IN, LEAD_OUT
from qgen_core.records import Omission, Quiz, Sentence
from qgen_core.services.edits.action import Action
from qgen_core.services.edits.anchors import carried_word_times, rewrite
from qgen_core.sources import limits

# In words: how far corrections may have moved a place.
_REACH = 200


@dataclass(frozen=True)
class PutBack(Action):
    """What has been put back already, as in another tab, is passed over."""

    label = "put back what was left out"
    omission_ids: tuple[str, ...]

    def apply(self, quiz: Quiz) -> Quiz:
        wanted, sentences = set(self.omission_ids), quiz.transcript.sentences
        words = [word for sentence in sentences for word in sentence.text.split()]
        owners = [(sentence, n) for sentence in sentences for n in range(len(sentence.text.split()))]
        placed = [replace(each, place=_place(each, words)) for each in quiz.transcript.left_out]
        inside: dict[str, list[tuple[int, str]]] = defaultdict(list)
        beside: dict[str | None, list[Sentence]] = defaultdict(list)  # after a sentence, or before them all
        added = [0] * (len(words) + 1)
        staying = []
        for omission in sorted(placed, key=lambda each: each.place):
            place = omission.place
            if omission.id not in wanted:
                staying.append(omission)
                continue
            limits.check_sentence_length(omission.text, "What was left out")
            added[place] += len(omission.text.split())
            sentence, n = owners[
                min(place, len(words) - 1) if omission.joins == "after" else max(place - 1, 0)
            ]
            if omission.joins == "neither":
                beside[sentence.id if place else None].append(_own_sentence(omission, sentence))
            else:
                inside[sentence.id].append((n + (omission.joins == "before"), omission.text))

        grown = {key: _with_words(quiz.transcript.sentence(key), own) for key, own in inside.items()}
        for key in grown.keys() & {gap.sentence_id for gap in quiz.gaps + quiz.rejected}:
            quiz = rewrite(quiz, [quiz.transcript.sentence(key)], [grown[key]])
        whole = (each for old in sentences for each in (grown.get(old.id, old), *beside[old.id]))
        moved_by = [0, *accumulate(added)]
        left_out = tuple(replace(each, place=each.place + moved_by[each.place]) for each in staying)
        transcript = replace(quiz.transcript, sentences=(*beside[None], *whole), left_out=left_out)
        return replace(quiz, transcript=transcript)


def _place(omission: Omission, words: list[str]) -> int:
    """The nearest place that has the most of the omission's neighbours round it."""
    before, after = omission.before.split(), omission.after.split()

    def likeness(place: int) -> int:
        pairs = [
            *zip(reversed(before), reversed(words[max(place - CONTEXT_WORDS, 0) : place]), strict=False),
            *zip(after, words[place : place + CONTEXT_WORDS], strict=False),
        ]
        return sum(one == other for one, other in pairs)

    old = min(omission.place, len(words))
    if likeness(old) >= max(len(before), len(after)):
        return old
    near = range(max(old - _REACH, 0), min(old + _REACH, len(words)) + 1)
    return max(near, key=lambda place: (max(likeness(place), 1), -abs(place - old)))


def _own_sentence(omission: Omission, neighbour: Sentence) -> Sentence:
    sentence = Sentence(f"s-{omission.id}", omission.text, neighbour.start, neighbour.end)
    if omission.start is None or omission.end is None or neighbour.start is None:
        return sentence
    return replace(
        sentence, start=round(max(omission.start - LEAD_IN, 0), 2), end=round(omission.end + LEAD_OUT, 2)
    )


def _with_words(sentence: Sentence, insertions: list[tuple[int, str]]) -> Sentence:
    """The insertions are in order, each with the number of words before it."""
    words = sentence.text.split()
    for place, text in reversed(insertions):
        words.insert(place, text)
    text = " ".join(words)
    limits.check_sentence_length(text, "With that put back, the transcript")
    return replace(sentence, text=text, word_times=carried_word_times(sentence, text))
