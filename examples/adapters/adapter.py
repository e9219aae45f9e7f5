"""A complete adapter. Try it: tokspec check bytes -e 'cmd:python adapter.py'"""

import json
import sys


def encode(text):
    """Call your tokenizer here. This one gives each byte its own id."""
    return list(text.encode("utf-8"))


def attempt(text):
    try:
        return encode(text)
    except Exception as error:
        return {"error": repr(error)}


for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {"protocol": 1, "name": "python-example", "version": "1.0", "ops": ["encode"]}
    else:
        reply = {"results": [attempt(text) for text in request["texts"]]}
    print(json.dumps(reply), flush=True)
