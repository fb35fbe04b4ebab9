"""A worksheet and its key as styled text, which the PDF and the Word file each lay out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from qgen_core.answers.accepted import listed_once
from qgen_core.exercise import Exercise, Line, Part, items_in
from qgen_core.exercise.frozen import AnyItem
from qgen_core.exercise.item import letter
from qgen_core.exercise.kinds.wrong_word import ARROW
from qgen_core.exports.attribution import credit, listening_link, web_link
from qgen_core.sources import timed_link
from qgen_core.wording import clock

_WRITING_LINES = 2
_LINES_IN_A_QUESTION = 2  # with more, it is running text


class Run(NamedTuple):
    """A `blank` has room for the sheet's longest answer, and a `box` for a letter or a number."""

    style: Literal["text", "bold", "blank", "box", "hint", "small"]
    text: str = ""
    link: str = ""


@dataclass(frozen=True)
class Choices:
    """`label` is the gap's number, where its paragraph has several."""

    label: str
    options: list[tuple[str, str]]


@dataclass(frozen=True)
class Block:
    """A paragraph, with `margin` to its left, and a lettered meaning `beside` it."""

    margin: list[Run]
    runs: list[Run]
    beside: tuple[str, str] | None = None
    choices: list[Choices] = field(default_factory=list)
    writing_lines: int = 0
    has_a_blank_beside: bool = False


@dataclass(frozen=True)
class Section:
    heading: str
    instructions: str
    rule: str
    bank: tuple[str, ...]
    blocks: list[Block]


@dataclass(frozen=True)
class Sheet:
    """`blank_length` is in letters."""

    title: str
    subtitle: str
    footer: str
    address: str
    marks: int
    blank_length: int
    sections: list[Section]


class KeyRow(NamedTuple):
    number: str
    answer: str
    also_right: str
    practises: str
    reason: str


@dataclass(frozen=True)
class Key:
    """`sections` has each part's heading and rows."""

    note: str
    footer: str
    sections: list[tuple[str, list[KeyRow]]]


def sheet(exercise: Exercise) -> Sheet:
    written = [item.answer for item in exercise.items if item.kind in ("gap", "wrong_word")]
    stretch = exercise.stretch
    return Sheet(
        title=exercise.title,
        subtitle=f"Watch from {clock(stretch[0])} to {clock(stretch[1])}" if stretch else "",
        # Only in small print, so that nobody is shown up by their sheet.
        footer=" · ".join(filter(None, [(exercise.version or "").capitalize(), credit(exercise.shown)])),
        address=web_link(timed_link(exercise.video, stretch[0]) if stretch else exercise.video.url),
        marks=len(exercise.items),
        blank_length=min(max(14, *(len(answer) * 3 // 2 for answer in written), 0), 24),
        sections=[_section(exercise, part) for part in exercise.parts],
    )


def key(versions: Sequence[Exercise]) -> Key:
    """One key for all the versions, whose items have the same numbers."""
    first = versions[0]
    rows = {
        same[0].number: _key_row(same, versions)
        for same in zip(*(version.items for version in versions), strict=True)
    }
    return Key(
        note=f"{first.video.title} · Level {first.level} · Capital letters do not matter.",
        footer=credit(first.video),
        sections=[
            (part.heading, _said_once([rows[item.number] for item in part.items])) for part in first.parts
        ],
    )


def _section(exercise: Exercise, part: Part) -> Section:
    blocks = [_block(exercise, part, passage) for passage in part.passages]
    return Section(part.heading, part.instructions, part.rule, part.bank, blocks)


def _block(exercise: Exercise, part: Part, passage: Sequence[Line]) -> Block:
    items = items_in(passage)
    item = items[0] if items else None
    if item is None or item.kind == "gap":
        return _passage(exercise, part, passage)
    number = [Run("bold", str(item.number))]
    match item.kind:
        case "match":
            word = [Run("box"), Run("text", f"{item.word} "), Run("hint", _bracketed(item.word_class))]
            place = part.items.index(item)
            beside = (letter(place), item.options[place]) if place < len(item.options) else ("", "")
            return Block(number, word, beside)
        case "order":
            # In small type, so that it is not taken for the sentence's place.
            return Block([Run("small", str(item.number))], [Run("box"), Run("text", item.after.lstrip())])
        case "wrong_word":
            sentence = [Run("text", item.before.removesuffix(ARROW)), Run("hint", item.bracketed_hint)]
            return Block(
                number, [*_time(exercise, part, passage[0], " "), *sentence], has_a_blank_beside=True
            )
        case "choice":
            return Block(number, [Run("text", item.before)], choices=[_choices(item, "")])
        case "open":
            return Block(number, [Run("text", item.before)], writing_lines=_WRITING_LINES)


def _passage(exercise: Exercise, part: Part, passage: Sequence[Line]) -> Block:
    runs = [Run("bold", passage[0].speaker + " ")] if passage[0].speaker else []
    for line in passage:
        if line is not passage[0]:
            runs += [Run("text", " "), *(_time(exercise, part, line, " ") if line.items else [])]
        for piece in line.pieces:
            if isinstance(piece, str):
                runs.append(Run("text", piece))
            else:
                runs += [Run("blank", f"({piece.number})"), Run("hint", piece.bracketed_hint)]
    items = items_in(passage)
    choices = [_choices(item, f"({item.number})" * (len(items) > 1)) for item in items if item.lettered]
    is_a_list = all(len(each) <= _LINES_IN_A_QUESTION and items_in(each) for each in part.passages)
    margin = _time(exercise, part, passage[0]) or [Run("small", "•")] * is_a_list
    return Block(margin, [run for run in runs if run.text], choices=choices)


def _time(exercise: Exercise, part: Part, line: Line, then: str = "") -> list[Run]:
    if not part.listen or not line.sentence or line.sentence.start is None:
        return []
    return [Run("small", clock(line.sentence.start) + then, listening_link(exercise, part, line.sentence))]


def _choices(item: AnyItem, label: str) -> Choices:
    return Choices(label, [(letter(index), option) for index, option in enumerate(item.options)])


def _bracketed(text: str) -> str:
    return f"({text})" if text else ""


def _said_once(rows: list[KeyRow]) -> list[KeyRow]:
    """A reason is not repeated on the next row."""
    reasons_above = ["", *(row.reason for row in rows)]
    return [
        row._replace(reason="") if row.reason == above else row
        for row, above in zip(rows, reasons_above, strict=False)
    ]


def _key_row(same: Sequence[AnyItem], versions: Sequence[Exercise]) -> KeyRow:
    item = same[0]
    letters = next((each.right_letters for each in same if each.lettered), "")
    answer = item.word if item.kind == "match" else item.answer
    others = []
    for other in listed_once(wording for each in same for wording in each.accepted)[1:]:
        # A word that a hint rules out is right only on the sheets that lack the hint.
        typed = [(each, version) for each, version in zip(same, versions, strict=True) if not each.lettered]
        right_in = [str(version.version) for each, version in typed if each.mark(other)]
        others.append(other + (f" ({', '.join(right_in)})" if 0 < len(right_in) < len(typed) else ""))
    return KeyRow(
        str(item.number),
        f"{letters}   {answer}" if letters else answer,
        "; ".join(others),
        "" if item.kind in ("match", "order") else item.practises,
        item.answer if item.kind == "match" else item.reason,
    )
