"""Which teacher a browser's cookies stand for. Streamlit verifies them, and the pages' gate says so here."""

import hashlib
from collections.abc import Mapping
from threading import Lock

from cachetools import LRUCache

from qgen_core.services.sign_ins import SignedInTeacher

# A long sign-in cookie is split into several, whose names begin alike.
_SIGN_IN_COOKIE = "_streamlit_user"

_teachers: LRUCache[bytes, SignedInTeacher] = LRUCache(maxsize=10_000)
_lock = Lock()


def remember(cookies: Mapping[str, str], teacher: SignedInTeacher) -> None:
    if fingerprint := _fingerprint(cookies):
        with _lock:
            _teachers[fingerprint] = teacher


def teacher_with(cookies: Mapping[str, str]) -> SignedInTeacher | None:
    """Their sign-in may have ended since."""
    with _lock:
        return _teachers.get(_fingerprint(cookies))


def _fingerprint(cookies: Mapping[str, str]) -> bytes:
    sign_in = sorted(cookie for cookie in cookies.items() if cookie[0].startswith(_SIGN_IN_COOKIE))
    return hashlib.sha256(repr(sign_in).encode()).digest() if sign_in else b""
