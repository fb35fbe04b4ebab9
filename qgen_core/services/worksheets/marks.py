"""The ways to mark a gap whose answer stays in the text: She *gave up*, {{c1::gave up}}, or bold type."""

import re

from qgen_core.errors import QGenError
from qgen_core.sources.formats.markup import without_markup

# What every way is rewritten to, and what documents put round bold type. Repaired text has neither.
OPEN, CLOSE = "\ue000", "\ue001"
EMPHASIS = ("\ue002", "\ue003")

# Anki's, Moodle's two, and the brackets of other quiz makers, in which the first answer is the right one.
_CLOZE = re.compile(
    r"\{\{c\d+::([^{}]{1,200}?)(?:::[^{}]*)?\}\}"
    r"|\{(?:\d*:[A-Z_]+:)?(?:[^{}=]{0,200}~|~[^{}=]{0,200})?(?:=|%100%)([^{}~#=]{1,200})[^{}]{0,400}\}"
    r"|\[\[([^\[\]|]{1,200})[^\[\]]{0,200}\]\]"
)
_BRACKETED = re.compile(
    r"\[([A-Za-z][^\[\]]{0,40})\](?!\()|\{([A-Za-z][^{}]{0,40})\}"
    r"|(?<=\w )_{1,2}([A-Za-z][^_]{0,40})_{1,2}(?!\w)"
)
_STARRED = re.compile(r"(\*{1,3}+)([^*]+)\*{1,3}")
_EMPHASISED = re.compile("(){}([^{}]+){}".format(EMPHASIS[0], "".join(EMPHASIS), EMPHASIS[1]))
_EMPHASIS_TAG = re.compile(r"<(/?)(?:b|strong|u|mark)>", re.I)
_UNSHOWN_HTML = re.compile(r"<!doctype[^<>]*>|<(title|style|script)\b[^<>]*>[^<]*</\1>", re.I)
_LAYOUT_TAG = re.compile(
    r"</?(?:html|head|meta|link|body|main|section|article|table|t(?:body|head|[rdh])|img)\b[^<>]*>", re.I
)
_STAR_BULLET = re.compile(r"^\s*\*(?= [^*]*(?:\*+[^*]+\*+[^*]*)*$)")
_LABEL = re.compile(
    r"(?:exercise|task|part|unit|section|activity|lesson|worksheet|example)s?\b(?: [\dA-Z]\b.*| ?\d.*)"
    r"|\(?\w[.)]|\d+",
    re.I,
)
_INSTRUCTION = re.compile(
    r"\W*(?:\w{1,2}[.)] )?(?:fill in|complete the|choose the|put the verbs|use the|write the|underline)\b",
    re.I,
)
# H5P writes further answers and a tip inside the stars: *colour/color:a tip*.
_EXTRAS = re.compile(r"[/:](?!\d).*")


def gap(answer: str) -> str:
    """An answer as a marked gap, with the spaces round it kept outside."""
    first = (_EXTRAS.sub("", answer).strip() or answer.strip()).join((OPEN, CLOSE))
    return " " * answer[:1].isspace() + first + " " * answer[-1:].isspace()


def lines_of(text: str) -> list[str]:
    """The lines without HTML, whose bold and underlined words are marked as a document's are."""
    text = _UNSHOWN_HTML.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _LAYOUT_TAG.sub("", _EMPHASIS_TAG.sub(lambda tag: EMPHASIS[bool(tag[1])], text))
    return [part for line in text.split("\n") for part in without_markup(line).rstrip().split("\n")]


def without_emphasis(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, EMPHASIS)))


def marked(lines: list[str], name: str) -> list[str]:
    """The lines with their gaps marked. A sheet keeps to one way, and the plainest that it has counts."""
    plain = [without_emphasis(line) for line in lines]
    if any(map(_CLOZE.search, plain)):
        return [_CLOZE.sub(_first_answer, line) for line in plain]
    plain = [_STAR_BULLET.sub("•", line) if re.search(r"\w", line) else "" for line in plain]
    if any(_gaps(_STARRED, line) or _has_a_lone_star(line) for line in plain):
        return _starred(plain, name)
    if any(_gaps(_EMPHASISED, line) for line in lines):
        return [without_emphasis(_rewritten(_EMPHASISED, line, _gaps(_EMPHASISED, line))) for line in lines]
    return [_BRACKETED.sub(_first_answer, line) for line in plain]


def _first_answer(found: re.Match[str]) -> str:
    return gap(next(filter(None, found.groups())))


def _has_a_lone_star(line: str) -> bool:
    return "*" in _STARRED.sub("", line)


def _starred(lines: list[str], name: str) -> list[str]:
    for number, line in enumerate(lines, 1):
        if _has_a_lone_star(line):
            raise QGenError(
                f"{name}, line {number}: a star has no partner in “{line[:80]}”. "
                "Put one on each side of a gap, like *this*."
            )
    gaps = [_gaps(_STARRED, line) for line in lines]
    # Where gaps have one star, a line with only double ones is Markdown's bold.
    if any(found[1] == "*" for own in gaps for found in own):
        gaps = [own if any(found[1] == "*" for found in own) else [] for own in gaps]
    return [_rewritten(_STARRED, line, own) for line, own in zip(lines, gaps, strict=True)]


def _gaps(pattern: re.Pattern[str], line: str) -> list[re.Match[str]]:
    """What is marked, but for headings, labels, numbers and the words that an instruction stresses."""
    if line.lstrip().startswith("#") or not re.search(r"[^\W\d]{2}|\w \w", pattern.sub("", line)):
        return []
    if (_INSTRUCTION.match(line) and pattern is _EMPHASISED) or ("**" in line and _INSTRUCTION.match(line)):
        return []

    def is_label(found: re.Match[str]) -> bool:
        words = found[2].strip()
        if line[max(found.start() - 40, 0) : found.start()].strip(" \t•-"):
            return bool(re.fullmatch(r"\(\d+\)|\W*", words))
        return words.endswith(":") or line.startswith(":", found.end()) or bool(_LABEL.fullmatch(words))

    return [found for found in pattern.finditer(line) if not is_label(found)]


def _rewritten(pattern: re.Pattern[str], line: str, gaps: list[re.Match[str]]) -> str:
    starts = {found.start() for found in gaps}
    return pattern.sub(lambda found: gap(found[2]) if found.start() in starts else found[2], line)
