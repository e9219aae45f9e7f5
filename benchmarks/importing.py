"""Importing a large tokenizer.json against loading it in tokenizers, by CPU time.

    python benchmarks/importing.py [FILE] [--megabytes 30]

Without a file, qwen3's is grown to the size with more merges. Both commands run in a new process.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tokspec.sources.specs import open_source

LOAD = "import sys, tokenizers; tokenizers.Tokenizer.from_file(sys.argv[1])"


def grow(path, size):
    original = open_source("qwen3").published("tokenizer-json")
    document, chooser = json.loads(original.read_bytes()), random.Random(0)
    ids, merges = document["model"]["vocab"], document["model"]["merges"]
    short, wanted = [token for token in ids if len(token) < 6], len(ids) * size / original.stat().st_size
    while len(ids) < wanted:
        if "".join(pair := chooser.sample(short, 2)) not in ids:
            ids["".join(pair)] = len(ids)
            merges.append(pair)
    for number, token in enumerate(document["added_tokens"], len(ids)):
        token["id"] = number
    path.write_text(json.dumps(document, ensure_ascii=False, indent=2), "utf-8")
    return path


def cpu_seconds(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--megabytes", type=float, default=30)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        file = options.file or grow(Path(folder) / "tokenizer.json", options.megabytes * 1e6)
        theirs, ours = cpu_seconds("-c", LOAD, file), cpu_seconds("-m", "tokspec", "import", file)
        print(
            f"{file.stat().st_size / 1e6:.1f} MB:",
            f"import {ours:.2f} s, tokenizers {theirs:.2f} s, {ours / theirs:.1f}x",
        )
