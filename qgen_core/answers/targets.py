"""A gap as the masked language model sees it: one key word, which other words may replace."""

from dataclasses import dataclass
from functools import cached_property

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.forms import lemmas
from qgen_core.analysis.phrases import Unit, unit_at
from qgen_core.analysis.words import Word, straightened
from qgen_core.answers.guesser import Blank
from qgen_core.records import Span

# A grammar word is often decided by something far off. Wider windows than these found no more.
_GRAMMAR_WINDOW, _CONTENT_WINDOW = 20, 14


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
        if self.unit.kind == "verb_group":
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
    def blank(self) -> Blank:
        start, end = self._key_span
        is_content = len(self.unit.positions) > 1 or (self.key.is_content and self.key.frequency < 5.5)
        window = _CONTENT_WINDOW if is_content else _GRAMMAR_WINDOW
        return Blank(self.sentence.text[:start], self.sentence.text[end:], self.before, self.after, window)

    @property
    def base_form(self) -> str:
        """The hint for a verb form, or nothing where it would be the answer itself."""
        is_verb = self.key.pos == "VERB" or self.unit.kind == "verb_group"
        if not is_verb or self.unit.kind == "chunk" or "'" in self.key.text:
            return ""
        if self.unit.kind == "verb_group":
            negated = any(mark in self.answer for mark in ("n't", "cannot"))
            return f"not {self.key.lemma}" if negated else self.key.lemma
        return self.with_key(self.key.lemma) if self.key.lemma != self.key.text else ""

    def shares_base_form(self, alternative: str) -> bool:
        return any(self.key.lemma in lemmas(word, "VERB") for word in alternative.split())

    def with_key(self, word: str) -> str:
        """The answer, in mid-sentence case, with `word` for its key word."""
        start, end = self._key_span
        text = self.sentence.text
        opening = text[self.span[0] : start]
        return (
            (opening if opening.startswith("I ") else opening[:1].lower() + opening[1:])
            + word
            + text[end : self.span[1]]
        )

    @property
    def _key_span(self) -> Span:
        return max(self.key.start, self.span[0]), min(self.key.end, self.span[1])
