"""A verb gap: its cue, and the other tenses, voices and modals that a student might write in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from qgen_core.analysis.phrases import Unit
from qgen_core.analysis.verbs import VerbForm, conjugate, form_of, person
from qgen_core.analysis.words import Word
from qgen_core.english.verbs import FORM_NAMES, MODAL_VERBS, TENSE_MODALS

_NOT_FINITE = (
    *map(VerbForm, ("bare", "to", "ing", "participle")),
    VerbForm("to", passive=True),
    VerbForm("ing", passive=True),
)


@dataclass(frozen=True)
class VerbGap:
    """`rest` is what follows the verb within the gap, such as a particle."""

    lemma: str
    form: VerbForm
    subject: int
    negative: bool
    rest: str

    @property
    def is_finite(self) -> bool:
        return self.form.opening not in ("bare", "to", "ing", "participle")

    @property
    def given_modal(self) -> str:
        """The context seldom decides between "may" and "can", so the cue gives the modal away."""
        return self.form.opening if self.is_finite and self.form.opening not in TENSE_MODALS else ""

    @property
    def cue(self) -> str:
        return f"{self.given_modal} + {self._verb}" if self.given_modal else self._verb

    @property
    def _verb(self) -> str:
        return "not " * self.negative + self.lemma + self.rest

    @property
    def full_cue(self) -> str:
        """A cue that leaves one form, or nothing where naming the form would be the whole exercise."""
        if not self.is_finite:
            return ""
        form = self.form
        if form.opening not in FORM_NAMES:
            cue = f"{form.opening}{' have' * form.perfect} + {self._verb}"
            aspects = form._replace(perfect=False).aspects
            return f"{cue}: {' '.join(aspects)}" if aspects else cue
        return f"{self.cue}: {FORM_NAMES[form.opening]} {' '.join(form.aspects or ['simple'])}"

    @cached_property
    def forms(self) -> dict[str, VerbForm]:
        """By their wording. The answer's own is among them."""
        wordings: dict[str, VerbForm] = {}
        for form in (self.form, *self._forms()):
            if self.lemma == "be" and (form.passive or (form.perfect and form.continuous)):
                continue
            if written := conjugate(self.lemma, form, self.subject, self.negative):
                wordings.setdefault(written + self.rest, form)
        return wordings

    def follows_the_cue(self, wording: str) -> bool:
        form = self.forms.get(wording)
        if form is None or self.given_modal:
            return form is not None and form.opening == self.given_modal
        return form.opening not in MODAL_VERBS or form.opening in TENSE_MODALS

    def is_plainer(self, wording: str) -> bool:
        """Whether it is the answer without its continuous: what a student tries first, and seldom wrong."""
        return self.form.continuous and self.forms.get(wording) == self.form._replace(continuous=False)

    def _forms(self) -> Iterator[VerbForm]:
        own = self.form
        if not self.is_finite:
            yield from (*_NOT_FINITE, VerbForm("past"), VerbForm("present"))
            return
        openings = [self.given_modal] if self.given_modal else ["present", "past"]
        for opening, perfect, continuous in product(openings, (False, True), (False, True)):
            if not (perfect and continuous and own.passive):
                yield VerbForm(opening, perfect, continuous, own.passive)
        if self.given_modal:
            yield from (own._replace(opening=modal) for modal in MODAL_VERBS)
        else:
            yield from (VerbForm(modal, passive=own.passive) for modal in ("will", "would", "can"))
            yield VerbForm("would", perfect=True, passive=own.passive)
        yield own._replace(passive=not own.passive, continuous=own.continuous and not own.perfect)
        yield from map(VerbForm, ("ing", "bare"))


def verb_gap(words: Sequence[Word], unit: Unit, verb: int) -> VerbGap | None:
    """None unless the gap is one verb, with or without its auxiliaries or its particle."""
    key = words[verb]
    stands_alone = key.pos == "VERB" and unit.kind in ("word", "phrasal_verb", "collocation")
    if "'" in key.text or not (stands_alone or unit.kind == "verb_group"):
        return None
    auxiliaries = words[unit.positions[0] : verb]
    form = form_of(auxiliaries, key)
    negative = any(word.text.endswith(("n't", "not")) for word in auxiliaries)
    rest = "".join(f" {word.text}" for word in words[verb + 1 : unit.positions.stop])
    found = VerbGap(key.lemma, form, person(words, verb), negative, rest)
    return found if found.forms and key.dep not in ("amod", "prep") else None
