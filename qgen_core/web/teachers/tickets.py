"""Lets a page's scripts call the server as the teacher who passed its gate."""

import secrets
from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException
from starlette.requests import Request

from qgen_core.services import Teacher
from qgen_core.services.sign_ins import SignedInTeacher
from qgen_core.web.teachers import browsers

QUIZ_PATH = "/tabs/{ticket}/{quiz}"
LIBRARY = "library"

Use = Literal["edit", "play", "back up"]


@dataclass(frozen=True)
class Ticket:
    """Allows one use of one quiz, or of the whole `LIBRARY`."""

    teacher: Teacher
    use: Use
    quiz_id: str
    code: str = field(default_factory=secrets.token_urlsafe)

    @property
    def address(self) -> str:
        """Relative to the page."""
        return "." + QUIZ_PATH.format(ticket=self.code, quiz=self.quiz_id)


# Only its tab's session holds on to a ticket, so it ends with that session.
_tickets: WeakValueDictionary[str, Ticket] = WeakValueDictionary()


def issue(teacher: Teacher, use: Use, quiz_id: str) -> Ticket:
    ticket = Ticket(teacher, use, quiz_id)
    _tickets[ticket.code] = ticket
    return ticket


def redeem(request: Request, use: Use = "edit") -> tuple[Teacher, str]:
    """The ticket's teacher, and the id of its quiz. In a school it works only in their signed-in browser."""
    ticket = _tickets.get(request.path_params["ticket"])
    if ticket is None or (ticket.use, ticket.quiz_id) != (use, request.path_params["quiz"]):
        raise HTTPException(403)
    if isinstance(ticket.teacher, SignedInTeacher):
        bearer = browsers.teacher_with(request.cookies)
        if not (bearer and bearer.owner == ticket.teacher.owner and bearer.is_signed_in()):
            raise HTTPException(403)
        if not ticket.teacher.is_signed_in():
            raise HTTPException(403)
    return ticket.teacher, ticket.quiz_id
