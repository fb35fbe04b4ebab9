import os
import socket
import subprocess
import sys
import time

import httpx
import pytest

from qgen_core.errors import QGenError
from qgen_core.services import launches, updates
from tests.teaching import home  # noqa: F401

pytestmark = pytest.mark.usefixtures("home")


def test_the_browser_opens_at_localhost_and_a_second_launch_opens_the_running_app(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o700)
    opened.touch()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    serve, url = [sys.executable, "-m", "qgen_core.cli", "serve"], f"http://localhost:{port}"
    environment = os.environ | {"BROWSER": str(browser), "STREAMLIT_SERVER_HEADLESS": ""}
    options = {"env": environment, "text": True, "stderr": subprocess.STDOUT}

    with subprocess.Popen([*serve, f"--port={port}"], stdout=subprocess.PIPE, **options) as first:
        try:
            while not opened.read_text() and first.poll() is None:
                time.sleep(0.05)
            assert httpx.get(url, timeout=60).status_code == 200
            second = subprocess.check_output(serve, timeout=120, **options)
        finally:
            first.kill()
        said = first.stdout.read()

    assert opened.read_text().split() == [url, url]
    assert f"running already, at {url}" in second
    assert url in said
    assert "streamlit" not in said.lower()
    assert not launches.start("127.0.0.1", port, reuse=True).was_running


def test_a_port_that_another_program_has_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(QGenError, match="already in use"):
        launches.start("127.0.0.1", taken.getsockname()[1], reuse=True)


def test_an_update_with_no_connection_is_not_called_up_to_date(monkeypatch):
    monkeypatch.setenv("PIP_DRY_RUN", "1")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        with pytest.raises(QGenError, match="internet connection"):
            updates.update_yt_dlp()


def test_a_schools_teachers_cannot_update_its_server(monkeypatch):
    monkeypatch.setenv("QGEN_ALLOWED", "school.example")
    with pytest.raises(QGenError, match="Whoever installed"):
        updates.update_yt_dlp()
