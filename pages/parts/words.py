"""The words to teach first, each with a meaning that the teacher can switch, rewrite and translate."""

from dataclasses import replace

import streamlit as st

from pages.parts.text import plain
from qgen_core.records import KeyWord, Quiz, Transcript
from qgen_core.services import Teacher
from qgen_core.services.words import LONGEST_MEANING


@st.fragment
def to_teach(teacher: Teacher, quiz: Quiz) -> None:
    level = quiz.settings.level
    words = teacher.words.to_teach(quiz.transcript, level)
    st.header("Which words should I teach first?", anchor=False)
    if not words:
        st.write(f"None: a class at {level} should know this video's words.")
        return
    for word in words:
        name, meaning, button = st.columns([2, 7, 1.3], vertical_alignment="center")
        said = {1: "once", 2: "twice"}.get(word.count, f"{word.count} times")
        about = f"{word.to_learn.word_class}, {word.level}, said {said}"
        name.markdown(f"**{plain(word.to_learn.word)}**  \n:small[{about}]")
        gloss = plain(word.to_learn.gloss) or "*No meaning yet.*"
        meaning.markdown(f"{gloss}  \n:small[“{plain(word.example.text)}”]")
        key = f"meaning {word.to_learn.word}"
        if button.button("Change" if word.to_learn.gloss else "Write one", key=key, width="stretch"):
            _change(teacher, quiz.transcript, word)
    st.caption(
        "A language model wrote QGen's dictionary, so check the meanings. Your changes are remembered."
    )


@st.dialog("Change the meaning")
def _change(teacher: Teacher, transcript: Transcript, word: KeyWord) -> None:
    st.markdown(f"**{plain(word.to_learn.word)}**: “{plain(word.example.text)}”")
    sense, senses = word.sense, list(word.choices)
    if senses[1:]:
        sense = st.radio(
            "Here it means", senses, senses.index(sense), lambda sense: plain(word.choices[sense].gloss)
        )
    chosen = word.choices[sense]
    with st.form(f"wording of {chosen.word} {senses.index(sense)}", border=False):
        hint = sense and "Leave it empty for the dictionary's wording"
        meaning = st.text_input("Meaning", chosen.meaning, LONGEST_MEANING, placeholder=hint)
        translation = st.text_input("Translation", chosen.translation, LONGEST_MEANING)
        if st.form_submit_button("Save", type="primary"):
            teacher.words.remember(transcript, chosen)
            teacher.words.remember(transcript, replace(chosen, meaning=meaning, translation=translation))
            st.rerun()
