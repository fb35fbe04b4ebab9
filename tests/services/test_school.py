import pytest

from qgen_core.errors import QGenError
from qgen_core.services import school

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
    assert school.admit({"email": "guest@other.example"}) == "guest@other.example"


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
        school.admit(claims)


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
