"""The editor of one part of a lesson. Every change is saved as it is made."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from pages.parts.session import review
from pages.parts.text import FORM_NAMES, plain, problems_shown
from qgen_core.exercise import Part
from qgen_core.records import OwnQuestion, Quiz, Sentence, Stage, WordToLearn
from qgen_core.services import Teacher
from qgen_core.services.edits import Action, stages
from qgen_core.wording import clock, counted

_WRONG_OPTIONS = 3


@dataclass(frozen=True)
class Request:
    """What a control asks for. It is carried out at the top of the next run, where a wait can be shown."""

    work: Callable[[], object]
    waiting: str = "Saving…"

    def send(self) -> None:
        st.session_state.setdefault("requests", []).append(self)


def carry_out_requests() -> None:
    waiting = st.session_state.get("requests", [])
    while waiting:
        with problems_shown(), st.spinner(waiting[0].waiting):
            waiting.pop(0).work()


class StageEditor:
    def __init__(self, teacher: Teacher, quiz: Quiz, stage: Stage, part: Part | None) -> None:
        """`part` is the stage as students get it, if there is anything in it."""
        self._teacher, self._quiz, self._stage, self._part = teacher, quiz, stage, part

    def draw(self) -> None:
        stage = self._stage
        with st.container(border=True, key=f"stage-{stage.id}"):
            self._header()
            usual = "" if stage.instructions or not self._part else self._part.instructions
            self._text(
                "Instructions",
                stage.instructions,
                lambda typed: self._edit(stages.SetStageText(stage.id, instructions=typed)),
                placeholder=usual or "The usual instructions",
            )
            contents = {"words": self._words, "story": self._story, "questions": self._questions}
            contents.get(stage.kind, self._gaps)()

    def _header(self) -> None:
        stage, lesson = self._stage, self._quiz.lesson
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.subheader(plain(stage.heading), anchor=False, width="stretch")
            with st.popover("Rename", type="tertiary", key=self._key("rename")):
                self._text(
                    "Heading", stage.heading, lambda typed: self._edit(stages.SetStageText(stage.id, typed))
                )
            if stage.kind != "questions":
                again = partial(self._teacher.lessons.suggest, self._quiz.id, stage.id)
                self._icon("Suggest this part again", "refresh", Request(again, "Planning the part…"))
            for label, icon, by, end in (
                ("Move up", "arrow_upward", -1, 0),
                ("Move down", "arrow_downward", 1, -1),
            ):
                self._icon(label, icon, self._edit(stages.MoveStage(stage.id, by)), stage == lesson[end])
            self._icon(
                "Remove this part", "delete", self._edit(stages.RemoveStage(stage.id)), len(lesson) == 1
            )

    def _words(self) -> None:
        lessons, quiz, stage = self._teacher.lessons, self._quiz, self._stage

        def change(word: WordToLearn, field: str, typed: str) -> Request:
            return Request(partial(lessons.set_word, quiz.id, stage.id, word.word, **{field: typed}))

        for word in stage.words:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                senses = st.popover(
                    plain(word.word), width=135, key=self._key("senses", word.word), on_change="rerun"
                )
                for field, width in (("meaning", "stretch"), ("translation", 105)):
                    label, save = f"{field.capitalize()} of {word.word}", partial(change, word, field)
                    self._text(label, getattr(word, field), save, placeholder=field.capitalize(), width=width)
                self._icon(f"Remove {word.word}", "close", self._edit(stages.RemoveWord(stage.id, word.word)))
            if senses.open:
                with senses:
                    self._senses(word)
        self._text(
            "Add a word",
            "",
            lambda typed: Request(partial(lessons.add_word, quiz.id, stage.id, typed)),
            placeholder="Add a word",
            changes_with=stage.words,
        )

    def _senses(self, word: WordToLearn) -> None:
        quiz, found = (
            self._quiz,
            self._teacher.words.look_up(self._quiz.transcript, word.word, word.word_class),
        )
        senses = [sense for sense in found if sense.gloss]
        st.caption("QGen’s meanings are model-written. Pick one:" if senses else "Not in QGen’s dictionary.")
        for place, sense in enumerate(senses):
            changes = {name: text for name, text in vars(sense).items() if name != "word"}
            pick = Request(
                partial(self._teacher.lessons.set_word, quiz.id, self._stage.id, word.word, **changes)
            )
            st.button(plain(sense.gloss), self._key(word.word, place), on_click=pick.send, type="tertiary")

    def _story(self) -> None:
        stage, sentences = self._stage, self._quiz.transcript.sentences
        for sentence in (sentence for sentence in sentences if sentence.id in stage.sentence_ids):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                st.markdown(plain(_timed(sentence)), width="stretch")
                remove = self._edit(stages.PickSentence(stage.id, sentence.id, is_picked=False))
                self._icon("Remove this sentence", "close", remove, key=sentence.id)
        others = {
            s.id: _timed(s)
            for s in sentences
            if self._quiz.settings.covers(s) and s.id not in stage.sentence_ids
        }
        key = self._key("sentence", stage.sentence_ids)
        st.selectbox(
            "Add a sentence",
            others,
            None,
            others.__getitem__,
            key,
            placeholder="Add a sentence",
            label_visibility="collapsed",
            on_change=lambda: self._edit(stages.PickSentence(stage.id, st.session_state[key], True)).send(),
        )

    def _gaps(self) -> None:
        stage, own = self._stage, self._quiz.gap_quizzes[self._stage.id]
        if own.settings.purpose == "listening":
            is_on = stage.kind == "wrong_words"
            switch = self._edit(stages.SetWrongWords(stage.id, not is_on))
            st.toggle("Correct the wrong word", is_on, self._key("wrong", is_on), on_change=switch.send)
        else:
            self._text(
                "Rule",
                stage.rule,
                lambda typed: self._edit(stages.SetStageText(stage.id, rule=typed)),
                placeholder=(self._part and self._part.rule) or "A rule or note of your own",
            )
        answers = " · ".join(gap.answer for gap in own.gaps)
        st.markdown(
            plain(f"{counted(len(own.gaps), 'gap')}, {FORM_NAMES[own.settings.form].lower()}: {answers}")
        )
        with st.container(horizontal=True):
            if st.button("Review these gaps", self._key("review"), icon=":material/edit_note:"):
                self._teacher.quizzes.edit(self._quiz.id, stages.OpenStage(stage.id))
                review(self._quiz.id)
            if own.settings.purpose != "listening":
                self._focus(own)

    def _focus(self, own: Quiz) -> None:
        lessons = self._teacher.lessons
        popover = st.popover("Change the focus", key=self._key("focus"), on_change="rerun")
        if not popover.open:
            return
        with popover:
            found = lessons.structures(replace(own, stages=()))
            for name in [*found, None]:
                label = f"{name.capitalize()}: {found[name]}" if name else "Vocabulary"
                refocus = Request(partial(lessons.set_focus, own.id, self._stage.id, name), "Choosing gaps…")
                st.button(plain(label), self._key("focus", name), on_click=refocus.send, type="tertiary")

    def _questions(self) -> None:
        for place, question in enumerate([*self._stage.questions, None]):
            label = plain(question.prompt) if question else "Add a question"
            with st.expander(label, expanded=not self._stage.questions):
                self._question_form(question, self._key("question", place, question))

    def _question_form(self, old: OwnQuestion | None, key: str) -> None:
        shown = old or OwnQuestion("")
        wrong = [*shown.wrong_options, *[""] * _WRONG_OPTIONS][:_WRONG_OPTIONS]

        def save() -> None:
            prompt, answer, *options = (st.session_state[f"{key}-{n}"] for n in range(2 + _WRONG_OPTIONS))
            self._edit(
                stages.SetQuestion(self._stage.id, old, OwnQuestion(prompt, answer, tuple(options)))
            ).send()

        with st.form(key, border=False):
            st.text_input("Question", shown.prompt, key=f"{key}-0")
            st.text_input("Answer, for the key", shown.answer, key=f"{key}-1")
            st.caption("For multiple choice, add wrong options. With none, the question is open.")
            for number, column in enumerate(st.columns(_WRONG_OPTIONS)):
                label = f"Wrong option {number + 1}"
                column.text_input(label, wrong[number], key=f"{key}-{number + 2}")
            with st.container(horizontal=True):
                st.form_submit_button("Save the question", on_click=save)
                if old:
                    remove = self._edit(stages.SetQuestion(self._stage.id, old, None))
                    st.form_submit_button("Remove", on_click=remove.send, type="tertiary")

    def _edit(self, action: Action) -> Request:
        return Request(partial(self._teacher.quizzes.edit, self._quiz.id, action))

    def _text(
        self,
        label: str,
        saved: str,
        save: Callable[[str], Request],
        placeholder: str = "",
        width: Any = "stretch",
        changes_with: object = None,
    ) -> None:
        """The key holds what is saved, so the box follows an undo, and keeps typing that is refused."""
        key = self._key(label, saved, changes_with)
        st.text_input(
            plain(label),
            saved,
            key=key,
            on_change=lambda: save(st.session_state[key]).send(),
            placeholder=placeholder,
            label_visibility="collapsed",
            width=width,
        )

    def _icon(self, label: str, icon: str, request: Request, disabled: bool = False, key: str = "") -> None:
        st.button(
            "",
            self._key(label, key),
            help=plain(label),
            icon=f":material/{icon}:",
            type="tertiary",
            disabled=disabled,
            on_click=request.send,
        )

    def _key(self, *names: object) -> str:
        return repr((self._quiz.id, self._stage.id, *names))


def _timed(sentence: Sentence) -> str:
    return sentence.text if sentence.start is None else f"{clock(sentence.start)} {sentence.text}"
