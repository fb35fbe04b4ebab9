"""School mode: who may sign in, and when the app may be served beyond this computer."""

import ipaddress
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from qgen_core.errors import QGenError
from qgen_core.paths import APP_ROOT

ALLOWED_VARIABLE = "QGEN_ALLOWED"
UNVERIFIED_VARIABLE = "QGEN_ALLOW_UNVERIFIED"
HOURS_VARIABLE = "QGEN_SIGN_IN_HOURS"
WORKING_DAY_HOURS = 10
LOOPBACK_NAMES = ("localhost", "127.0.0.1")
_SIGN_IN_KEYS = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")


def enabled() -> bool:
    return bool(_allowed())


def admit(claims: Mapping[str, Any]) -> str:
    """The owner that a signed-in user's claims stand for."""
    if not claims.get("email"):
        raise QGenError(
            "Your sign-in gave no email address. Ask your administrator to allow the email scope."
        )
    if claims.get("email_verified") is None:
        if os.environ.get(UNVERIFIED_VARIABLE) != "1":
            raise QGenError(
                f"Your sign-in does not say that {claims['email']} is verified. "
                f"Ask your administrator about {UNVERIFIED_VARIABLE} (see docs/school.md)."
            )
    elif str(claims["email_verified"]).lower() != "true":
        raise QGenError(f"The address {claims['email']} is not verified. Verify it, then sign in again.")
    return owner_at(str(claims["email"]))


def sign_in_hours() -> float:
    text = os.environ.get(HOURS_VARIABLE, "").strip() or str(WORKING_DAY_HOURS)
    if not re.fullmatch(r"\d*\.?\d+", text) or not float(text):
        raise QGenError(f"{HOURS_VARIABLE} must be a number of hours above 0, not “{text}”.")
    return float(text)


def owner_at(address: str) -> str:
    """The owner with this address, who must be listed, or be at a listed domain."""
    owner = address.strip().lower()
    # Outside ASCII, two different addresses can have the same lower case.
    if not address.strip().isascii() or not re.fullmatch(r"[^@\s]+@[^@\s]+", owner):
        raise QGenError(f"“{address}” is not an email address that QGen can use.")
    if not {owner, owner.partition("@")[2]} & _allowed():
        raise QGenError(
            f"{owner} is not on this school's list. Check the address, or ask your administrator."
        )
    return owner


def hosts_to_serve(address: str) -> list[str]:
    """The Host headers to answer when listening on an address. It refuses an unsafe or half-made set-up."""
    if enabled():
        sign_in_hours()
        return [*LOOPBACK_NAMES, str(urlsplit(public_address()).hostname)]
    if not _is_loopback(address):
        raise QGenError(
            f"QGen will not serve on {address} without sign-in, as anyone who could reach it would see your "
            f"quizzes. Leave out --host, or set up sign-in and {ALLOWED_VARIABLE} (see docs/school.md)."
        )
    return [*LOOPBACK_NAMES, address]


def public_address() -> str:
    """Where people reach the app, read from the address to which teachers return after signing in."""
    sign_in = _sign_in_settings()
    if missing := [key for key in _SIGN_IN_KEYS if not sign_in.get(key)]:
        raise QGenError(
            f"{ALLOWED_VARIABLE} is set, but sign-in is not: the [auth] section of .streamlit/secrets.toml "
            f"needs {', '.join(missing)} (see docs/school.md)."
        )
    redirect = urlsplit(str(sign_in["redirect_uri"]))
    if not redirect.hostname or not redirect.path.endswith("/oauth2callback"):
        raise QGenError(
            f"redirect_uri must be like https://qgen.example/oauth2callback, not {redirect.geturl()}."
        )
    return redirect.geturl().removesuffix("/oauth2callback")


def _allowed() -> set[str]:
    entries = re.split(r"[,;\s]+", os.environ.get(ALLOWED_VARIABLE, "").lower())
    return {entry.removeprefix("*").removeprefix("@") for entry in entries if entry}


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def _sign_in_settings() -> dict[str, Any]:
    """The [auth] section that Streamlit will use: the last one among the files that it reads."""
    secrets: dict[str, Any] = {}
    for folder in (Path.home(), Path.cwd(), APP_ROOT):
        file = folder / ".streamlit" / "secrets.toml"
        try:
            secrets |= tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
        except (OSError, ValueError) as error:
            raise QGenError(f"{file} cannot be read: {error}.") from error
    return secrets.get("auth", {})
