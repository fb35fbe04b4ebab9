"""Times, counts and typed text, as they are shown to people."""

import unicodedata


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_line(typed: str) -> str:
    """Typed or pasted text without line breaks, doubled spaces or invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    return " ".join("".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).split())


def folded(text: str) -> str:
    """Only the letters and digits, without case or accents, for finding and comparing."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def has_words(text: str, query: str) -> bool:
    """Whether each of the query's words is in the text, in any order."""
    words = " ".join(map(folded, text.split()))
    return all(folded(word) in words if folded(word) else word in text for word in query.split())
