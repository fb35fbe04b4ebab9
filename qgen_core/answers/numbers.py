"""Numbers, ordinals and years, as digits and as words."""

import re

from num2words import num2words
from text_to_num import alpha2digit

_NUMBER = re.compile(
    r"(0|[1-9]\d{0,11}|[1-9]\d{0,2}(?:,\d{3}){1,3})(?:(st|nd|rd|th)|(\.\d{1,6})|(s))?", re.ASCII
)
_TIME = re.compile(r"([1-9]|1[0-2]):([0-5]\d)", re.ASCII)
_BY_THE_CLOCK = re.compile(r"(half past|(?:a )?quarter past|(?:a )?quarter to) (\w+)")
_MINUTES = {"half past": 30, "quarter past": 15, "quarter to": -15}
_FRACTIONS = {
    "1/2": "a half",
    "1/3": "a third",
    "2/3": "two thirds",
    "1/4": "a quarter",
    "3/4": "three quarters",
}
_YEARS = range(1100, 2100)
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_ROUND = "(?=(hundred|thousand|million|billion)($| and| thousand))"

# After these, the word is not a number: "this one", "wait a second", "at first".
_NOT_COUNTING_AFTER = {
    "one": {"another", "any", "each", "every", "no", "that", "the", "this", "which"},
    "second": {"a", "every", "one", "1", "per", "split"},
    "first": {"at"},
}


def other_numerals(text: str, previous_word: str = "") -> list[str]:
    """The other ways to write `text`, if the whole of it is one number."""
    text = text.lower()
    if previous_word in _NOT_COUNTING_AFTER.get(text, ()):
        return []
    if share := re.fullmatch(r"([\d.,]+)(%| percent)", text):
        return [share[1] + "%", share[1] + " percent"]
    if price := re.fullmatch(r"([$£€])([\d,]+)", text):
        return [f"{price[2]} {_CURRENCIES[price[1]]}{'s' * (price[2] != '1')}"]
    if price := re.fullmatch(r"([$£€])([\d.,]+ [mb]illion)", text):
        return [f"{price[2]} {_CURRENCIES[price[1]]}s"]
    if text in _FRACTIONS:
        return [_FRACTIONS[text], re.sub("^a ", "one ", _FRACTIONS[text])]
    if time := _BY_THE_CLOCK.fullmatch(text):
        return _on_the_clock(_MINUTES[time[1].removeprefix("a ")], alpha2digit(time[2], "en", threshold=0))
    return _from_digits(text) or _from_words(text)


def _on_the_clock(minutes: int, hour: str) -> list[str]:
    if not re.fullmatch("[1-9]|1[0-2]", hour):
        return []
    hours, minute = divmod(int(hour) * 60 + minutes, 60)
    return [f"{hours or 12}:{minute:02}"]


def _time_in_words(hour: int, minute: int) -> list[str]:
    if not minute:
        return [num2words(hour), f"{num2words(hour)} o'clock"]
    by_the_clock = [
        f"{words} {num2words(hour % 12 + 1 if minutes < 0 else hour)}"
        for words, minutes in _MINUTES.items()
        if minutes % 60 == minute
    ]
    return [f"{num2words(hour)} {'oh ' * (minute < 10)}{num2words(minute)}", *by_the_clock]


def _from_words(text: str) -> list[str]:
    spoken = re.sub(f"^a {_ROUND}", "one ", text.replace("-", " "))
    singular = re.sub("ties$", "ty", spoken).replace(" oh ", " zero ")
    # A year or a time is read as two numbers, "19 84". Writing it back rules out "two three" as 23.
    numbers = alpha2digit(singular, "en", threshold=0).split()
    for digits in (":".join(numbers), "".join(numbers), "".join(numbers) + "s"):
        forms = _from_digits(digits)
        if spoken in (form.replace("-", " ") for form in forms):
            return forms
    return []


def _from_digits(digits: str) -> list[str]:
    if time := _TIME.fullmatch(digits):
        return [digits, *_time_in_words(int(time[1]), int(time[2]))]
    match = _NUMBER.fullmatch(digits)
    if not match:
        return []
    whole, ordinal, decimals, plural = match.groups("")
    number = int(whole.replace(",", ""))
    if plural:
        decade = re.sub("y$", "ie", num2words(number, to="year")) + "s"
        return [digits, decade, f"{whole}'s"] if number % 10 == 0 else []
    if decimals:
        readings = [" ".join([num2words(number), "point", *map(num2words, decimals[1:])])]
    else:
        readings = [num2words(number, to="ordinal" if ordinal else "cardinal").replace(",", "")]
    readings += [re.sub(f"^one {_ROUND}", "a ", reading) for reading in readings]
    readings += [reading.replace(" and ", " ") for reading in readings if not reading.startswith("a ")]
    if digits.isdigit() and number in _YEARS:
        readings.insert(0, num2words(number, to="year"))
        if number % 50:  # more likely a year than an amount, and a year takes no comma
            return [digits, *readings]
    return [f"{number}{ordinal}{decimals}", *readings, f"{number:,}{ordinal}{decimals}"]
