"""The values that pass between QGen's parts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, get_args

Purpose = Literal["listening", "vocabulary", "grammar"]
Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]
Form = Literal["typed", "word_bank", "multiple_choice", "first_letter", "base_form", "exam"]
Picker = Literal["labeler", "pointer"]
WordClass = Literal["nouns", "verbs", "adjectives", "adverbs", "phrasal verbs"]
StageKind = Literal["words", "story", "gaps", "wrong_words", "questions"]
Unspoken = Literal[
    "speaker", "sound", "unclear", "translation", "sign", "repeat", "heading", "credit", "number", "noise"
]
Span = tuple[int, int]

PURPOSES: tuple[Purpose, ...] = get_args(Purpose)
LEVELS: tuple[Level, ...] = get_args(Level)
FORMS: tuple[Form, ...] = get_args(Form)
# An exam's gap is a typed one.
RATED_FORMS: tuple[Form, ...] = ("typed", "word_bank", "multiple_choice", "first_letter", "base_form")
WORD_CLASSES: tuple[WordClass, ...] = get_args(WordClass)
MOST_SPARE_WORDS = 5
DEFAULT_LEVEL: Level = "B1"
DEFAULT_FORMS: dict[Purpose, Form] = {"listening": "typed", "vocabulary": "word_bank", "grammar": "base_form"}


def level_number(level: Level) -> int:
    """1 for A1, up to 6 for C2."""
    return LEVELS.index(level) + 1


def level_band(number: float) -> Level:
    """The band nearest to a level number."""
    return LEVELS[min(max(int(number + 0.5), 1), len(LEVELS)) - 1]


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def text_around(text: str, spans: Sequence[Span]) -> list[str]:
    """The text before, between and after the spans, which are given in order."""
    starts = [0, *(end for _, end in spans)]
    ends = [*(start for start, _ in spans), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


@dataclass(frozen=True)
class Licence:
    """`stated` is the teacher's own word for the licence or their permission."""

    name: str = "Not stated"
    kind: Literal["open", "stated", "no_derivatives", "closed", "unknown"] = "unknown"
    url: str = ""


@dataclass(frozen=True)
class Video:
    """What a transcript is of: `url` is the page to credit, `media_url` a file that a browser can play."""

    title: str
    author: str = ""
    url: str = ""
    licence: Licence = Licence()
    media_url: str = ""
    recording_id: str = ""
    captions: Literal["human", "automatic", "transcribed"] = "human"
    recording_seconds: float | None = None


