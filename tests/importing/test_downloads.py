"""Downloads, against a server on the loopback address."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from support import run_tokspec
from tokspec.sources.specs import source_of
from tokspec_adapters.spec_writer import spec_yaml
from tokspec_reference.errors import VocabularyError
from tokspec_reference.spec import spec_from_fields

CONTENT = b"[UNK]\nhello\n" + b"".join(b"word%d\n" % number for number in range(5000))
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(401 if "gated" in self.path else 404 if "missing" in self.path else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(
            {"/interrupted": CONTENT[:9000], "/corrupt": CONTENT.upper()}.get(self.path, CONTENT)
        )

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKSPEC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    with HTTPServer(("127.0.0.1", 0), Publisher) as running:
        running.requests, running.url = [], f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def fields(*addresses):
    vocabulary = {"format": "vocab-txt", "sha256": SHA256, "from": list(addresses)}
    method = {"unicode": {"version": "16.0"}, "model": {"kind": "lookup"}, "vocabulary": vocabulary}
    return {"tokspec": 1, "name": "remote", **method}


def encode_hello(*addresses, offline=False):
    return source_of(spec_from_fields(fields(*addresses)), offline).tokenizer.encode("hello")


def cached(tmp_path):
    return [file.name for file in (tmp_path / "cache").rglob("*") if file.is_file()]


@pytest.mark.parametrize(
    ("path", "reason"),
    [("/interrupted", "download failed"), ("/corrupt", "another hash"), ("/missing", "HTTP 404")],
)
def test_a_bad_download_never_enters_the_cache(server, tmp_path, path, reason):
    with pytest.raises(VocabularyError, match=f"(?s){reason}.*TOKSPEC_VOCAB_PATH"):
        encode_hello(server.url + path)
    assert cached(tmp_path) == []


def test_the_next_address_is_tried_and_the_file_is_fetched_once(server, tmp_path):
    for _ in range(2):
        assert encode_hello(f"{server.url}/corrupt", f"{server.url}/good") == [1]
    assert server.requests == ["/corrupt", "/good"]
    assert cached(tmp_path) == [SHA256]


def test_a_damaged_copy_in_the_cache_is_replaced(server, tmp_path):
    encode_hello(f"{server.url}/good")
    (tmp_path / "cache" / "vocabularies" / SHA256).write_bytes(b"[UNK]\nother\nhello\n")
    assert encode_hello(f"{server.url}/good") == [1]


def test_offline_makes_no_request(server):
    with pytest.raises(VocabularyError, match="offline"):
        encode_hello(f"{server.url}/good", offline=True)
    assert server.requests == []


@pytest.mark.parametrize("command", [("encode", "spec.yaml", "--jsonl"), ("import", "hf:someone/gated")])
def test_a_gated_model_says_how_to_supply_it(server, tmp_path, command):
    (tmp_path / "spec.yaml").write_text(spec_yaml(fields("hf:someone/gated/vocab.txt")))
    hub = {"HF_ENDPOINT": server.url, "HF_HOME": str(tmp_path / "hub"), "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
    done = run_tokspec(*command, stdin='"hello"\n', cwd=tmp_path, env=hub)
    assert done.returncode == 2
    assert "accept its terms" in done.stderr
    assert any("gated" in path for path in server.requests)


def test_a_download_past_the_size_limit_is_refused(server, tmp_path, monkeypatch):
    monkeypatch.setattr("tokspec.sources.download.MAX_FILE_BYTES", 1_000)
    with pytest.raises(VocabularyError, match="larger than 1,000 bytes"):
        encode_hello(f"{server.url}/whole")
    assert cached(tmp_path) == []
