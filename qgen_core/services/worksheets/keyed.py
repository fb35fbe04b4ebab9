"""Sheets with blanks, whose answers are in a key or at the end of each line."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from qgen_core.services.worksheets import marks
from qgen_core.sources.blanks import BLANK, FORM_FIELD

_KEY_HEADING = re.compile(
    r"^[\W_]*+(?:(?:teacher['’]?s?|suggested) )?(?:answer (?:key|sheet)|answers|key|solutions?)"
    r"(?:[\W_]*$| (?:to|for|[-–—(]) ?.{0,60}$|\W{0,3}:\W{0,3}?(?P<rest>\w.*))",
    re.I,
)
# With its own number before or after it, and perhaps its first letter.
_BLANK = re.compile(
    rf"(?:(?:\((?P<number>\d{{1,3}})\)|(?<!\S)(?P<bare>\d{{1,3}})[.)]?(?=[_.…]{{3}})) ?)?"
    rf"(?:\b[A-Za-z](?=_))?(?:{BLANK})"
    rf"(?:\(?(?P<inner>\d{{1,3}})\)?(?:{BLANK})| ?\((?P<after>\d{{1,3}})\))?"
)
_FORM_FIELD = re.compile(FORM_FIELD)
_ITEM = re.compile(r"\s*\(?(\d{1,3}|[a-z](?=[.)]))[.)\s]\s*(?=\S)")
_ENTRY = re.compile(
    r"(?:^|(?<=[\s,;]))\(?(\d{1,3}|^[a-z](?=[.)]))(?:[.):]\s*(?![\d])|[.)]\s+| ?[-–=] |\s+)(?=\S)"
)
_ANSWER_AFTER = re.compile(
    r"(?: *(?:→|->|=>?|\|) *|(?<=[.?!])(?: [-–—] | *[,;] *| {2,}))"
    r"(?:answer: *)?\(?([^\t_()]{1,60}?)\)?\s*$"
    r"| [(\[]?(?:answer|key): *([^_()\[\]]{1,60})[)\]]?\s*$",
    re.I,
)
_ANSWER_BELOW = re.compile(r"\s*(?:correct )?answer: *(.{1,60})", re.I)
_OPTION = re.compile(r"(?:^|(?<=\s))\(?([A-Ea-e])(?:[.)] ?| {2})\s*(.+?)(?=\s+\(?[A-Ea-e](?:[.)]| {2})|\s*$)")
_MARK = re.compile(r"\d{1,2}|[A-Z]|(?i:true|false)")
_LETTERED = re.compile(r"\(?([A-Ea-e])(?:[.)]? {2,}|[.)] |[.)]?$)(.*)")


def filled(lines: list[str]) -> list[str]:
    """The lines above the key, with each answer marked in its blank. None at all, if there are no blanks."""
    lines = [_FORM_FIELD.sub("", marks.without_emphasis(line)) for line in lines]
    lines = [line if re.search(r"[^\W_]", line) else "" for line in lines]
    first = next((place for place, line in enumerate(lines) if _BLANK.search(line)), None)
    if first is None:
        return []
    headings = (place for place in range(first, len(lines)) if _KEY_HEADING.match(lines[place]))
    end = next(headings, len(lines))
    sheet = [line.replace("**", "") for line in lines[:end]]
    key = _Key([_KEY_HEADING.sub(r"\g<rest>", line).replace("*", "") for line in lines[end:]])
    is_numbered = any(_own_number(blank) for line in sheet for blank in _BLANK.finditer(line))
    item = ""
    for place, line in enumerate(sheet):
        if (opening := _ITEM.match(line)) and (opening[1].isdecimal() or _BLANK.search(line)):
            item = opening[1]
        if blanks := list(_BLANK.finditer(line)):
            if end == len(lines):
                line, answers = _answers_beside(sheet, place, len(blanks))
            else:
                answers = key.take(
                    [_own_number(blank) for blank in blanks] if is_numbered else [item] * len(blanks)
                )
            if _is_a_box(line, answers):
                sheet[place] = ""
                continue
            sheet[place] = _with_answers(
                line, [_spelled_out(answer, sheet[place : place + 6]) for answer in answers]
            )
    # Starred text may have a blank or two as well.
    has_answers = any(marks.OPEN in line for line in sheet)
    return sheet if has_answers or not any("*" in line for line in sheet) else []


def _is_a_box(line: str, answers: list[str]) -> bool:
    """Whether the blank is for matching, ordering or true and false, and takes no word of a sentence."""
    before, *_, after = _BLANK.split(line)
    stands_apart = not re.search(r"[^\W\d]{2}", before) or (
        before.rstrip()[-1:] in ".?" and not after.strip()
    )
    is_a_mark = bool(_MARK.fullmatch(answers[0])) and not after.lstrip()[:1].islower()
    return len(answers) == 1 and stands_apart and (is_a_mark or after.startswith(("  ", "\t")))


def _own_number(blank: re.Match[str]) -> str:
    return next(filter(None, blank.groups()), "")


class _Key:
    """Numbers start again in each exercise, so each number's answers are taken in turn."""

    def __init__(self, lines: list[str]) -> None:
        self._answers: dict[str, deque[str]] = defaultdict(deque)
        for line in lines:
            for number, answer in _entries(line):
                self._answers[number].append(answer)
        self._in_order = deque(answer for line in lines for _, answer in _entries(line)) or deque(
            answer for line in lines for answer in map(str.strip, re.split(r"[,;\t]", line)) if answer
        )

    def take(self, numbers: list[str]) -> list[str]:
        """An answer for each blank of a line, or "". Blanks with one number share an entry: "has, lived"."""
        if not self._answers or not any(numbers):
            return [self._in_order.popleft() if self._in_order else "" for _ in numbers]
        answers: list[str] = []
        for number in dict.fromkeys(numbers):
            entry = self._answers[number].popleft() if self._answers.get(number) else ""
            answers += _shared_out(entry, numbers.count(number))
        return answers


