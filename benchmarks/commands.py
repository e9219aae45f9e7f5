"""Wall time of commands, the API and pytest, beside tiktoken doing the same work alone.

python benchmarks/commands.py [--exhaustive]
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import peers
from processes import TOKSPEC, best_of, cost
from tokspec.cases.suite import build_suite
from tokspec.sources.specs import open_source

ALONE = """
import json, sys, tiktoken, tiktoken.load
ranks = tiktoken.load.load_tiktoken_bpe({path!r})
encoding = tiktoken.Encoding("timed", pat_str={pattern!r}, mergeable_ranks=ranks, special_tokens={{}})
for text in json.load(open(sys.argv[1])):
    encoding.encode_ordinary(text)
"""
TEST = 'def test_it(tokspec_check):\n    tokspec_check("cl100k_base", "tiktoken")\n'


def main(folder):
    source = open_source("cl100k_base")
    ranks = source.published("tiktoken")
    env = {"TOKSPEC_CACHE": str(folder), "TOKSPEC_VOCAB_PATH": str(ranks.parent), "TIKTOKEN_CACHE_DIR": ""}
    alone = [
        sys.executable,
        "-c",
        ALONE.format(path=str(ranks), pattern=peers.tiktoken_arguments(source)["pat_str"]),
    ]
    texts = [text for group in build_suite(source).groups if group.op == "encode" for text in group.inputs]
    (folder / "suite.json").write_text(json.dumps(texts))
    (folder / "line.json").write_text(json.dumps(["Hello, world!"]))
    (folder / "test_it.py").write_text(TEST)
    check = [*TOKSPEC, "check", "cl100k_base", "-e", "tiktoken"]
    api = [sys.executable, "-c", "import tokspec; assert tokspec.check('cl100k_base', 'tiktoken')"]
    pin = ["cl100k_base", "-e", "tiktoken", "--lock", folder / "tokspec.lock"]
    rows = [
        ("--help", 5, [*TOKSPEC, "--help"]),
        ("encode, one line", 5, [*TOKSPEC, "encode", "cl100k_base", "Hello, world!"]),
        ("tiktoken alone, one line", 5, [*alone, folder / "line.json"]),
        ("check, first run", 1, check),
        ("check, repeated", 3, check),
        ("tiktoken alone, the same texts", 3, [*alone, folder / "suite.json"]),
        ("tokspec.check, repeated", 3, api),
        ("pytest, repeated", 2, [sys.executable, "-m", "pytest", "-q", "--rootdir", folder, folder]),
        ("pin", 1, [*TOKSPEC, "pin", *pin]),
        ("check of the pin", 3, [*TOKSPEC, "check", *pin]),
        *[("check, exhaustive", 1, [*check, "--depth", "exhaustive"])] * ("--exhaustive" in sys.argv),
    ]
    for name, count, command in rows:
        print(f"{name:36}{best_of(count, command, env=env):6.2f} s", flush=True)
    diverging = cost([*TOKSPEC, "check", "cl100k_base", "-e", "tokenizers"], env=env, statuses=(1,))
    print(f"{'check of tokenizers, with diagnosis':36}{diverging.seconds:6.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
