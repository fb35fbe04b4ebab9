"""Teachers without browsers, so that one machine can play many: they speak the page's own protocol."""

import json
import random
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urljoin
from uuid import uuid4

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets import Origin, Subprotocol
from websockets.sync.client import connect

from benchmarks.browser import PATIENCE_SECONDS, Server, free_port
from qgen_core.training import datasets

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
_LONG_WORD = re.compile(r"\b[a-z]{6,}")


def school_server(home: Path, provider_port: int) -> Server:
    """A server that lets in anyone at school.example, by the mock provider on that loopback port."""
    port = free_port()
    (home / ".streamlit").mkdir(parents=True, exist_ok=True)
    (home / ".streamlit" / "secrets.toml").write_text(f"""
        [auth]
        redirect_uri = "http://127.0.0.1:{port}/oauth2callback"
        cookie_secret = "{uuid4().hex}"
        client_id = "qgen"
        client_secret = "secret"
        server_metadata_url = "http://127.0.0.1:{provider_port}/.well-known/openid-configuration"
    """)
    return Server(home, {"QGEN_ALLOWED": "school.example", "QGEN_ALLOW_UNVERIFIED": "1"}, port)


class Tab:
    """One page, open over its WebSocket. `shown` is what its latest run sent."""

    def __init__(
        self, url: str, page: str = "", query: str = "", cookies: dict[str, str] | None = None
    ) -> None:
        cookies = cookies or {}
        protocols = ["streamlit", cookies.get("_streamlit_xsrf", "none")]
        self._socket = connect(
            f"{url.replace('http', 'ws', 1)}/_stcore/stream",
            origin=Origin(url),
            subprotocols=list(map(Subprotocol, protocols)),
            additional_headers={"Cookie": "; ".join(map("=".join, cookies.items()))},
            proxy=None,
            max_size=None,
            open_timeout=PATIENCE_SECONDS,
        )
        self._page, self._page_hash, self._query = page, "", query
        self._url, self._cookies = url, cookies
        self._known: dict[str, Any] = {}
        self._run([])

    def click(self, label: str, typed: dict[str, str] | None = None) -> None:
        """Press a button, after typing in the text areas with the given labels."""
        elements = [message.delta.new_element for message in self.shown]
        ids = {widget.label: widget.id for each in elements for widget in (each.button, each.text_area)}
        texts = [WidgetState(id=ids[area], string_value=text) for area, text in (typed or {}).items()]
        self._run([*texts, WidgetState(id=ids[label], trigger_value=True)])

    def edit(self, *edits: dict[str, Any]) -> dict[str, Any]:
        """Send edits as the editor does, and return the server's answer."""
        answer = self._post("edits", {"edits": edits, **self._known})
        patches = [step["revision"] for step in answer["undo"] + answer["redo"]]
        self._known = {"text_version": answer["text_version"], "known_patches": patches}
        return answer

    def describe(self) -> None:
        """Have new gaps described, and fetch the result."""
        self._post("descriptions", {})
        self.edit()

    def close(self) -> None:
        self._socket.close()

    def _post(self, route: str, message: dict[str, Any]) -> dict[str, Any]:
        components = (shown.delta.new_element.bidi_component for shown in self.shown)
        [editor] = (json.loads(each.json) for each in components if each.component_name == "editor")
        with _session() as session:
            response = session.post(
                f"{urljoin(self._url, editor['address'])}/{route}", json=message, cookies=self._cookies
            )
        response.raise_for_status()
        return response.json()

    def _run(self, widgets: list[WidgetState]) -> None:
        request = BackMsg()
        request.rerun_script.page_name = self._page
        request.rerun_script.page_script_hash = self._page_hash
        request.rerun_script.query_string = self._query
        request.rerun_script.widget_states.widgets.extend(widgets)
        self._socket.send(request.SerializeToString())
        self.shown: list[ForwardMsg] = []
        while True:
            message = ForwardMsg.FromString(self._socket.recv(PATIENCE_SECONDS, decode=False))
            self.shown.append(message)
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            if message.HasField("navigation"):
                self._page_hash = message.navigation.page_script_hash
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return


def _session() -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # No proxy: everything is on loopback.
    return session


def sign_in(url: str, address: str) -> dict[str, str]:
    """The cookies of a teacher who has pressed Sign in and given the mock provider their address."""
    tab = Tab(url)
    tab.click("Sign in")
    tab.close()
    login = next(message.auth_redirect.url for message in tab.shown if message.HasField("auth_redirect"))
    with _session() as session:
        session.get(f"{url}/_stcore/health")
        session.post(session.get(url + login).url, {"sub": address}).raise_for_status()
        return {cookie.name: cookie.value or "" for cookie in session.cookies}


@cache
def everyday_sentences() -> list[str]:
    return [
        text
        for text in datasets.sentences(DATA, "common-voice")
        if re.fullmatch(r"[A-Z][a-z ,]{45,90}\.", text)
    ]


def worksheet(seed: int = 0) -> bytes:
    """200 sentences from a teacher who blanks the first word of six letters or more."""
    chosen = random.Random(seed).sample(
        [text for text in everyday_sentences() if _LONG_WORD.search(text)], 200
    )
    return "\n".join(_LONG_WORD.sub(r"*\g<0>*", text, count=1) for text in chosen).encode()