@dataclass(frozen=True)
class Cue:
    """A caption. `word_times`, where known, has the start of each whitespace-separated word.

    `unspoken` says what it seems to be, if it is not the English speech.
    """

    text: str
    start: float | None = None
    end: float | None = None
    word_times: tuple[float, ...] = ()
    unspoken: Unspoken | None = None
    starts_a_sentence: bool = False


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` are the seconds of its padded clip; `word_times` is as in `Cue`.

    One that `has_a_hole` lacks words that its captioner could not make out. `speaker` is a name, where the
    captions give one, and a sentence `starts_a_turn` where they mark a change of speaker.
    """

    id: str
    text: str
    start: float | None = None
    end: float | None = None
    word_times: tuple[float, ...] = ()
    has_a_hole: bool = False
    speaker: str = ""
    starts_a_turn: bool = False


@dataclass(frozen=True)
class Omission:
    """Text of the source that is in no sentence. It stood after `place` words of the transcript.

    The few words `before` and `after` find that place again once sentences have been edited. It `joins` the
    word on one side or, with neither, is a sentence of its own.
    """

    id: str
    kind: Unspoken
    text: str
    place: int
    before: str = ""
    after: str = ""
    joins: Literal["before", "after", "neither"] = "neither"
    start: float | None = None
    end: float | None = None


@dataclass(frozen=True)
class Transcript:
    """`notes` tell of what had to be guessed in reading the source."""

    video: Video
    sentences: tuple[Sentence, ...]
    left_out: tuple[Omission, ...] = ()
    notes: tuple[str, ...] = ()

    @cached_property
    def positions(self) -> dict[str, int]:
        return {sentence.id: position for position, sentence in enumerate(self.sentences)}

    def sentence(self, sentence_id: str) -> Sentence:
        return self.sentences[self.positions[sentence_id]]

    def neighbours(self, position: int) -> tuple[str, str]:
        """The text before a sentence and after it, which is empty at either end."""
        before = self.sentences[position - 1].text if position else ""
        return before, self.sentences[position + 1].text if position + 1 < len(self.sentences) else ""

    def in_reading_order(self, gaps: "Iterable[Gap]") -> "tuple[Gap, ...]":
        return tuple(sorted(gaps, key=lambda gap: (self.positions[gap.sentence_id], gap.span, gap.id)))


@dataclass(frozen=True)
class Suggestion:
    """Why a gap was offered. `picked_by` names the models that ranked it first in its sentence."""

    score: float
    picked_by: tuple[Picker, ...]
    model_version: int


@dataclass(frozen=True)
class Estimate:
    """The estimator's view of a gap. Levels run from 1 to 6, and `clues` from 0 (none) to 1.

    `level` is that of the gap typed with no hint, and `helped_levels` are those of the other `RATED_FORMS`.
    `sense_level` is the dictionary's, for the answer as it is meant here.
    """

    level: float
    word_level: float
    sentence_level: float
    clues: float
    helped_levels: tuple[float, ...] = ()
    sense_level: Level | None = None

    def level_in(self, form: Form) -> float:
        return dict(zip(RATED_FORMS[1:], self.helped_levels, strict=False)).get(form, self.level)


@dataclass(frozen=True)
class Description:
    """All that the models say of a gap.

    `also_right` surely fit it, and `alternatives` may. `other_forms` are those of either that a verb's cue,
    `base_form`, does not rule out; `full_cue` rules them out too. `practises` names the structure or the kind
    of word, and `reason` is the key's line on why the answer is right. `bank_rivals` are the quiz's other
    answers that may fit, and matter only where the student is offered them.
    """

    estimate: Estimate
    also_right: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    distractors: tuple[str, ...] = ()
    base_form: str = ""
    other_forms: tuple[str, ...] = ()
    full_cue: str = ""
    practises: str = ""
    reason: str = ""
    bank_rivals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Gap:
    """A span of a sentence. `answer` repeats the span's text, so that a corrected caption can re-anchor it.

    A gap without a `description` is waiting for `pipeline.describe`. The fields after that are the teacher's:
    further answers, words that they say do not fit, and a hint, where "" is none and None is QGen's.
    An option that they cleared keeps its place in `own_distractors`, as "".
    """

    id: str
    sentence_id: str
    start: int
    end: int
    answer: str
    state: Literal["suggested", "accepted", "added"] = "suggested"
    suggestion: Suggestion | None = None
    description: Description | None = None
    also_accept: tuple[str, ...] = ()
    ruled_out: tuple[str, ...] = ()
    own_hint: str | None = None
    own_distractors: tuple[str, ...] = ()
    teacher_level: Level | None = None

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def distractors(self) -> tuple[str, ...]:
        own = tuple(filter(None, self.own_distractors))
        return own or (self.description.distractors if self.description else ())


@dataclass(frozen=True)
class Settings:
    """What the teacher asked for. `challenge` runs from -2 (much easier) to 2 (much harder).

    `focus` names grammar points, structures or kinds of word. `spare_count` words of a bank fit no gap.
    """

    purpose: Purpose = "vocabulary"
    level: Level = "B1"
    count: int = 15
    chosen_form: Form | None = None
    focus: tuple[str, ...] = ()
    word_list: tuple[str, ...] = ()
    time_range: tuple[float, float] | None = None
    challenge: int = 0
    hints: bool = True
    spare_count: int = 2

    @property
    def form(self) -> Form:
        return self.chosen_form or DEFAULT_FORMS[self.purpose]

    def covers(self, sentence: Sentence) -> bool:
        """Whether a sentence is within the time range. One without times always is."""
        if self.time_range is None or sentence.start is None or sentence.end is None:
            return True
        return self.time_range[0] <= (sentence.start + sentence.end) / 2 <= self.time_range[1]


@dataclass(frozen=True)
class WordToLearn:
    word: str
    word_class: str = ""
    meaning: str = ""
    translation: str = ""

    @property
    def gloss(self) -> str:
        """What is printed as its meaning."""
        both = self.meaning and self.translation
        return f"{self.meaning} ({self.translation})" if both else self.meaning or self.translation


@dataclass(frozen=True)
class KeyWord:
    """A word as a video uses it. `choices` are its meanings, each under the dictionary's own wording."""

    to_learn: WordToLearn
    level: Level
    count: int
    example: Sentence
    choices: dict[str, WordToLearn]

    @property
    def sense(self) -> str:
        return next(sense for sense, choice in self.choices.items() if choice == self.to_learn)


@dataclass(frozen=True)
class OwnMeaning:
    """What a teacher made of a `sense`: the dictionary's wording, which is empty for a word that it lacks.

    In the sentences that it was `chosen_in`, it overrules the models.
    """

    word: str
    sense: str
    meaning: str
    translation: str = ""
    chosen_in: tuple[str, ...] = ()


@dataclass(frozen=True)
class OwnQuestion:
    """Multiple choice if it has an answer and `wrong_options`, and open otherwise."""

    prompt: str
    answer: str = ""
    wrong_options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Shelved:
    """The fields of a `Quiz` that each stage with gaps has for itself."""

    settings: Settings
    gaps: tuple[Gap, ...] = ()
    rejected: tuple[Gap, ...] = ()
    unanchored: tuple[Gap, ...] = ()
    notice: str = ""
    spare_words: tuple[str, ...] = ()

    @classmethod
    def of(cls, quiz: "Quiz") -> "Shelved":
        return cls(**{name: getattr(quiz, name) for name in cls.__dataclass_fields__})


@dataclass(frozen=True)
class Stage:
    """One part of a lesson, as the teacher edits it. Empty `instructions` are the usual ones for its kind.

    One stage with gaps is open for review, and its gaps are the quiz's own. The others' are `shelved`.
    """

    id: str
    kind: StageKind
    heading: str = ""
    instructions: str = ""
    rule: str = ""
    words: tuple[WordToLearn, ...] = ()
    sentence_ids: tuple[str, ...] = ()
    questions: tuple[OwnQuestion, ...] = ()
    shelved: Shelved | None = None

    @property
    def has_gaps(self) -> bool:
        return self.kind in ("gaps", "wrong_words")

    @property
    def is_open(self) -> bool:
        return self.has_gaps and self.shelved is None


@dataclass(frozen=True)
class Quiz:
    """`gaps` are the questions, in reading order.

    `rejected` gaps are never suggested again. `unanchored` gaps lost their words to a caption's correction,
    and wait for the teacher. `notice` says why gaps are missing, or that the video is too hard. `spare_words`
    fit no gap: a word bank takes the first few. `approved_words` looked misspelt or offensive, and the
    teacher let them stand.
    """

    transcript: Transcript
    settings: Settings = field(default_factory=Settings)
    gaps: tuple[Gap, ...] = ()
    rejected: tuple[Gap, ...] = ()
    unanchored: tuple[Gap, ...] = ()
    notice: str = ""
    id: str = ""
    revision: int = 0
    spare_words: tuple[str, ...] = ()
    stages: tuple[Stage, ...] = ()
    approved_words: tuple[str, ...] = ()

    @property
    def lesson(self) -> tuple[Stage, ...]:
        """The stages. A plain quiz is a lesson with one."""
        is_placed = self.open_stage or (self.stages and not self.gaps)
        heading = self.settings.purpose.capitalize() if self.stages else ""
        return self.stages if is_placed else (*self.stages, Stage("quiz", "gaps", heading))

    @property
    def gap_quizzes(self) -> "dict[str, Quiz]":
        """Each stage that has gaps, by its id, as a quiz of its own."""
        return {
            stage.id: replace(self, **vars(stage.shelved)) if stage.shelved else self
            for stage in self.lesson
            if stage.has_gaps
        }

    def with_stage(self, changed: Stage) -> "Quiz":
        return replace(self, stages=tuple(changed if s.id == changed.id else s for s in self.lesson))

    def with_gaps_of(self, stage_id: str, own: "Quiz") -> "Quiz":
        """The reverse of `gap_quizzes`."""
        [stage] = (stage for stage in self.lesson if stage.id == stage_id)
        if stage.is_open:
            return replace(self, **vars(Shelved.of(own)))
        return self.with_stage(replace(stage, shelved=Shelved.of(own)))

    def opened(self, stage_id: str) -> "Quiz":
        """With this stage's gaps as the quiz's own."""
        [wanted] = (stage for stage in self.lesson if stage.id == stage_id)
        if wanted.shelved is None:
            return self
        shelved = (replace(s, shelved=Shelved.of(self)) if s.is_open else s for s in self.lesson)
        stages = tuple(replace(s, shelved=None) if s.id == stage_id else s for s in shelved)
        return replace(self, **vars(wanted.shelved), stages=stages)

    @property
    def is_described(self) -> bool:
        return all(gap.description for own in self.gap_quizzes.values() for gap in own.gaps)

    @property
    def open_stage(self) -> Stage | None:
        return next((stage for stage in self.stages if stage.is_open), None)

    @property
    def part(self) -> Transcript:
        """The part of the video that the teacher chose."""
        return replace(
            self.transcript, sentences=tuple(filter(self.settings.covers, self.transcript.sentences))
        )

    @property
    def gap_ids(self) -> set[str]:
        return {gap.id for gap in self.gaps + self.rejected + self.unanchored}


@dataclass(frozen=True)
class Pair:
    """A sentence and a teacher's choices in it: one line of the JSONL format.

    `complete` says that the other words were passed over, and not merely unreviewed. `results` has
    (right, attempts) for each gap. It is not in the repr, by which a stored style knows its pairs.
    """

    text: str
    gaps: tuple[Span, ...] = ()
    rejected: tuple[Span, ...] = ()
    before: str = ""
    after: str = ""
    purpose: Purpose | None = None
    level: Level | None = None
    weight: float = 1.0
    complete: bool = True
    results: tuple[tuple[int, int], ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class ClassResult:
    """How a class at `level` did on a gap. A tally is (student, right, attempts); "" is students unnamed."""

    text: str
    span: Span
    level: Level
    purpose: Purpose
    form: Form
    class_id: str
    tallies: tuple[tuple[str, int, int], ...]
    before: str = ""
    after: str = ""

    @property
    def right(self) -> int:
        return sum(right for _, right, _ in self.tallies)

    @property
    def attempts(self) -> int:
        return sum(attempts for *_, attempts in self.tallies)

    def as_pair(self) -> Pair:
        """Its weight is 0, since giving a gap to a class says nothing new of the teacher's taste."""
        pair = Pair(self.text, (self.span,), (), self.before, self.after, self.purpose, self.level)
        return replace(pair, weight=0.0, complete=False, results=((self.right, self.attempts),))


@dataclass(frozen=True)
class Overrule:
    """A teacher's own level for a gap, with its own copy of the text."""

    text: str
    span: Span
    level: Level
    purpose: Purpose
    form: Form
    before: str = ""
    after: str = ""