def _entries(line: str) -> Iterator[tuple[str, str]]:
    """ "1. went  2. ridden". A number that does not follow on is part of an answer."""
    starts: list[re.Match[str]] = []
    line = re.sub(r"^\W*(?:exercise|task|part|ex\.?) ?\w{1,2}\b\W*", "", line.strip(), flags=re.I)
    for found in _ENTRY.finditer(line):
        if not starts:
            is_next = not found.start()
        else:
            follows = starts[-1][1].isdecimal() and int(found[1]) == int(starts[-1][1]) + 1
            is_next = found.start() > starts[-1].end() and (follows or found[0].rstrip().endswith((".", ")")))
        starts += [found] * is_next
    for found, following in zip(starts, [*starts[1:], None], strict=False):
        answer = line[found.end() : following.start() if following else None]
        # Further columns, and brackets, hold other answers and reasons.
        yield found[1], re.split(r"\t| \(| [–—] ", answer)[0].strip(" ,;.")


def _shared_out(entry: str, count: int) -> list[str]:
    if count == 1:
        return [entry]
    ways = (re.split(r" *(?:[,;/]|\.{2,}|…| - ) *", entry), entry.split())
    return next((answers for answers in ways if len(answers) == count), [""] * count)


def _answers_beside(sheet: list[str], place: int, count: int) -> tuple[str, list[str]]:
    """The line without its answers, and those. One on a line below is taken from there."""
    line = sheet[place]
    item = _ITEM.match(line)
    cells = [cell.strip('" ') for cell in line[item.end() if item else 0 :].split("\t") if cell.strip()]
    asked = [cell for cell in cells if _BLANK.search(cell)]
    if len(asked) == 1 and len(cells) > 1:  # a row of a table, or a flash card
        answer = cells[-2] if cells[-1] == asked[0] else cells[cells.index(asked[0]) + 1]
        return asked[0], _shared_out(answer, count)
    tail = max(blank.end() for blank in _BLANK.finditer(line))
    if beside := _ANSWER_AFTER.search(line, max(tail, len(line) - 200)):
        return line[: beside.start()].strip('"'), _shared_out((beside[1] or beside[2]).strip('" '), count)
    for below in range(place + 1, min(place + 7, len(sheet))):
        if _BLANK.search(sheet[below]):
            break
        if given := _ANSWER_BELOW.fullmatch(sheet[below]):
            sheet[below] = ""
            return line, _shared_out(given[1].strip(" ."), count)
    return line, [""] * count


def _spelled_out(answer: str, lines: list[str]) -> str:
    """A key to multiple choice gives a letter, with or without its word. "a" alone may be the article."""
    if not (lettered := _LETTERED.fullmatch(answer)):
        return answer
    options = (found for line in lines for found in _OPTION.findall(_BLANK.split(line[:500])[-1]))
    chosen = (words for letter, words in options if letter.lower() == lettered[1].lower())
    return lettered[2].strip() or next(chosen, answer if answer.lower() == "a" else "")


def _with_answers(line: str, answers: list[str]) -> str:
    remaining = iter(answers)

    def answered(blank: re.Match[str]) -> str:
        if not (answer := next(remaining, "")):
            return "_____"
        # Some keys write the whole sentence out.
        lead, trail = _ITEM.sub("", line[: blank.start()], count=1).lstrip(), line[blank.end() :].rstrip(" .")
        if len(answers) == 1 and (lead or trail) and answer.startswith(lead) and answer.endswith(trail):
            answer = answer[len(lead) : len(answer) - len(trail)] or answer
        before, after = line[blank.start() - 1 : blank.start()], line[blank.end() : blank.end() + 1]
        stop = "." * (not after and blank[0].endswith("."))
        return " " * before.isalnum() + marks.gap(answer) + " " * after.isalnum() + stop

    # Options that follow a question on its own line.
    return re.sub(r"(?<=[.?!])\s+\(?[Aa][.)] .*\s\(?[Bb][.)] .*", "", _BLANK.sub(answered, line))
