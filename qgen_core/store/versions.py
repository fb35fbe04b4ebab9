"""A teacher's personal models, and which of them is in use."""

import hashlib
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import select

from qgen_core.errors import DamagedWeights
from qgen_core.store.scope import Scope
from qgen_core.store.tables import learning_states, model_versions

SHIPPED = 0


@dataclass(frozen=True)
class Version:
    number: int
    created_at: datetime
    pair_count: int
    changes: tuple[str, ...]
    checksum: str
    damaged: bool = False
    live: bool = False


@dataclass(frozen=True)
class LearningState:
    """`paused` stops automatic retraining. `learned_from` is a digest of the last retraining's data."""

    live_version: int = SHIPPED
    paused: bool = False
    learned_from: str = ""
    warning: str = ""


def checksum(weights: bytes) -> str:
    return hashlib.sha256(weights).hexdigest()


class VersionStore(Scope):
    def state(self) -> LearningState:
        row = self._row(select(*learning_states.c["live_version", "paused", "learned_from", "warning"]))
        return LearningState(*row) if row else LearningState()

    def set_state(self, **changes: Any) -> None:
        with self.writing():
            state = replace(self.state(), **changes)
            self._delete(learning_states)
            self._insert(learning_states, [asdict(state)])

    def all(self) -> list[Version]:
        """Newest first."""
        columns = model_versions.c["number", "created_at", "pair_count", "changes", "checksum", "damaged"]
        with self.reading():
            live = self.state().live_version
            rows = self._rows(select(*columns).order_by(model_versions.c.number.desc()))
        return [
            Version(**{**row._asdict(), "changes": tuple(row.changes), "live": row.number == live})
            for row in rows
        ]

    def add(self, weights: bytes, created_at: datetime, pair_count: int, changes: tuple[str, ...]) -> int:
        """Store a version, not yet live, and return its number."""
        row = {"created_at": created_at, "pair_count": pair_count, "changes": changes, "damaged": False}
        with self.writing():
            number = max((version.number for version in self.all()), default=SHIPPED) + 1
            self._insert(
                model_versions, [{**row, "number": number, "checksum": checksum(weights), "weights": weights}]
            )
        return number

    def weights(self, number: int) -> bytes | None:
        """None for the models as shipped."""
        if number == SHIPPED:
            return None
        row = self._row(
            select(*model_versions.c["weights", "checksum"]).where(model_versions.c.number == number)
        )
        if row is None or checksum(row.weights) != row.checksum:
            raise DamagedWeights(f"Version {number} of your personal model is damaged.")
        return row.weights

    def replace_weights(self, number: int, weights: bytes) -> None:
        with self.writing():
            self._update(
                model_versions, model_versions.c.number == number, weights=weights, checksum=checksum(weights)
            )

    def set_aside(self, number: int) -> None:
        """Mark a version as damaged and, if it is live, fall back on the sound one before it."""
        with self.writing():
            self._update(model_versions, model_versions.c.number == number, damaged=True)
            if self.state().live_version != number:
                return
            sound = (
                version.number for version in self.all() if version.number < number and not version.damaged
            )
            earlier = max(sound, default=SHIPPED)
            instead = "the models it came with" if earlier == SHIPPED else f"version {earlier}"
            warning = (
                f"Version {number} of your personal model is damaged, so QGen is using {instead}. "
                "Your reviews are safe: “Learn now”, in Your style, learns from them again."
            )
            self.set_state(live_version=earlier, learned_from="", warning=warning)
