"""Times, counts and typed text, as they are shown to people."""

import re
import unicodedata

# Joiners spell Persian and Hindi words, and join emoji, as tags make flags. Elsewhere they only hide.
_LATIN_OR_SPACE = r"\s\x00-\u024f\u1e00-\u1eff\u2000-\u206f"
_MEANINGFUL = rf"(?<=[^{_LATIN_OR_SPACE}])[\u200c\u200d]|🏴[\U000e0020-\U000e007f]+"
_PERHAPS_INVISIBLE = re.compile(rf"({_MEANINGFUL})|[^\w\s!-~]")


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def visible(text: str) -> str:
    """The text without control characters and hidden ones."""

    def shown(found: re.Match[str]) -> str:
        return found[0] if found[1] or unicodedata.category(found[0]) not in ("Cc", "Cf", "Cs") else ""

    return _PERHAPS_INVISIBLE.sub(shown, text)


def one_line(typed: str) -> str:
    """Typed or pasted text without line breaks, doubled spaces or invisible characters."""
    return " ".join(visible(unicodedata.normalize("NFC", typed)).split())


def folded(text: str) -> str:
    """Only the letters and digits, without case or accents, for finding and comparing."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def has_words(text: str, query: str) -> bool:
    """Whether each of the query's words is in the text, in any order."""
    words = " ".join(map(folded, text.split()))
    return all(folded(word) in words if folded(word) else word in text for word in query.split())
