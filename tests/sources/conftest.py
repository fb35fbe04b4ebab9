import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from qgen_core.captions.sentences import build_transcript
from qgen_core.sources import read_file


@pytest.fixture(scope="session")
def sentences():
    """The sentences in a file's text."""

    def read(text):
        return [sentence.text for sentence in build_transcript(read_file(text.encode(), "a file")).sentences]

    return read


@pytest.fixture(scope="session")
def srt():
    """An SRT file with a three-second cue for each text."""

    def write(*texts):
        times = [f"00:{3 * n // 60:02}:{3 * n % 60:02},000" for n in range(len(texts) + 1)]
        return "".join(f"{n + 1}\n{times[n]} --> {times[n + 1]}\n{text}\n\n" for n, text in enumerate(texts))

    return write


class Site(ThreadingHTTPServer):
    """A web site on loopback, which remembers what it was asked for."""

    daemon_threads = True

    def __init__(self, host):
        super().__init__((host, 0), Answer)
        self.url = f"http://{host}:{self.server_port}"
        self.pages = {}
        self.requests = []
        self.connections = 0
        self.closing = threading.Event()

    def add(self, path, body="", status=200, kind="text/html", **headers):
        """Serves a page, and gives its address. With no body at all, the page never answers."""
        self.pages[path] = (status, body, {"Content-Type": kind, **headers})
        return self.url + path

    def add_video(self, tracks, path="/lesson"):
        """A page with one video, and a track for each language and address."""
        tags = "".join(f'<track srclang="{language}" src="{url}">' for language, url in tracks.items())
        return self.add(path, f'<html><title>Bread</title><video src="/bread.mp3">{tags}</video></html>')

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def handle_error(self, request, client_address):
        """Clients hang up once they have seen enough."""


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.requests.append(path)
        status, body, headers = self.server.pages.get(path, (404, "", {}))
        if body is None:
            self.server.closing.wait()
            return
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def serve(host):
    with Site(host) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        site.closing.set()
        site.shutdown()


@pytest.fixture
def site():
    yield from serve("127.0.0.1")


@pytest.fixture
def other_site():
    try:
        yield from serve("127.0.0.2")
    except OSError:
        pytest.skip("this system has only one loopback address")
