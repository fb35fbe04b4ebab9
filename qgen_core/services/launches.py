"""Where the app is served: a second launch finds the first, and the browser opens once it answers."""

import os
import socket
import sys
import time
import webbrowser
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from qgen_core.errors import QGenError
from qgen_core.paths import data_home

_USUAL_PORTS = range(8501, 8601)
_PATIENCE_SECONDS = 120
# Held until the process ends, however it ends.
_held: list[FileLock] = []


class Launch(NamedTuple):
    url: str
    was_running: bool = False

    @property
    def port(self) -> int | None:
        return urlsplit(self.url).port


def start(host: str, port: int | None, reuse: bool) -> Launch:
    """With `reuse`, the app that already serves this teacher's data, unless another port is asked for."""
    if not reuse:
        return _on_a_free_port(host, port)
    data_home().mkdir(mode=0o700, parents=True, exist_ok=True)
    address, serving = data_home() / "address.txt", FileLock(data_home() / "serving.lock")
    with FileLock(data_home() / "starting.lock"):
        try:
            serving.acquire(blocking=False)
        except Timeout:
            running = Launch(address.read_text(), was_running=True)
            return running if port in (None, running.port) else _on_a_free_port(host, port)
        _held.append(serving)
        launch = _on_a_free_port(host, port)
        address.write_text(launch.url)
        return launch


def open_when_ready(url: str) -> None:
    # With no screen, Python would start a text browser in the app's own terminal.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return
    address, deadline = urlsplit(url), time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            socket.create_connection((address.hostname, address.port or 80)).close()
            webbrowser.open(url)
            return
        time.sleep(0.1)


def _on_a_free_port(host: str, asked: int | None) -> Launch:
    family, name = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    for port in [asked] if asked else _USUAL_PORTS:
        try:
            socket.create_server((host, port), family=family).close()
            return Launch(f"http://{'localhost' if host == '127.0.0.1' else name}:{port}")
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
    raise QGenError(f"QGen cannot serve on port {port} of {host}: {reason}. Choose another with --port.")
