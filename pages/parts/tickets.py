"""Lets a page's scripts call the server as the teacher who passed its gate."""

import secrets
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import streamlit as st
from starlette.exceptions import HTTPException
from starlette.requests import Request

from qgen_core.services import Teacher

QUIZ_PATH = "/tabs/{ticket}/{quiz}"


@dataclass(frozen=True)
class _Ticket:
    teacher: Teacher
    code: str = field(default_factory=secrets.token_urlsafe)


# Only its tab's session holds on to a ticket, so it ends with that session.
_tickets: WeakValueDictionary[str, _Ticket] = WeakValueDictionary()


def address(teacher: Teacher, quiz_id: str) -> str:
    """Where this tab may reach a quiz, relative to the page."""
    if "ticket" not in st.session_state or st.session_state.ticket.teacher.owner != teacher.owner:
        st.session_state.ticket = ticket = _Ticket(teacher)
        _tickets[ticket.code] = ticket
    return "." + QUIZ_PATH.format(ticket=st.session_state.ticket.code, quiz=quiz_id)


def redeem(request: Request) -> tuple[Teacher, str]:
    """The ticket's teacher, and the id of the quiz asked for. The store decides whether it is theirs."""
    ticket = _tickets.get(request.path_params["ticket"])
    if ticket is None:
        raise HTTPException(403)
    return ticket.teacher, request.path_params["quiz"]
