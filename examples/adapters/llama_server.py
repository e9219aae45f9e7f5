"""An adapter for a server's /tokenize and /detokenize, as llama-server has them.

llama-server -m model.gguf --port 8080 &
tokspec check model.gguf -e 'cmd:python llama_server.py 8080'
"""

import json
import sys
from http.client import HTTPConnection

PORT = int(sys.argv[1])
MODES = ["plain", "special", "framed"]


def ask(path, body, field):
    server = HTTPConnection("127.0.0.1", PORT)
    try:
        server.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
        response = server.getresponse()
        content = response.read().decode(errors="replace")
    finally:
        server.close()
    if response.status != 200:
        return {"error": f"HTTP {response.status}: {content}"}
    return json.loads(content)[field]


def encode(text, mode):
    body = {"content": text, "parse_special": mode != "plain", "add_special": mode == "framed"}
    return ask("/tokenize", body, "tokens")


def hello():
    """An error here says that the run cannot start, so a server that is down or loading is no finding."""
    try:
        first = encode("a", "plain")
    except OSError as error:
        return {"error": f"no server on port {PORT}: {error}"}
    if isinstance(first, dict):
        return first
    return {"protocol": 1, "name": "llama-server", "ops": ["encode", "decode"], "modes": MODES}


for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = hello()
    elif request["op"] == "encode":
        reply = {"results": [encode(text, request["mode"]) for text in request["texts"]]}
    else:
        reply = {"results": [ask("/detokenize", {"tokens": ids}, "content") for ids in request["ids"]]}
    print(json.dumps(reply), flush=True)
