"""Words as a teacher sees them ("don't" and "well-known" are one each), tagged by spaCy."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from wordfreq import zipf_frequency

from qgen_core import hub
from qgen_core.caching import once

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

CONTENT_CLASSES = frozenset({"NOUN", "VERB", "ADJ", "ADV"})
_CLITICS = frozenset({"n't", "'s", "'m", "'re", "'ve", "'ll", "'d", "not", "na", "ta"})
# Same-length substitutes, so that offsets hold: the models saw few curly quotes.
_STRAIGHT_MARKS = str.maketrans("’‘ʼ“”\u00a0\n\t\r", "'''\"\"    ")
# spaCy peels marks off a word one by one, in a time that grows with the square of their number.
_ENDLESS_WORD = re.compile(r"\S{100,}")
_tagger_lock = threading.Lock()


class Word(NamedTuple):
    """A word or punctuation mark. `text` is in lower case, and `head` is a position in the same sentence."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int
    frequency: float
    capitalised: bool

    @property
    def is_content(self) -> bool:
        return self.pos in CONTENT_CLASSES

    @property
    def is_spoken(self) -> bool:
        return any(map(str.isalnum, self.text))


def straightened(text: str) -> str:
    return text.translate(_STRAIGHT_MARKS)


@lru_cache(maxsize=100_000)
def frequency(word: str) -> float:
    """Zipf frequency: 7.7 for "the", 3.6 for "bakery", 0 for a non-word. Of a compound, its rarest part."""
    return min(zipf_frequency(part, "en") for part in word.split("-") if part) if word.strip("-") else 0.0


@once
def _tagger() -> "Language":
    import spacy

    return spacy.load(hub.tagger_source(), exclude=["ner", "senter"])


def tag(texts: Sequence[str]) -> list[tuple[Word, ...]]:
    tagger = _tagger()
    texts = [_ENDLESS_WORD.sub(lambda word: word[0][:99].ljust(len(word[0])), text) for text in texts]
    with _tagger_lock:
        return [_words(doc) for doc in tagger.pipe(map(straightened, texts), batch_size=128)]


def _words(doc: "Doc") -> tuple[Word, ...]:
    groups = list(_written_together(doc))
    position = {token.i: index for index, group in enumerate(groups) for token in group}
    words = []
    for index, group in enumerate(groups):
        start, end = group[0].idx, group[-1].idx + len(group[-1])
        written = "".join(token.text for token in group)
        text = written.lower()
        compound = len(group) > 1 and "-" in text
        main = next((t for t in reversed(group) if t.head not in group), group[-1]) if compound else group[0]
        words.append(
            Word(
                text,
                start,
                end,
                lemma=text if compound else main.lemma_.lower(),
                pos="ADJ" if compound and main.dep_ == "amod" else main.pos_,
                tag=main.tag_,
                dep=main.dep_,
                head=position.get(main.head.i, index),
                frequency=frequency(text),
                capitalised=written[0].isupper(),
            )
        )
    return tuple(words)


def _written_together(doc: "Doc") -> Iterator[list["Token"]]:
    group: list[Token] = []
    for token in doc:
        if token.is_space:
            continue
        touches = bool(group) and group[-1].idx + len(group[-1]) == token.idx
        if group and not (touches and _continues(group, token)):
            yield group
            group = []
        group.append(token)
    if group:
        yield group


def _continues(group: list["Token"], token: "Token") -> bool:
    if not group[0].text[0].isalnum():
        return False
    if token.text == "-":
        return not token.whitespace_ and token.i + 1 < len(token.doc) and token.nbor().text[0].isalnum()
    return token.lower_ in _CLITICS or token.text[0].isalnum()
