"""Numbers, ordinals and years, as digits and as words."""

import re

from num2words import num2words
from text_to_num import alpha2digit

_NUMBER = re.compile(
    r"(0|[1-9]\d{0,11}|[1-9]\d{0,2}(?:,\d{3}){1,3})(?:(st|nd|rd|th)|(\.\d{1,6})|(s))?", re.ASCII
)
_YEARS = range(1100, 2100)

# After these, the word is not a number: "the red one", "wait a second", "at first".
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
    if _NUMBER.fullmatch(text):
        return _written_forms(text)
    if share := re.fullmatch(r"([\d.,]+)(%| percent)", text):
        return [share[1] + "%", share[1] + " percent"]
    # A year is read as two numbers, "19 84". Writing it back rules out "two three" as 23.
    spoken = re.sub(r"^a (?=hundred|thousand|million|billion)", "one ", text.replace("-", " "))
    singular = re.sub("ties$", "ty", spoken).replace(" oh ", " zero ")
    digits = alpha2digit(singular, "en", threshold=0).replace(" ", "")
    forms = _written_forms(digits + "s" * spoken.endswith("ties"))
    return forms if spoken in (form.replace("-", " ") for form in forms) else []


def _written_forms(digits: str) -> list[str]:
    match = _NUMBER.fullmatch(digits)
    if not match:
        return []
    whole, ordinal, decimals, plural = match.groups("")
    number = int(whole.replace(",", ""))
    could_be_a_year = number in _YEARS and "," not in whole
    if plural:
        return [digits, re.sub("y$", "ie", num2words(number, to="year")) + "s"] if number % 10 == 0 else []
    if decimals:
        readings = [" ".join([num2words(number), "point", *(num2words(digit) for digit in decimals[1:])])]
    elif ordinal:
        readings = [num2words(number, to="ordinal")]
    else:
        readings = [num2words(number, to="year")] * could_be_a_year + [num2words(number)]
    words = [reading.replace(",", "") for reading in readings]
    words += [reading.replace(" and ", " ") for reading in words]
    words += [re.sub(r"^one (?=hundred|thousand|million|billion)", "a ", reading) for reading in words]
    grouped = [] if could_be_a_year and number % 100 else [f"{number:,}{ordinal}{decimals}"]
    return list(dict.fromkeys([f"{number}{ordinal}{decimals}", *grouped, *words]))
