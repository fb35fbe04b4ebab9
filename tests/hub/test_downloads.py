"""Model downloads that go wrong, against a hub of our own on loopback."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from safetensors.torch import save
from tokenizers import Tokenizer, models
from torch import nn
from transformers import BertConfig, BertModel

from qgen_core import weights
from qgen_core.errors import DamagedWeights

COMMIT = "a" * 40
CONFIG = BertConfig(
    vocab_size=50, hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8
)
FILES = {
    "config.json": CONFIG.to_json_string().encode(),
    "tokenizer.json": Tokenizer(models.WordLevel({"a": 0})).to_str().encode(),
    "model.safetensors": save(BertModel(CONFIG).state_dict()),
}
# The hub's address is read on import, so the loading needs a process of its own. It loads once for each line.
LOADER = """
import sys
from transformers import AutoModel
from qgen_core import QGenError, hub

for _ in sys.stdin:
    try:
        hub.load_tokenizer("test/tiny")
        print(type(hub.load_pretrained(AutoModel, "test/tiny")).__name__, flush=True)
    except QGenError as error:
        print(error, flush=True)
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        if "/tree/" in self.path:
            listing = [{"type": "file", "path": n, "size": len(d), "oid": COMMIT} for n, d in FILES.items()]
        else:
            listing = {"id": "test/tiny", "sha": COMMIT, "siblings": [{"rfilename": n} for n in FILES]}
        body = FILES.get(name) or json.dumps(listing).encode()
        cut = self.server.cuts_off and name == "model.safetensors" and self.command == "GET"
        self.send_response(200)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(100 if cut else len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:100] if cut else body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def test_an_interrupted_download_and_a_damaged_file_are_explained_and_recovered_from(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        places = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_CACHE": str(tmp_path)}
        command, pipes = [sys.executable, "-c", LOADER], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, env=os.environ | places, text=True, **pipes) as loader:

            def load():
                print(file=loader.stdin, flush=True)
                return loader.stdout.readline().strip()

            hub.cuts_off = True
            assert "could not be downloaded" in load()
            hub.cuts_off = False
            assert load() == "BertModel"

            for name in ("model.safetensors", "tokenizer.json"):
                next(tmp_path.rglob(name)).write_bytes(b"damaged")
                assert "was damaged and has been removed" in load()
                assert load() == "BertModel"
            hub.shutdown()
            hub.server_close()
            assert load() == "BertModel"


def test_damaged_shipped_weights_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "FOLDER", tmp_path)
    (tmp_path / "blanks.safetensors").write_bytes(b"damaged")
    with pytest.raises(DamagedWeights, match=r"blanks\.safetensors is missing or damaged"):
        weights.load(nn.Linear(1, 1), "blanks")
