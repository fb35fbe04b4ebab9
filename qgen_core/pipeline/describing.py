"""All that the models say of a gap: its difficulty, the other words that fit, and three that do not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from qgen_core.analysis.forms import lemmas
from qgen_core.answers import distractors
from qgen_core.answers.alternatives import alternatives, bank_rivals
from qgen_core.answers.judge import Verdict
from qgen_core.answers.targets import Target
from qgen_core.blanks.focus import kind_of_word
from qgen_core.difficulty.estimator import estimate
from qgen_core.pipeline import estimating
from qgen_core.pipeline.models import DIFFICULTY, Models
from qgen_core.records import MOST_SPARE_WORDS, Description, Estimate, Purpose, Quiz, Span, Transcript

_SURELY_WRONG = 0.1
_SPARE_WORDS_TRIED = 20
_UNRATED = Estimate(0, 0, 0, 0)


def describe(quiz: Quiz, models: Models) -> Quiz:
    transcript, purpose = quiz.transcript, quiz.settings.purpose
    targets = [target_in(transcript, transcript.positions[g.sentence_id], g.span, models) for g in quiz.gaps]
    found = descriptions(targets, purpose, models, bank=[target.answer for target in targets])
    return replace(
        quiz,
        gaps=tuple(replace(gap, description=said) for gap, said in zip(quiz.gaps, found, strict=True)),
        spare_words=_spare_words(targets, found, purpose, models),
    )


def descriptions(
    targets: Sequence[Target], purpose: Purpose, models: Models, bank: Sequence[str] = ()
) -> list[Description]:
    """The words of a `bank` are judged in every gap, whatever the form: the teacher may change that later."""
    unrated = unrated_descriptions(targets, purpose, models, bank)
    gaps = estimating.rated_gaps(targets, [purpose] * len(targets), models.analyser)
    gaps = estimating.with_certainty(gaps, targets, models.judge.guesser)
    banks = ([word for word in bank if word != target.answer] for target in targets)
    gaps = estimating.with_options(gaps, [said.distractors for said in unrated], banks, models.analyser)
    estimates = estimate(models.estimator, gaps, models.styles.get(DIFFICULTY))
    return [replace(said, estimate=found) for said, found in zip(unrated, estimates, strict=True)]


def unrated_descriptions(
    targets: Sequence[Target], purpose: Purpose, models: Models, bank: Sequence[str] = ()
) -> list[Description]:
    """All but the difficulty, which turns on the options, and which a check of fairness does not need."""
    models.judge.read([as_read(target, purpose) for target in targets])  # together, which is faster
    if purpose == "listening":
        return [_heard(target, models) for target in targets]
    return [_read(target, purpose, models, bank) for target in targets]


def as_read(target: Target, purpose: Purpose) -> Target:
    return target.key_alone if purpose == "listening" else target


def _heard(target: Target, models: Models) -> Description:
    """A student who hears the clip has no doubt which word it is, so no other word is right."""
    (reading,) = models.judge.read([target.key_alone])
    return Description(
        _UNRATED,
        distractors=distractors.for_listening(target, models.judge.guesser, reading),
        base_form=target.base_form,
        practises=kind_of_word(target.sentence.words, target.unit),
    )


def _read(target: Target, purpose: Purpose, models: Models, bank: Sequence[str]) -> Description:
    rivals = models.judge.weigh_rivals(target)
    sure, doubtful = alternatives(target, rivals)
    structure = target.unit.structure if purpose == "grammar" or target.is_grammar_word else None
    return Description(
        _UNRATED,
        also_right=sure,
        alternatives=doubtful,
        distractors=distractors.for_reading(target, rivals, tests_grammar=purpose == "grammar"),
        base_form=target.base_form,
        other_forms=tuple(filter(target.follows_the_cue, sure + doubtful)),
        full_cue=target.verb.full_cue if target.verb and target.base_form else "",
        practises=structure.name if structure else kind_of_word(target.sentence.words, target.unit),
        reason=structure.rule if structure else "",
        bank_rivals=bank_rivals(models.judge.weigh(target, bank), sure),
    )


def _spare_words(
    targets: Sequence[Target], found: Sequence[Description], purpose: Purpose, models: Models
) -> tuple[str, ...]:
    """Wrong options that fit none of the gaps, each from another gap and no form of an answer."""
    roots = {target.key.lemma for target in targets} | {target.answer for target in targets}
    options = filter(None, chain.from_iterable(zip_longest(*(said.distractors for said in found))))
    unrelated = (w for w in dict.fromkeys(options) if roots.isdisjoint({w, *chain(*map(lemmas, w.split()))}))
    tried = list(islice(unrelated, _SPARE_WORDS_TRIED))
    judged: list[Verdict] = []
    if purpose != "listening":
        judged = [verdict for target in targets for verdict in models.judge.weigh(target, tried)]
    unsafe = {verdict.word for verdict in judged if verdict.fits > _SURELY_WRONG}
    return tuple(word for word in tried if word not in unsafe)[:MOST_SPARE_WORDS]


def target_in(transcript: Transcript, position: int, span: Span, models: Models) -> Target:
    (sentence,) = models.analyser.analyse([transcript.sentences[position].text])
    return Target(sentence, span, *transcript.neighbours(position))
