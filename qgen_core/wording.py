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
