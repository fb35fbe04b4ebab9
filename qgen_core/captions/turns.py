"""Who says each sentence, as far as the captions tell."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qgen_core.records import Omission, Sentence


def with_turns(
    sentences: Sequence[Sentence], marked: Sequence[bool], left_out: Sequence[Omission]
) -> tuple[Sentence, ...]:
    """`marked` sentences follow a dash or another sign of a new speaker. A lone voice gets no name."""
    names = {omission.place: _name(omission.text) for omission in left_out if omission.kind == "speaker"}
    if len(set(names.values())) < 2:
        names = {}
    found, speaker, place = [], "", 0
    for sentence, is_marked in zip(sentences, marked, strict=True):
        name = names.get(place, "" if is_marked else speaker)
        found.append(replace(sentence, speaker=name, starts_a_turn=is_marked or name != speaker))
        speaker, stop = name, place + len(sentence.text.split())
        # After a change of speaker in mid-sentence, the next sentence is the newcomer's.
        if inside := [names[at] for at in range(place + 1, stop) if at in names]:
            names.setdefault(stop, inside[-1])
        place = stop
    return tuple(found)


def _name(label: str) -> str:
    name = re.sub(r"\s*[(\[].*", "", label.strip("[]() ")).strip(" :-–—>")
    return name.title() if name.isupper() else name
