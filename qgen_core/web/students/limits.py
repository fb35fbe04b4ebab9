"""How much a student's page may send. The counts are each server's own, and losing them loses nothing."""

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.exceptions import HTTPException
from starlette.requests import Request

LARGEST_MESSAGE = 64 * 1024
_PER_DEVICE = parse("300/minute")
# A whole school can be behind one address.
_PER_ADDRESS = parse("20000/minute")
# Cutting sound is costly. A whole recording uses up a minute's allowance.
_SECONDS_CUT = parse("1200/minute")

_limiter = FixedWindowRateLimiter(MemoryStorage())


def check_rate(request: Request, device: str) -> None:
    """A device that is over its limit uses up none of its school's."""
    address = request.client.host if request.client else ""
    if (device and not _limiter.hit(_PER_DEVICE, device)) or not _limiter.hit(_PER_ADDRESS, address):
        raise _too_much()


async def body_of(request: Request) -> bytes:
    body = b""
    async for piece in request.stream():
        if len(body := body + piece) > LARGEST_MESSAGE:
            raise HTTPException(413, "That is too long to send.")
    return body


def check_cutting(device: str, seconds: float) -> None:
    if not _limiter.hit(_SECONDS_CUT, device, cost=int(min(max(seconds, 1), _SECONDS_CUT.amount))):
        raise _too_much()


def _too_much() -> HTTPException:
    return HTTPException(429, "Too much at once. Wait a minute.", {"Retry-After": "60"})
