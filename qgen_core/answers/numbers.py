"""Numbers, ordinals and years, as digits and as words."""

import re

from num2words import num2words
from text_to_num import alpha2digit

_NUMBER = re.compile(
    r"(0|[1-9]\d{0,11}|[1-9]\d{0,2}(?:,\d{3}){1,3})(?:(st|nd|rd|th)|(\.\d{1,6})|(s))?", re.ASCII
)
_TIME = re.compile(r"([1-9]|1[0-2]):([1-5]\d)", re.ASCII)
_YEARS = range(1100, 2100)
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_ROUND = "(?=(hundred|thousand|million|billion)($| and| thousand))"

# After these, the word is not a number: "this one", "wait a second", "at first".
_NOT_COUNTING_AFTER = {
    "one": {"another", "any", "each", "every", "no", "that", "the", "this", "which"},
    "second": {"a", "every", "one", "per", "split"},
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
    return _from_digits(text) or _from_words(text)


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
        return [digits, " ".join(map(num2words, time.groups()))]
    match = _NUMBER.fullmatch(digits)
    if not match:
        return []
    whole, ordinal, decimals, plural = match.groups("")
    number = int(whole.replace(",", ""))
    if plural:
        return [digits, re.sub("y$", "ie", num2words(number, to="year")) + "s"] if number % 10 == 0 else []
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
