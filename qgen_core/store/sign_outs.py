"""The sign-ins that were ended early. They are in the database, so that every server refuses them."""

from sqlalchemy import select

from qgen_core.store.scope import Scope
from qgen_core.store.tables import sign_outs


class SignOuts(Scope):
    def add(self, sign_in_id: str) -> None:
        with self.writing():
            if not self.has(sign_in_id):
                self._insert(sign_outs, [{"id": sign_in_id}])

    def has(self, sign_in_id: str) -> bool:
        return bool(self._row(select(sign_outs.c.id).where(sign_outs.c.id == sign_in_id)))
