"""The words to teach and their meanings, with what the teacher has made of them."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from qgen_core.english.dictionary import entries
from qgen_core.errors import QGenError
from qgen_core.records import KeyWord, Level, OwnMeaning, Quiz, Transcript, WordToLearn
from qgen_core.store import Store
from qgen_core.wording import one_line

if TYPE_CHECKING:
    from qgen_core.dictionary.uses import Use

LONGEST_MEANING = 200


class Words:
    def __init__(self, store: Store) -> None:
        self._store = store

    def to_teach(self, transcript: Transcript, level: Level, most: int = 10) -> list[KeyWord]:
        """The most useful first. A word that the dictionary lacks has an empty meaning."""
        from qgen_core.dictionary.teaching import words_to_teach

        return words_to_teach(_uses(transcript), level, self._store.meanings.all(), most)

    def look_up(self, transcript: Transcript, word: str, word_class: str = "") -> list[WordToLearn]:
        """A typed word's meanings, the one that fits the video first. An unknown word has an empty one."""
        return list(self._choices(transcript, WordToLearn(word, word_class))[0].values())

    def remember(self, transcript: Transcript, word: WordToLearn) -> None:
        """Keep a meaning and translation. One of the word's other meanings is a switch of sense.

        Any other text rewrites the sense in use, and an empty one brings back the dictionary's wording.
        """
        meaning, translation = one_line(word.meaning), one_line(word.translation)
        if max(map(len, (word.word, meaning, translation))) > LONGEST_MEANING:
            raise QGenError(f"That is too long. A meaning can have up to {LONGEST_MEANING} characters.")
        choices, example = self._choices(transcript, word)
        in_use, offered = next(iter(choices.items()))
        sense = next(
            (sense for sense, choice in choices.items() if meaning in (sense, choice.meaning)), in_use
        )
        said = {sentence.text for sentence in transcript.sentences}
        with self._store.writing():
            chosen_in = [example] if example else []
            for own in self._store.meanings.all():
                if own.word == offered.word:
                    elsewhere = tuple(text for text in own.chosen_in if text not in said)
                    self._store.meanings.put(replace(own, chosen_in=elsewhere))
                    chosen_in += elsewhere if own.sense == sense else ()
            self._store.meanings.put(
                OwnMeaning(offered.word, sense, meaning or sense, translation, tuple(chosen_in))
            )

    def meanings(self, quiz: Quiz) -> dict[str, str]:
        """Those of the gaps' answers, by gap id, with the teacher's translations."""
        from qgen_core import pipeline
        from qgen_core.dictionary.explaining import explain
        from qgen_core.dictionary.looking_up import use_at

        gaps = [gap for part in quiz.gap_quizzes.values() for gap in part.gaps]
        sentences = [quiz.transcript.sentence(gap.sentence_id) for gap in gaps]
        analyses = pipeline.load_models().analyser.analyse([sentence.text for sentence in sentences])
        uses = {
            gap.id: [use]
            for gap, sentence, analysis in zip(gaps, sentences, analyses, strict=True)
            if (use := use_at(sentence, analysis, gap.span))
        }
        explained = zip(uses, explain(list(uses.values()), self._store.meanings.all()), strict=True)
        return {id: gloss for id, (word, _) in explained if (gloss := word.to_learn.gloss)}

    def _choices(self, transcript: Transcript, typed: WordToLearn) -> tuple[dict[str, WordToLearn], str]:
        """By the dictionary's wording, with the one in use first; and the sentence that it was chosen by."""
        from qgen_core.dictionary.looking_up import look_up

        word, own = one_line(typed.word).lower(), self._store.meanings.all()
        if not word:
            raise QGenError("Type the word first.")
        if found := look_up(word, typed.word_class, _uses(transcript), own):
            return {found.sense: found.to_learn} | found.choices, found.example.text
        listed = {s.meaning: WordToLearn(word, s.word_class, s.meaning) for s in entries().get(word, ())}
        mine = {
            m.sense: replace(
                listed.get(m.sense, WordToLearn(word)), meaning=m.meaning, translation=m.translation
            )
            for m in own
            if m.word == word
        }
        return mine | listed | mine or {"": WordToLearn(word)}, ""


# A page asks again at each click.
@lru_cache(maxsize=1)
def _uses(transcript: Transcript) -> list[Use]:
    from qgen_core import pipeline
    from qgen_core.dictionary.uses import uses_in

    analyses = pipeline.load_models().analyser.analyse([sentence.text for sentence in transcript.sentences])
    return [use for found in map(uses_in, transcript.sentences, analyses) for use in found]
