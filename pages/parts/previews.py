"""What QGen made of a file or a text, shown before anything is saved."""

from contextlib import suppress
from html import escape

import streamlit as st

from pages.parts.text import plain
from qgen_core.captions.omissions import summary
from qgen_core.errors import QGenError
from qgen_core.records import Pair, Transcript, text_around
from qgen_core.sources import documents, limits
from qgen_core.sources.decoding import CODE_PAGES, decode
from qgen_core.wording import counted

_MOST_SHOWN = 200


def encoding_choice(data: bytes, name: str, key: str) -> str:
    """For a file in an old code page: its accented words, and the encoding that the teacher sees is right."""
    if documents.is_document(data) or len(data) > limits.MAX_SUBTITLE_BYTES:
        return ""
    guess, shown = _readings(data, name)
    if not shown:
        return ""
    chosen = st.selectbox(
        plain(f"“{name}” does not say which encoding it has. Choose the one whose words look right."),
        shown,
        index=list(shown).index(guess) if guess in shown else None,
        format_func=lambda page: f"{', '.join(shown[page])[:60]}  ·  {CODE_PAGES[page]}",
        key=f"encoding-{key}",
    )
    return chosen or ""


def sentences(transcript: Transcript) -> None:
    for note in transcript.notes:
        st.warning(plain(note), icon=":material/warning:")
    left_out = f" Left out {summary(transcript.left_out)}. You can put them back in Review."
    st.caption(
        plain(f"{counted(len(transcript.sentences), 'sentence')}.{left_out * bool(transcript.left_out)}")
    )
    _numbered([escape(sentence.text) for sentence in transcript.sentences])


def gaps(pairs: list[Pair]) -> None:
    _numbered([_with_gaps_marked(pair) for pair in pairs[: _MOST_SHOWN + 1]])


def _with_gaps_marked(pair: Pair) -> str:
    spans = sorted(pair.gaps)
    answers = [f"<mark>{escape(pair.text[start:end])}</mark>" for start, end in spans]
    return "".join(map("".join, zip(map(escape, text_around(pair.text, spans)), [*answers, ""], strict=True)))


def _numbered(items: list[str]) -> None:
    """The items are HTML. A long list scrolls, by keyboard too."""
    shown = "".join(f"<li>{item}</li>" for item in items[:_MOST_SHOWN])
    more = f"<p>Only the first {_MOST_SHOWN} are shown.</p>" * (len(items) > _MOST_SHOWN)
    st.html(
        f'<div class="preview" role="region" aria-label="As read" tabindex="0"><ol>{shown}</ol>{more}</div>'
    )


@st.cache_resource(max_entries=8, ttl=600, show_spinner=False)
def _readings(data: bytes, name: str) -> tuple[str, dict[str, list[str]]]:
    """The guess, and the accented words in each code page that fits, where there is any doubt."""
    guess, readings = "", {}
    with suppress(QGenError):
        decoded = decode(data, name)
        if not decoded.notes:
            return "", {}
        guess = decoded.guess
    for page in CODE_PAGES:
        with suppress(QGenError):
            readings[page] = decode(data, name, page).accented_words
    return guess, readings
