"""Filling a lesson's stages."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

from qgen_core import pipeline
from qgen_core.answers.closure import LETTERS_MARK
from qgen_core.answers.giveaways import Giveaways
from qgen_core.english.structures import STRUCTURES
from qgen_core.exercise import gap_items
from qgen_core.lessons.apart import answers_elsewhere, choose_apart, sentences_elsewhere
from qgen_core.lessons.story import story_sentences
from qgen_core.records import LEVELS, Gap, Level, Quiz, Settings, Stage, WordToLearn, level_number

_WORDS, _FEWEST_WORDS, _LEVELS_OF_WORDS = 8, 6, 3
_FEWEST_FOCUS_GAPS, _STRUCTURES_TRIED = 4, 2
_PLENTY_OF_EXAMPLES = 12
# What a structure is worth, by how many levels above the class's it is. Each example adds a half.
_LEVEL_WORTH = {-1: 1, 0: 4, 1: 2}
# No one rule decides their gaps, so a lesson takes them up only if the teacher asks.
CATCH_ALLS = (
    "prepositions in context",
    "dependent prepositions",
    "verbs with particles",
    "fixed phrases",
    "modal verbs",
    "pronouns and possessives",
    "and, but, or and so",
)


@dataclass(frozen=True)
class Planner:
    """`words_to_teach` gives a quiz's words, best first, with the meanings that its teacher would use."""

    models: pipeline.Models
    words_to_teach: Callable[[Quiz], Iterable[WordToLearn]]

    def filled(self, quiz: Quiz, stage_ids: Collection[str]) -> Quiz:
        """Suggest these stages afresh. The teacher's decisions on gaps stay, and their own questions."""
        stages = [stage for stage in quiz.lesson if stage.id in stage_ids]
        for stage in stages:
            quiz = _emptied(quiz, stage)
        for stage in [s for s in stages if s.has_gaps and _wants_a_structure(quiz.gap_quizzes[s.id])]:
            own = self._with_a_structure(quiz.opened(stage.id))
            quiz = quiz.with_gaps_of(stage.id, own)
            stages = [other for other in stages if other is not stage or not own.gaps]
        for stage in sorted(stages, key=lambda stage: _freedom(stage, quiz)):
            quiz = self._filled(quiz, next(each for each in quiz.lesson if each.id == stage.id))
        return quiz

    def _filled(self, quiz: Quiz, stage: Stage) -> Quiz:
        answers = answers_elsewhere(quiz, stage.id)
        if stage.kind == "story":
            ids = story_sentences(quiz, sentences_elsewhere(quiz, stage.id), answers, self.models)
            return quiz.with_stage(replace(stage, sentence_ids=tuple(ids)))
        if stage.kind == "words":
            return quiz.with_stage(replace(stage, words=self._words(quiz, answers)))
        if stage.has_gaps:
            chosen = choose_apart(quiz.opened(stage.id), self.models)
            return quiz.with_gaps_of(stage.id, pipeline.describe(chosen, self.models))
        return quiz

    def _words(self, quiz: Quiz, answers: Giveaways) -> tuple[WordToLearn, ...]:
        """Where too few are new to the class, easier ones make up the number, then any with no meaning."""
        listed = {word.word for stage in quiz.stages for word in stage.words}
        explained: dict[str, WordToLearn] = {}
        unexplained: dict[str, WordToLearn] = {}
        for level in LEVELS[level_number(quiz.settings.level) - 1 :: -1][:_LEVELS_OF_WORDS]:
            wanted = _FEWEST_WORDS if explained else _WORDS
            for word in self.words_to_teach(replace(quiz, settings=replace(quiz.settings, level=level))):
                is_free = word.word not in listed and not answers.is_in(f"{word.word} {word.gloss}")
                is_distinct = not any(_are_confusable(word, other) for other in explained.values())
                if len(explained) < wanted and is_free and is_distinct:
                    (explained if word.gloss else unexplained).setdefault(word.word, word)
            if len(explained) >= _FEWEST_WORDS:
                return tuple(explained.values())
        return (*explained.values(), *unexplained.values())[:_FEWEST_WORDS]

    def _with_a_structure(self, quiz: Quiz) -> Quiz:
        """With gaps on the structure that the video shows best; or else empty, and set to vocabulary."""
        settings = quiz.settings
        for name in _worth_teaching(structures_shown(quiz, self.models), settings)[:_STRUCTURES_TRIED]:
            chosen = choose_apart(replace(quiz, settings=replace(settings, focus=(name,))), self.models)
            tried = pipeline.describe(chosen, self.models)
            gaps = _decided_by_the_rule(tried)
            answers = Counter(gap.answer.lower() for gap in gaps)
            # The same answer again and again can be written in without reading.
            if (
                len(gaps) >= min(_FEWEST_FOCUS_GAPS, settings.count)
                and max(answers.values()) <= (len(gaps) + 1) // 2
            ):
                return replace(tried, gaps=gaps, notice="")
        return replace(quiz, settings=replace(settings, purpose="vocabulary", chosen_form=None))


