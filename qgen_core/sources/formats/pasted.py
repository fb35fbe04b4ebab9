"""Transcripts copied from a page or a meeting: YouTube's panel, TED, Teams, Zoom, Otter, lyrics sites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from qgen_core.english import caption_words as known
from qgen_core.records import Cue
from qgen_core.sources.formats import furniture, markup
from qgen_core.sources.formats.common import CLOCK, in_order, seconds, tidy
from qgen_core.sources.formats.markup import without_markup

_TIME = r"\d{1,3}:[0-5]\d(?::[0-5]\d)?(?:[.,]\d{1,3}|[:;]\d\d)?"
_STAMP = rf"[\[(]?(?P<start>{_TIME})(?: ?(?:-->|[-–]) ?(?P<end>{CLOCK}))?[\])]?"
# YouTube's panel also spells each time out, for screen readers.
_SPELLED_TIME = r"(?:\d+ hours?(?:, (?=\d+ [ms]))?)?(?:\d+ minutes?(?:, (?=\d+ s))?)?(?:\d+ seconds?)?"
_NAME = r"\[?(?P<name>[^\W\d_][\w.'’-]*,?(?: [A-Z\d(][\w.'’()/-]*,?){0,4}?)\]?"
# A transcript keeps to one of these. That way a line which opens with "4:30" is not taken for a time.
_LAYOUTS = (
    re.compile(rf"{_STAMP}$"),
    re.compile(rf"{_NAME}(?::(?= [\[(]))? (?:[-–|] )?{_STAMP}:?$"),
    re.compile(rf"{_NAME}:? (?=[\[(]){_STAMP}:? (?P<text>.*)"),
    re.compile(rf"{_STAMP}{_SPELLED_TIME}(?: ?[-–:|] )?(?P<text>.*)"),
)
_TIME_OF_DAY = re.compile(r"(?:0?[5-9]|[12]\d|[1-4]):\d\d(?![\d:.,])")
_INLINE_STAMP = re.compile(rf"(?<!\bat) (?={_TIME} )")
_INLINE_BRACKETED_STAMP = re.compile(rf" (?=[\[(]{_TIME}[\])] )")
_PLAY_BUTTON = re.compile(r"Play video starting at [\d:]+ and follow transcript")  # Coursera's
_SECONDS_STAMP = re.compile(r"^\[ ?(\d{1,5}\.\d+)s? ?-{1,2}> ?(\d{1,5}\.\d+)s?\]", re.M)  # faster-whisper's
_PAGE_FURNITURE = re.compile(
    r"(?:search |show |video )?transcript|search in video|follow along using the transcript\.?"
    r"|toggle timestamps|chapters|chapter \d+: .*|english \(.*\)"
    r"|transcribed by http\S+|.* (?:started|stopped) transcription",
    re.I,
)


@dataclass
class _Passage:
    start: float
    end: float | None
    speaker: str
    lines: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)


def recognises(text: str) -> bool:
    return _layout(_lines(text)) is not None


def read(text: str) -> list[Cue]:
    lines = _lines(text)
    layout = _layout(lines)
    preface = _Passage(0, None, "")
    passages: list[_Passage] = []
    for line in lines:
        if layout and (stamp := layout.match(line)):
            fields = stamp.groupdict("")
            end = seconds(fields["end"]) if fields["end"] else None
            passages.append(_Passage(seconds(fields["start"]), end, fields.get("name", "")))
            passages[-1].lines += filter(None, [fields.get("text")])
            continue
        passage = passages[-1] if passages else preface
        if _PAGE_FURNITURE.fullmatch(line) or furniture.ADDRESS.fullmatch(line):
            passage.headings.append(line)
        elif passage.lines or not _spells_time(line, passage.start):
            passage.lines.append(line)
    _drop_headings(preface, passages)
    voices = markup.Voices()
    return in_order(cue for passage in [preface, *passages] for cue in _cues(passage, voices))


def _cues(passage: _Passage, voices: markup.Voices) -> Iterator[Cue]:
    times = passage.start, passage.end
    if passage.lines:
        yield Cue(passage.speaker, *times, unspoken="speaker")
        yield Cue(tidy(voices.mark(passage.speaker) + without_markup("\n".join(passage.lines))), *times)
    yield from (Cue(heading, *times, unspoken="heading") for heading in passage.headings)


def _lines(text: str) -> list[str]:
    """Some tools run a transcript together, with its times inside the lines."""
    text = _SECONDS_STAMP.sub(_as_clock_times, _PLAY_BUTTON.sub("\n", text))
    inline = _INLINE_STAMP if re.match(rf"{_TIME} [^\n]*\Z", text) else _INLINE_BRACKETED_STAMP
    if re.search(rf"^[\[(]?{_TIME}", text, re.M):
        text = inline.sub("\n", text)
    return tidy(text).split("\n")


def _as_clock_times(stamp: re.Match[str]) -> str:
    start, end = (
        f"{minutes:.0f}:{rest:06.3f}" for minutes, rest in (divmod(float(t), 60) for t in stamp.groups())
    )
    return f"[{start} --> {end}]"


def _layout(lines: list[str]) -> re.Pattern[str] | None:
    """The layout that finds the most times, of those whose times start near the top and rise."""
    best, most = None, 0.0
    for layout in _LAYOUTS:
        stamps = [
            (n, seconds(stamp["start"])) for n, line in enumerate(lines) if (stamp := layout.match(line))
        ]
        rising = sum(earlier <= later for (_, earlier), (_, later) in pairwise(stamps))
        if "text" in layout.groupindex:
            is_habit = len(stamps) > 1 and (len(stamps) > len(lines) / 3 or stamps[0][0] == 0)
        else:
            is_habit = len(stamps) > 1 or (len(stamps) == 1 and stamps[0][0] == 0 and len(lines) > 1)
        # The looser layouts come later, and must do clearly better.
        if is_habit and rising >= 0.8 * (len(stamps) - 1) and len(stamps) > 1.5 * most:
            best, most = layout, len(stamps)
    return None if best is _LAYOUTS[-1] and _are_times_of_day(lines) else best


def _are_times_of_day(lines: list[str]) -> bool:
    """Whether the times that open lines are spoken, as in a timetable or a sentence wrapped after "at"."""
    stamps = [(n, stamp) for n, line in enumerate(lines) if (stamp := _LAYOUTS[-1].match(line))]
    if not all(_TIME_OF_DAY.match(stamp[0]) for _, stamp in stamps):
        return False
    first = stamps[0][0]
    follows_words = first > 0 and lines[first - 1].split()[-1] in known.UNFINISHED | {
        "until",
        "till",
        "about",
    }
    moments = [seconds(stamp["start"]) for _, stamp in stamps]
    are_round = all(moment % 5 == 0 for moment in moments) and moments[-1] - moments[0] >= 15 * (
        len(moments) - 1
    )
    return follows_words or are_round or any(re.match(r" ?[ap]\.?m\b", stamp["text"]) for _, stamp in stamps)


def _spells_time(line: str, moment: float) -> bool:
    if not re.fullmatch(_SPELLED_TIME, line):
        return False
    units = {"h": 3600, "m": 60, "s": 1}
    return sum(float(count) * units[unit] for count, unit in re.findall(r"(\d+) ([hms])", line)) == moment


def _drop_headings(preface: _Passage, passages: list[_Passage]) -> None:
    """A panel gives each time one line. If it has chapters, the first is named before the first time."""
    has_chapters = any(map(_is_heading, preface.lines)) and passages[0].start == 0
    preface.headings += filter(_is_heading, preface.lines)
    preface.lines = [line for line in preface.lines if not _is_heading(line)]
    if has_chapters and sum(len(passage.lines) == 1 for passage in passages) >= 0.7 * len(passages):
        for passage in passages[:-1]:
            if len(passage.lines) == 2 and _is_heading(passage.lines[1]):
                passage.headings.append(passage.lines.pop())


def _is_heading(line: str) -> bool:
    return not line[0].islower() and line[-1] not in ".,!…" and len(line.split()) <= 10
