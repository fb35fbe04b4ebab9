import time

import pytest

from qgen_core.errors import QGenError
from qgen_core.services import school
from qgen_core.services.sign_ins import SignedInTeacher

AUTH = """[auth]
redirect_uri = "https://qgen.school.example/oauth2callback"
cookie_secret = "cookie"
client_id = "qgen"
client_secret = "secret"
server_metadata_url = "https://login.school.example/.well-known/openid-configuration"
"""


@pytest.fixture
def secrets(tmp_path, monkeypatch):
    monkeypatch.setenv("QGEN_ALLOWED", "@School.example, guest@other.example")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".streamlit").mkdir()
    return tmp_path / ".streamlit" / "secrets.toml"


def test_listed_addresses_and_domains_are_admitted_in_any_case(secrets):
    assert school.admit({"email": "Ana@SCHOOL.example", "email_verified": True}) == "ana@school.example"
    assert school.admit({"email": "guest@other.example", "email_verified": "true"}) == "guest@other.example"


def test_a_school_must_allow_addresses_that_its_provider_does_not_vouch_for(secrets, monkeypatch):
    with pytest.raises(QGenError, match="QGEN_ALLOW_UNVERIFIED"):
        school.admit({"email": "ana@school.example"})
    monkeypatch.setenv("QGEN_ALLOW_UNVERIFIED", "1")
    assert school.admit({"email": "ana@school.example"}) == "ana@school.example"
    with pytest.raises(QGenError, match="not verified"):
        school.admit({"email": "ana@school.example", "email_verified": False})


def test_a_sign_in_ends_after_a_working_day_or_when_it_is_signed_out(home, secrets, monkeypatch):
    def signed_in(hours_ago, nonce="first"):
        claims = {"email": "ana@school.example", "email_verified": True, "nonce": nonce}
        return SignedInTeacher(claims | {"iat": started - hours_ago * 3600})

    started = time.time()
    assert [signed_in(hours).is_signed_in() for hours in (9, 11)] == [True, False]
    monkeypatch.setenv("QGEN_SIGN_IN_HOURS", "12")
    held_by_a_dialog = signed_in(11)
    assert held_by_a_dialog.quizzes.library() == []
    signed_in(11).sign_out()
    with pytest.raises(QGenError, match="sign in again"):
        held_by_a_dialog.quizzes.library()
    assert signed_in(11, "another computer").is_signed_in()


@pytest.mark.parametrize(
    "claims",
    [
        {"email": "stranger@other.example"},
        {"email": "ana@notschool.example"},
        {"email": "ana@pupils.school.example"},
        {"email": "ana@other.example@school.example"},
        {"email": "school.example"},
        {"email": "\u212aate@school.example"},
        {"email": "ana@school.example", "email_verified": False},
        {"email": "ana@school.example", "email_verified": "false"},
        {"name": "Ana"},
    ],
)
def test_anyone_else_is_refused(secrets, claims):
    with pytest.raises(QGenError):
        school.admit({"email_verified": True} | claims)


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "", "192.0.2.7", "qgen.school.example"])
def test_without_sign_in_only_loopback_is_served(home, address):
    assert set(school.hosts_to_serve("127.0.0.1")) == {"localhost", "127.0.0.1"}
    with pytest.raises(QGenError, match="without sign-in"):
        school.hosts_to_serve(address)


def test_a_school_answers_to_the_name_in_its_sign_in_settings(secrets):
    secrets.write_text(AUTH)
    assert school.hosts_to_serve("0.0.0.0") == ["localhost", "127.0.0.1", "qgen.school.example"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (AUTH.replace("client_id", "client"), "needs client_id"),
        (AUTH.replace("/oauth2callback", ""), "redirect_uri must be like"),
        ("[auth", "cannot be read"),
    ],
)
def test_half_a_set_up_does_not_start(secrets, text, message):
    secrets.write_text(text)
    with pytest.raises(QGenError, match=message):
        school.hosts_to_serve("127.0.0.1")