def _decided_by_the_rule(quiz: Quiz) -> tuple[Gap, ...]:
    """The gaps that need no letters as a hint."""
    items = gap_items(replace(quiz, settings=replace(quiz.settings, chosen_form=None)))
    decided = {item.gap_id for item in items if not item.hint.endswith(LETTERS_MARK)}
    return tuple(gap for gap in quiz.gaps if gap.id in decided)


def _wants_a_structure(quiz: Quiz) -> bool:
    settings = quiz.settings
    return settings.purpose == "grammar" and not (settings.focus or settings.word_list or quiz.gaps)


def structures_shown(quiz: Quiz, models: pipeline.Models) -> dict[str, int]:
    """How often the video shows each structure that it has enough of. The most suitable come first."""
    found = pipeline.structures_in(quiz, models).items()
    counts = {name: count for name, count in found if name in STRUCTURES and count >= _FEWEST_FOCUS_GAPS}
    return {name: counts[name] for name in [*_worth_teaching(counts, quiz.settings), *reversed(counts)]}


def _worth_teaching(counts: dict[str, int], settings: Settings) -> list[str]:
    worth = {
        name: min(count, _PLENTY_OF_EXAMPLES) / 2 + _LEVEL_WORTH[step]
        for name, count in counts.items()
        if name not in CATCH_ALLS
        and (step := _levels_above(STRUCTURES[name].level, settings)) in _LEVEL_WORTH
    }
    return sorted(worth, key=lambda name: -worth[name])


def _levels_above(level: Level, settings: Settings) -> int:
    """No structure is listed as C2."""
    return level_number(level) - min(level_number(settings.level), level_number("C1"))


def _emptied(quiz: Quiz, stage: Stage) -> Quiz:
    if not stage.has_gaps:
        return quiz.with_stage(replace(stage, words=(), sentence_ids=()))
    own = quiz.gap_quizzes[stage.id]
    decided = tuple(gap for gap in own.gaps if gap.state != "suggested")
    return quiz.with_gaps_of(stage.id, replace(own, gaps=decided, spare_words=()))


def _are_confusable(one: WordToLearn, other: WordToLearn) -> bool:
    """As "link" and "connect" are when one explains the other: either meaning might be matched to both."""
    return one.word_class == other.word_class and any(
        word.word in re.findall(r"\w+", meant.meaning) for word, meant in ((one, other), (other, one))
    )


def _freedom(stage: Stage, quiz: Quiz) -> int:
    """The stage with the fewest good choices picks first."""
    if stage.has_gaps:
        return {"grammar": 0, "vocabulary": 3, "listening": 4}[quiz.gap_quizzes[stage.id].settings.purpose]
    return 1 if stage.kind == "words" else 2
