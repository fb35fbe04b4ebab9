"""Understands how video sites spell licences, and whether one allows a quiz."""

import re
from dataclasses import replace

from qgen_core.errors import QGenError
from qgen_core.records import Licence, Video

_CREATIVE_COMMONS = "https://creativecommons.org"
_UNKNOWN = re.compile(r"|none|null|n a|unknown|not (?:stated|specified|set)|no licen[cs]e")
_CLOSED = re.compile(r"standard|proprietary|^copyright|^youtube$")
_ATTRIBUTION = re.compile(r"\battribution\b|^by(?: nc| sa| nd| \d|$)|\b(?:cc|licenses|commons) ?by\b")
_CONDITIONS = {
    "NC": re.compile(r"\bnc\b|non ?commercial"),
    "ND": re.compile(r"\bnd\b|no ?deriv"),
    "SA": re.compile(r"\bsa\b|share ?alike"),
}
_OTHER_OPEN = re.compile(
    r"gnu free documentation|\bgfdl\b|free art licen|open government licen|(?:no|free of) known copyright"
)
_WHY_NOT = {
    "unknown": "The site does not say which licence “{title}” has, or names one that QGen does not know.",
    "closed": "“{title}” is under “{licence}”, which does not allow copying its words.",
    "no_derivatives": "“{title}” is under {licence}, which allows no derivatives, and a quiz is one.",
}


class LicenceNeeded(QGenError):
    """The teacher must state the licence, or their permission, before a quiz is made."""


def recognise(spelling: str | None) -> Licence:
    """The licence that a site names, by its words, its code or its address."""
    spelling = (spelling or "").strip()
    words = " ".join(re.findall(r"\d\.\d|[a-z0-9]+", spelling.lower()))
    if _UNKNOWN.fullmatch(words):
        return Licence()
    if "all rights reserved" in words:
        return Licence(spelling, "closed")
    conditions = [code for code, pattern in _CONDITIONS.items() if pattern.search(words)]
    version = "".join(re.findall(r"\b[1-4]\.[05]\b", words)[:1])
    if "ND" in conditions or _ATTRIBUTION.search(words):
        code = "-".join(["BY", *conditions])
        url = f"{_CREATIVE_COMMONS}/licenses/{code.lower()}/{version}/" if version else ""
        return Licence(
            f"CC {code} {version}".strip(), "no_derivatives" if "ND" in conditions else "open", url
        )
    if re.search(r"\bcc ?(?:0|zero)\b|commons zero|publicdomain zero|public domain dedication", words):
        return Licence("CC0 1.0", "open", f"{_CREATIVE_COMMONS}/publicdomain/zero/1.0/")
    if re.search(r"(?<!not )(?<!not in the )public ?domain|^pdm?\b", words):
        return Licence("Public domain", "open")
    if _OTHER_OPEN.search(words):
        return Licence(spelling, "open")
    return Licence(spelling, "closed" if _CLOSED.search(words) else "unknown")


def lacks_its_author(video: Video) -> bool:
    """Whether the licence demands a credit that cannot be given yet."""
    return recognise(video.licence.name).name.startswith("CC BY") and not video.author


def stated(text: str) -> Licence:
    """The teacher's own words, kept as typed, with the licence's address where they name a known one."""
    text = " ".join(text.split())
    return Licence(text, "stated", recognise(text).url) if text else Licence()


def with_statement(video: Video, statement: str) -> Video:
    return replace(video, licence=stated(statement)) if statement.strip() else video


def require_usable(video: Video, statement: str = "") -> Video:
    """A linked video, if its licence is open or the teacher has stated a licence or their permission."""
    video = with_statement(video, statement)
    if why_not := _WHY_NOT.get(video.licence.kind):
        raise LicenceNeeded(
            why_not.format(title=video.title, licence=video.licence.name)
            + " To go on, state the licence or your permission to use it."
        )
    return video
