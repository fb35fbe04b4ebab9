"""Finds the lines of a printed or web page that are not its text: page numbers, running heads, addresses."""

import re
from collections import Counter

from qgen_core.records import Unspoken
from qgen_core.sources.repairs import PAGE_BREAK

_PAGE_NUMBER = re.compile(
    r"(?:.{0,80}[ |·–-])?page \d{1,3} ?(?:of|/) ?\d{1,3}(?: .{0,80})?"
    r"|(?:.{0,80}[|·–-] )?(?:page|p\.) ?\d{1,3}"
    r"|[-–—] ?\d{1,3} ?[-–—]|\d{1,3} ?(?:of|/) ?\d{1,3}|\d{1,3} ?\| ?p ?a ?g ?e",
    re.I,
)
ADDRESS = re.compile(r"(?:(?:source|link|url|from|video): ?)?<?(?:https?://|www\.)\S+", re.I)
_CREDIT = re.compile(r".{0,80}(?:©|\(c\) \d{4}|copyright \d{4}|all rights reserved).{0,80}", re.I)
_WEB_CONTROLS = re.compile(
    r"advertisement|skip to (?:main )?content|share this(?: \w+)?|read more|\d+ min(?:ute)?s? read"
    r"|(?:image|photo)(?: source| caption| credit)?[:,] .{0,100}",
    re.I,
)
_LONGEST_HEAD = 100


def find(lines: list[str]) -> dict[int, Unspoken]:
    """What each such line is, by its position."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    texts = [" ".join(lines[place].split()) for place in filled]
    found: dict[int, Unspoken] = {}
    edges = set()
    for n, text in enumerate(texts):
        opens_a_page = PAGE_BREAK in "".join(lines[filled[n - 1] + 1 if n else 0 : filled[n] + 1])
        edges |= {n - 2, n - 1, n, n + 1} if opens_a_page else set()
        if len(text) < 200 and _PAGE_NUMBER.fullmatch(text):
            found[n] = "number"
            edges |= {n - 2, n - 1, n + 1, n + 2}
        elif ADDRESS.fullmatch(text) or (len(text) < 200 and _CREDIT.fullmatch(text)):
            found[n] = "credit"
        elif _WEB_CONTROLS.fullmatch(text):
            found[n] = "heading"
    if edges:
        edges |= {0, 1, len(texts) - 2, len(texts) - 1}

    shapes = [re.sub(r"\d+", "0", text) for text in texts]
    counts, at_edges = Counter(shapes), Counter(shapes[n] for n in edges if 0 <= n < len(texts))
    candidates = [
        n for n, text in enumerate(texts) if len(text) <= _LONGEST_HEAD and text[-1] not in '.?!,"”'
    ]
    heads = {shapes[n] for n in candidates if counts[shapes[n]] > 1 and _interrupts(texts, n, counts, shapes)}
    for n in candidates:
        if texts[n].isdecimal() and len(texts[n]) <= 3:
            is_set_apart = not any(map(str.strip, lines[max(filled[n] - 1, 0) : filled[n] + 2 : 2]))
            if n in edges or is_set_apart or _interrupts(texts, n, counts, shapes) or "0" in heads:
                found.setdefault(n, "number")
        elif shapes[n] in heads or (n in edges and at_edges[shapes[n]] > 1):
            found.setdefault(n, "heading")
    return {filled[n]: kind for n, kind in found.items()}


def _interrupts(texts: list[str], n: int, counts: Counter[str], shapes: list[str]) -> bool:
    """Whether a recurring line, with any others beside it, stands in the middle of a wrapped sentence."""
    before = next((k for k in range(n - 1, max(n - 4, -1), -1) if counts[shapes[k]] == 1), None)
    after = next((k for k in range(n + 1, min(n + 4, len(texts))) if counts[shapes[k]] == 1), None)
    if before is None or after is None or texts[n][0].islower():
        return False
    is_wrapped = len(texts[before]) > max(50, len(texts[n]) + 10) and texts[before][-1].islower()
    return is_wrapped and texts[after][0].islower()
