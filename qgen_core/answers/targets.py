"""A gap as the checks see it: a span of a sentence, turning on one key word."""

from dataclasses import dataclass, replace
from functools import cached_property

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.forms import inflections
from qgen_core.analysis.phrases import Unit, unit_at
from qgen_core.analysis.words import Word, straightened
from qgen_core.answers.guesser import Blank
from qgen_core.answers.tenses import VerbGap, verb_gap
from qgen_core.english.word_lists import FUNCTION_WORDS, IRREGULAR_COMPARISONS
from qgen_core.records import Span


@dataclass(frozen=True)
class Target:
    sentence: Analysis
    span: Span
    before: str = ""
    after: str = ""

    @cached_property
    def unit(self) -> Unit:
        return unit_at(self.sentence.words, self.sentence.positions(self.span))

    @cached_property
    def key_position(self) -> int:
        """A set phrase turns on its first word, and any other run of words on its rarest."""
        positions = self.unit.positions
        if self.unit.kind in ("phrasal_verb", "collocation"):
            return positions[0]
        if self.unit.kind in ("verb_group", "comparison"):
            return positions[-1]
        spoken = [index for index in positions if self.sentence.words[index].is_spoken] or positions
        return min(spoken, key=lambda index: self.sentence.words[index].frequency)

    @property
    def key(self) -> Word:
        return self.sentence.words[self.key_position]

    @property
    def answer(self) -> str:
        return straightened(self.sentence.text[slice(*self.span)]).lower()

    @property
    def is_grammar_word(self) -> bool:
        return self.unit.kind == "word" and (not self.key.is_content or self.key.text in FUNCTION_WORDS)

    @property
    def blank(self) -> Blank:
        start, end = self.span
        return Blank(self.sentence.text[:start], self.sentence.text[end:], self.before, self.after)

    @cached_property
    def key_alone(self) -> "Target":
        """What a listening gap is read as: its wrong options change only the key word."""
        return self if len(self.unit.positions) == 1 else replace(self, span=(self.key.start, self.key.end))

    @cached_property
    def verb(self) -> VerbGap | None:
        return verb_gap(self.sentence.words, self.unit, self.key_position)

    @property
    def base_form(self) -> str:
        """The cue for a verb form or a comparison, or nothing where it would be the answer itself."""
        if self.verb:
            cue = self.verb.cue
        elif self.unit.kind == "comparison" or (self.key.tag in ("JJR", "JJS") and not self.is_grammar_word):
            cue = IRREGULAR_COMPARISONS.get(self.key.text, self.key.lemma) * (self.unit.kind != "chunk")
        else:
            cue = ""
        return cue if cue != self.answer else ""

    def follows_the_cue(self, wording: str) -> bool:
        """Whether a student who was given `base_form` might write this."""
        return self.verb.follows_the_cue(wording) if self.verb else wording in self.degrees

    @property
    def degrees(self) -> list[str]:
        """For a comparison: its adjective plain, comparative and superlative."""
        if self.verb or not self.base_form:
            return []
        compared = inflections(self.base_form, "ADJ")
        short = [compared[tag][0] for tag in ("JJR", "JJS") if tag in compared]
        return [self.base_form, *(short or [f"more {self.base_form}", f"most {self.base_form}"])]

    def with_key(self, word: str) -> str:
        """The answer, in mid-sentence case, with `word` for its key word."""
        text, (start, end) = self.sentence.text, self.span
        opening, ending = text[start : max(self.key.start, start)], text[min(self.key.end, end) : end]
        return (opening if opening.startswith("I ") else opening[:1].lower() + opening[1:]) + word + ending

    def follows_its_article(self, word: str) -> bool:
        """After "a" or "an", whether a word has the right first letter."""
        first = self.unit.positions[0]
        previous = self.sentence.words[first - 1].text if first else ""
        return previous not in ("a", "an") or (word[0] in "aeiou") == (previous == "an")
