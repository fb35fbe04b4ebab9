"""Abbreviations with their stops, without them and in full; units after a number; times of day."""

import re
from collections.abc import Iterator

from qgen_core.english.spellings import TABLES, entries

_IN_FULL = entries(TABLES["abbreviations"]["in_full"])
_TITLES = TABLES["abbreviations"]["titles"].split()
_UNITS = entries(TABLES["abbreviations"]["units"])
_SHORT_UNITS = entries(TABLES["abbreviations"]["short_units"])
_ALSO_WORDS = ("min", "sec", "mm", "hr")

_NUMBER = (
    r"(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|hundred|thousand"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|[mb]illion))"
)
_ENDS_IN_A_NUMBER = re.compile(_NUMBER + r"[ -]?$", re.I)
_ENDS_IN_ONE = re.compile(r"(?<![\w.,-])(?<!ty )(?<!and )(1|one)[ -]?$", re.I)
# "A 5 km run" is "a 5 kilometre run"; "the 5 km" may be either.
_DESCRIBES_A_NOUN = re.compile(r"\b(an?|the) [\w.,-]+[ -]?$", re.I)
_BEFORE_A_TIME = re.compile(r"\b(at|by|until|till|from|to|before|after|around|about|is|it's|was)\s*$", re.I)
_AFTER_A_TIME = re.compile(r"\s*([,.;!?]|$|[ap]\.?m\b|(in|on|at|to|and|every|this|to\w+|when|I|we)\b)", re.I)


def other_abbreviations(text: str, before: str, after: str) -> Iterator[str]:
    """`text` with one abbreviation, unit or time in it written another way."""
    for pattern, rewrite in _REWRITES:
        for found in pattern.finditer(text):
            head, tail = text[: found.start()], text[found.end() :]
            for other in rewrite(found[0], f"{before} {head}".strip(), tail + after):
                yield head + other + tail


def _initials(found: str, before: str, after: str) -> list[str]:
    """Only capitals get stops: "us" is never "U.S."."""
    letters = found.replace(".", "")
    return [letters, ".".join(letters) + ".", ".".join(letters)]


def _shortened(found: str, before: str, after: str) -> list[str]:
    word = found.lower()
    if word in _TITLES and not re.match(r" [A-Z][a-z]", after):
        return []
    short, *full = next(entry for entry in _IN_FULL if word in entry or word in _stopped(entry[0]))
    if word in full and word not in _TITLES and short not in ("vs.", "etc."):
        return []
    forms = [*_stopped(short), *full]
    return [form.capitalize() for form in forms] if found[0].isupper() else forms


def _stopped(short: str) -> list[str]:
    return [short, short.removesuffix("."), short.replace(".", "")]


def _unit(found: str, before: str, after: str) -> list[str]:
    """Shortened only after a number that agrees with it: a "third degree burn" measures nothing."""
    word = found.lower().strip()
    # Joined to its number, "5m" is as often millions.
    is_joined = before[-1:].isdigit() and found == "m"
    follows_a_number = bool(_ENDS_IN_A_NUMBER.search(before))
    space = " " * found.startswith(" ")
    if is_joined or (not follows_a_number and (len(word) < 2 or word in _ALSO_WORDS)):
        return []
    forms = []
    for short, singular, plural in _UNITS + _SHORT_UNITS:
        if word == short:
            full = _agreeing(singular, plural, before) if follows_a_number else [plural, singular]
            forms += [space + form for form in full]
        elif follows_a_number and [short, singular, plural] in _UNITS and word in (singular, plural):
            forms += [space + short] if word == plural or _ENDS_IN_ONE.search(before) else []
    return forms


def _agreeing(singular: str, plural: str, before: str) -> list[str]:
    if _ENDS_IN_ONE.search(before):
        return [singular]
    article = _DESCRIBES_A_NOUN.search(before)
    return [plural] if not article else [singular, plural] if article[1].lower() == "the" else [singular]


def _spacing(found: str, before: str, after: str) -> list[str]:
    """Between a number and its unit."""
    return [found.replace(" ", "") if " " in found else f"{found[0]} {found[1:]}"] * (found[1:] != "m")


def _half_of_the_day(found: str, before: str, after: str) -> list[str]:
    is_a_time = "." in found or _ENDS_IN_A_NUMBER.search(before)
    return _stopped(f"{found[0]}.m.") if is_a_time else []


def _time(found: str, before: str, after: str) -> list[str]:
    if ":" in found:
        return [found.replace(":", ".")]
    return [found.replace(".", ":")] if _BEFORE_A_TIME.search(before) and _AFTER_A_TIME.match(after) else []


def _price(found: str, before: str, after: str) -> list[str]:
    """Not pounds, which may be a weight."""
    amount, _, currency = found.lower().rpartition(" ")
    return [("$" if currency.startswith("dollar") else "€") + amount]


def _any_of(forms: list[str]) -> str:
    return "|".join(map(re.escape, sorted(set(forms), key=len, reverse=True)))


_SHORT = _any_of([entry[0] for entry in _UNITS + _SHORT_UNITS] + ["am", "pm", "a.m.", "p.m.", "%"])
_MEASURES = _any_of([form for entry in _UNITS + _SHORT_UNITS for form in entry])
_ABBREVIATED = _any_of([form for short, *full in _IN_FULL for form in (*_stopped(short), *full)])
_REWRITES = [
    (re.compile(r"(?<![\w.])(?:[A-Z](?:\.[A-Z])+\.?|[A-Z]{2,4})(?![\w.])"), _initials),
    (re.compile(rf"(?<![\w.'])(?:{_ABBREVIATED})(?![\w.'])", re.I), _shortened),
    (re.compile(rf"(?:^|(?<=\w) )(?:{_MEASURES})(?![\w/'°])", re.I), _unit),
    (re.compile(rf"\d ?(?:{_SHORT})(?![\w/])", re.I), _spacing),
    (re.compile(r"(?<![a-z.])[ap]\.?m\b\.?", re.I), _half_of_the_day),
    (re.compile(r"\d[\d.,]*( [mb]illion)? (dollar|euro)s?\b", re.I), _price),
    (re.compile(r"(?<![\w.,:$£€])([01]?\d|2[0-3])[:.][0-5]\d(?![\d%]|[.:]\d)"), _time),
]
