"""Codes that people read and type: the links' secrets, and the practice page's hand-in codes."""

import re
import secrets
import unicodedata
import zlib
from dataclasses import dataclass

from qgen_core.exercise import VERSIONS, Exercise, Version

# Crockford's: none is mistaken for another, and those that might be are read as meant.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
# 50 bits for a link that is typed from the board, and 100 for a personal one.
CLASS_LINK_LENGTH, PERSONAL_LINK_LENGTH = 10, 20

# The sum is a polynomial modulo a prime, so it catches every single slip and every swap of neighbours.
_CHECK_LENGTH, _CHECK_BASE, _CHECK_PRIME = 4, 131, 1_048_573
_VERSIONS = (None, *VERSIONS)
_MARKS = (None, False, True)


@dataclass(frozen=True)
class HandIn:
    """`marks` says of each item that was tried, by its number, whether the first try was right."""

    name: str
    version: Version | None
    marks: dict[int, bool]


def new_link(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def as_meant(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper().translate(_LOOK_ALIKES)


def in_groups(code: str) -> str:
    return "-".join(re.findall(".{1,5}", code))


def fingerprint(exercise: Exercise) -> int:
    """The same for all versions of one set of questions."""
    return zlib.crc32("\n".join(item.answer for item in exercise.items).encode()) % _CHECK_PRIME


def write_hand_in(hand_in: HandIn, exercise: Exercise) -> str:
    """The practice page's script repeats this."""
    value = 0
    for item in reversed(exercise.items):
        value = value * len(_MARKS) + _MARKS.index(hand_in.marks.get(item.number))
    digits = _digits(value * len(_VERSIONS) + _VERSIONS.index(hand_in.version), _marks_length(exercise))
    return f"{hand_in.name}: {in_groups(digits + _check(hand_in.name, digits, exercise))}"


def recipe(exercise: Exercise) -> dict[str, object]:
    """What the practice page's script needs to write a code."""
    return {
        "alphabet": ALPHABET,
        "base": _CHECK_BASE,
        "prime": _CHECK_PRIME,
        "fingerprint": fingerprint(exercise),
        "length": _marks_length(exercise),
        "version": _VERSIONS.index(exercise.version),
    }


def read_hand_in(line: str, exercise: Exercise) -> HandIn | None:
    """A line that ends in a name and a code. None if either is mistyped, or is of other questions."""
    characters = r"[\W_]*".join(["[0-9A-Za-z]"] * (_marks_length(exercise) + _CHECK_LENGTH))
    found = re.fullmatch(rf"(.*?)[\s:,;=–-]+({characters})\W*", line.strip())
    if not found:
        return None
    code = as_meant(found[2])
    digits, check = code[:-_CHECK_LENGTH], code[-_CHECK_LENGTH:]
    # A chat or a list puts a time, a sender or a number before the name.
    starts = [word.start() for word in re.finditer(r"(?<![^\s:,;\"“])\w", found[1])]
    names = (found[1][start:].strip('"” ') for start in starts)
    name = next((name for name in names if _check(name, digits, exercise) == check), None)
    if name is None or not set(digits) <= set(ALPHABET):
        return None
    value = sum(ALPHABET.index(digit) * len(ALPHABET) ** place for place, digit in enumerate(digits))
    value, version = divmod(value, len(_VERSIONS))
    marks = {
        item.number: _MARKS[value // len(_MARKS) ** at % len(_MARKS)]
        for at, item in enumerate(exercise.items)
    }
    return HandIn(
        name, _VERSIONS[version], {number: mark for number, mark in marks.items() if mark is not None}
    )


def _marks_length(exercise: Exercise) -> int:
    largest = len(_MARKS) ** len(exercise.items) * len(_VERSIONS) - 1
    return -(-largest.bit_length() // 5)


def _digits(value: int, length: int) -> str:
    return "".join(ALPHABET[value >> 5 * place & 31] for place in range(length))


def _check(name: str, digits: str, exercise: Exercise) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name).lower() if unicodedata.category(c)[0] in "LN")
    total = fingerprint(exercise)
    for character in (*letters, *digits):
        total = (total * _CHECK_BASE + ord(character)) % _CHECK_PRIME
    return _digits(total, _CHECK_LENGTH)
