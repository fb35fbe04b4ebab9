"""A teacher at a school's server, for as long as one sign-in lasts."""

import hashlib
import json
import time
from collections.abc import Mapping
from typing import Any

from qgen_core import services
from qgen_core.errors import SignedOut
from qgen_core.services import school
from qgen_core.store import connect
from qgen_core.store.sign_outs import SignOuts


class SignedInTeacher(services.Teacher):
    """Checks the sign-in at every use, as dialogs, callbacks and tickets do not pass the gate again."""

    def __init__(self, claims: Mapping[str, Any]) -> None:
        self.owner = school.admit(claims)
        self._teacher = services.teacher(self.owner)
        self._sign_outs = SignOuts(connect(), self.owner)
        # The provider gives each sign-in its time of issue, and returns the nonce that was made for it.
        issued_at = float(claims.get("iat", 0))
        self._ends_at = issued_at + school.sign_in_hours() * 3600
        self.sign_in_id = hashlib.sha256(json.dumps([issued_at, claims.get("nonce")]).encode()).hexdigest()

    def __getattr__(self, name: str) -> Any:
        if not self.is_signed_in():
            raise SignedOut("Your sign-in has ended. Reload the page and sign in again.")
        return getattr(self._teacher, name)

    def is_signed_in(self) -> bool:
        return time.time() < self._ends_at and not self._sign_outs.has(self.sign_in_id)

    def sign_out(self) -> None:
        self._sign_outs.add(self.sign_in_id)
