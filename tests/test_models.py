import json
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from sentence_transformers import SentenceTransformer

from summarizers import compare
from summarizers.models.custom_files import whole_folder
from summarizers.models.embeddings import embed
from summarizers.models.hub import MINILM
from summarizers.text.samples import ROOT, samples

FETCH = """
import json
from summarizers import progress
from summarizers.errors import ModelError
from summarizers.models.hub import Pretrained
steps = []
try:
    with progress.listening(lambda step: steps.append(step.label)):
        Pretrained("some/model", ("NAME",)).folder()
except ModelError as error:
    steps.append(str(error))
print(json.dumps(steps))
"""
OFFLINE = """
import sys
def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("network:", details[1:], flush=True)
        raise OSError
sys.addaudithook(refuse)
from summarizers import compare
print([result.error for result in compare(sys.stdin.read()).results if result.error or result.assessment.check_error])
"""


def python(code, stdin=None):
    return subprocess.run(
        [sys.executable, "-c", code], input=stdin, capture_output=True, text=True, cwd=ROOT, check=True
    ).stdout


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in for the model hub, on loopback. It has one file of 3 MB; the value is its list of requests."""
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            self.send_response(200 if self.path.endswith("weights") else 404)
            for name, value in {"X-Repo-Commit": "a" * 40, "ETag": '"abc"', "Content-Length": "3000000"}.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(bytes(3_000_000))

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
        yield requests
        server.shutdown()


def test_a_first_download_shows_its_size_and_a_second_use_asks_nothing(hub):
    assert json.loads(python(FETCH.replace("NAME", "weights")))[-1] == "Downloading some/model: 3 of 3 MB"
    hub.clear()
    assert json.loads(python(FETCH.replace("NAME", "weights"))) == hub == []


def test_a_failed_download_names_the_model(hub):
    assert json.loads(python(FETCH.replace("NAME", "absent")))[-1].startswith("some/model could not be downloaded")


def test_with_the_models_cached_a_comparison_opens_no_connection():
    text = samples()["abstract"].text
    compare(text)
    assert python(OFFLINE, text) == "[]\n"


def test_a_partly_cached_model_gets_its_settings(tmp_path, monkeypatch):
    """The built-in method fetches three files. Without the rest, sentence-transformers guesses how to pool."""
    cached = MINILM.folder()
    repository = tmp_path / cached.parents[1].name
    shutil.copytree(cached.parents[1] / "refs", repository / "refs")
    (folder := repository / "snapshots" / cached.name).mkdir(parents=True)
    for name in MINILM.files:
        (folder / name).symlink_to(cached / name)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert whole_folder(MINILM.repository) == folder
    assert (folder / "modules.json").exists() and (folder / "1_Pooling/config.json").exists()


def test_unpadded_embeddings_are_those_of_sentence_transformers():
    sentences = ["Stop warfarin.", *samples()["abstract"].text.split(". ") * 3, "very " * 400]
    expected = SentenceTransformer(str(whole_folder(MINILM.repository))).encode(sentences)
    assert abs(embed(sentences) - expected).max() < 0.01
