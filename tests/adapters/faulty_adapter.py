"""An adapter for the spec `bytes` with one fault: faulty_adapter.py FAULT [FILE_FOR_PROCESS_IDS]"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

FAULT = sys.argv[1]
FATAL = "\u200d"
LINE_LIMITS = {"go-habits": 65_536, "larger-buffer": 200_000}


def encode(text):
    ids = list(text.encode())
    if FAULT == "slow":
        time.sleep(0.01)
    if FAULT == "crashes-on-all" or (FAULT == "crashes" and FATAL in text):
        print("panic: out of range", file=sys.stderr, flush=True)
        os.kill(os.getpid(), 9)
    if FAULT == "hangs-with-a-child":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        Path(sys.argv[2]).write_text(f"{os.getpid()} {child.pid}\n")
    if FAULT == "hangs-with-a-child" or (FAULT == "hangs" and text == "ab" + FATAL):
        time.sleep(60)
    odd = {"strings": list(text), "floats": [n + 0.5 for n in ids], "booleans": [True], "objects": {"0": 97}}
    return odd.get(FAULT, ids or None if FAULT == "go-habits" else ids)


def lines_for(texts):
    results = [encode(text) for text in texts]
    reply = json.dumps({"results": results})
    lookalike = json.dumps({"results": [[1]] * len(texts)})
    if FAULT == "oversized":
        for _ in range(300):
            sys.stdout.write("x" * 1_000_000)
    if FAULT == "whole-error" and any(FATAL in text for text in texts):
        return ['{"error": "no joiners"}']
    return {
        "log-before": ["loading...", reply],
        "log-after": [reply, "done"],
        "json-log-after": [reply, '{"level": "info"}'],
        "error-log-after": [reply, '{"level": "warn", "error": "cache miss"}'],
        "error-log-before": ['{"level": "warn", "error": "cache miss"}', reply],
        "lookalike-before": [lookalike, reply],
        "lookalike-after": [reply, lookalike],
        "replies-twice": [reply, reply],
        "too-few": [json.dumps({"results": results[1:]})],
        "indented": [json.dumps({"results": results}, indent=1)],
    }.get(FAULT, [reply])


sys.stdout = os.fdopen(1, "w", buffering=1_000_000)
if FAULT == "records-its-id":
    Path(sys.argv[2]).write_text(f"{os.getpid()}\n")
if FAULT == "cannot-start":
    sys.exit("ImportError: no module named my_port")
for line in sys.stdin:
    if len(line) > LINE_LIMITS.get(FAULT, len(line)):
        sys.exit(0 if FAULT == "go-habits" else "token too long")
    request = json.loads(line)
    if request["op"] == "hello":
        modes = {"go-habits": None, "unknown-mode": ["raw"]}.get(FAULT, ["plain"])
        protocol = 2 if FAULT == "other-protocol" else 1
        print(json.dumps({"protocol": protocol, "ops": ["encode"], "modes": modes}), flush=True)
        continue
    print("\n".join(lines_for(request["texts"])), flush=FAULT != "no-flush")
    if FAULT.startswith("exits-early"):
        sys.exit(int(FAULT.endswith("badly")))
if FAULT in ("ignores-the-end", "records-its-id"):
    time.sleep(60)
print("goodbye")
