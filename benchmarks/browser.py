"""Starts `qgen serve` and a headless Chromium, to use the app as a teacher does."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

LAPTOP = (1366, 768)
# Long enough for the models to load on a busy machine.
PATIENCE_SECONDS = 120
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """`qgen serve` on loopback, with `home` as its data folder and its working directory."""

    def __init__(self, home: Path, environment: Mapping[str, str] | None = None, port: int = 0) -> None:
        self.home = home
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home / "serve.log"
        self._environment = {**os.environ, "QGEN_HOME": str(home), "STREAMLIT_SERVER_HEADLESS": "true"}
        self._environment.update(environment or {})

    def start(self) -> None:
        """Return once the port is open. No request is made, so the caller's is the first."""
        self.home.mkdir(parents=True, exist_ok=True)
        command = [str(Path(sys.executable).with_name("qgen")), "serve", "--port", str(self.port)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=self.home, env=self._environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"qgen serve did not start:\n{self.log.read_text()}")

    def peak_gigabytes(self) -> float:
        """The most memory that it has used. Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024**2

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on the PATH, or else Playwright's own. It can reach only this machine."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[_LOOPBACK_ONLY])
        try:
            yield browser
        finally:
            browser.close()


def new_tab(browser: Browser, size: tuple[int, int] = LAPTOP) -> Page:
    """A page with its own cookies and storage."""
    context = browser.new_context(viewport={"width": size[0], "height": size[1]})
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    return context.new_page()
