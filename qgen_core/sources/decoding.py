"""Bytes become text. Which old code page a file has can only be guessed, so a guess is shown."""

import math
import re
import unicodedata
from typing import NamedTuple

import charset_normalizer

from qgen_core.errors import QGenError

CODE_PAGES = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Chinese (simplified)",
    "big5": "Chinese (traditional)",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac_roman": "Western European (old Mac)",
}
_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
# Curly quotes, dashes and prices are the same in nearly all of them.
_TELLING_CHARACTER = re.compile(r"(?![£€]\d)[^\x00-\x7f\xa0‘’“”–—…•]")
_MOST_CHAOS, _UNLIKELY = 0.2, 3
_ENOUGH_TO_TELL = 16  # bytes beyond ASCII
_WORDS_SHOWN = 8


class Decoded(NamedTuple):
    """`guess` is the code page, where the file did not tell it."""

    text: str
    guess: str = ""

    @property
    def accented_words(self) -> list[str]:
        words = (
            word.strip('.,;:!?"()')[:30] for word in self.text.split() if _TELLING_CHARACTER.search(word)
        )
        return list(dict.fromkeys(words))[:_WORDS_SHOWN]

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.guess or not (words := self.accented_words):
            return ()
        return (
            f"The file's encoding was guessed as {CODE_PAGES[self.guess]}. If these words look wrong, "
            f"bring it again and choose another (--encoding on the command line): {', '.join(words)}",
        )


def decode(data: bytes, name: str, encoding: str = "") -> Decoded:
    """A text file's characters, exactly as they are."""
    if encoding:
        return Decoded(_decode_as(data, name, encoding))
    matches = charset_normalizer.from_bytes(data, cp_isolation=[*_UNICODE, *CODE_PAGES], threshold=math.inf)
    best = min(matches, key=_doubt, default=None)
    if best is None or _doubt(best) == _UNLIKELY or _is_binary(text := str(best)):
        raise QGenError(
            f"“{name}” is not a text file, or has an unusual encoding. Check that it is the right file, "
            "and choose its encoding (--encoding on the command line) or paste its text."
        )
    possible = best.could_be_from_charset
    is_certain = not {*_UNICODE}.isdisjoint(possible)
    return Decoded(text, "" if is_certain else next((page for page in CODE_PAGES if page in possible), ""))


def _doubt(match: charset_normalizer.CharsetMatch) -> int:
    """The detector itself takes short Western files for Central European, and odd UTF-8 for Japanese."""
    possible = () if "\0" in str(match)[:20] else match.could_be_from_charset  # UTF-16, read byte by byte
    if "utf_8" in possible or match.bom:
        return 0
    is_messy = match.chaos >= _MOST_CHAOS
    if "cp1252" in possible and not (is_messy and sum(byte > 127 for byte in match.raw) >= _ENOUGH_TO_TELL):
        return 1
    return _UNLIKELY if is_messy else 2


def _decode_as(data: bytes, name: str, encoding: str) -> str:
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise QGenError(
            f"“{encoding}” is not an encoding. Try utf-8, or one of {', '.join(CODE_PAGES)}."
        ) from error
    except UnicodeError as error:
        raise QGenError(
            f"“{name}” does not have the encoding {CODE_PAGES.get(encoding, encoding)}. Choose another."
        ) from error
    if _is_binary(text):
        raise QGenError(f"“{name}” is not a text file, or does not have that encoding. Choose another.")
    return text


def _is_binary(text: str) -> bool:
    head = text.rstrip("\0\x1a")[:4096]
    return (
        sum(unicodedata.category(c) in ("Cc", "Cn", "Co") and not c.isspace() for c in head) > len(head) / 20
    )
