"""Keeping what is costly to load or to work out, for all the threads of a process."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from cachetools import LRUCache, cached

Loader = TypeVar("Loader", bound=Callable[..., Any])
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


def once(load: Loader) -> Loader:
    """Keep what `load` returns. Threads that ask meanwhile wait for it, so only one copy is ever made."""
    return cached({}, condition=threading.Condition())(load)  # type: ignore[return-value]


class Recent(Generic[Key, Value]):
    """The latest results of a model, which is run on all the missing keys together."""

    def __init__(self, room: int, size: Callable[[Value], int] | None = None) -> None:
        self._known: LRUCache[Key, Value] = LRUCache(room, size)
        self._lock = threading.Lock()

    def get(self, keys: Sequence[Key], work_out: Callable[[list[Key]], Iterable[Value]]) -> list[Value]:
        with self._lock:
            found = {key: self._known[key] for key in keys if key in self._known}
        missing = [key for key in dict.fromkeys(keys) if key not in found]
        for key, value in zip(missing, work_out(missing), strict=True):
            found[key] = value
            with self._lock, suppress(ValueError):  # larger than the whole room
                self._known[key] = value
        return [found[key] for key in keys]
