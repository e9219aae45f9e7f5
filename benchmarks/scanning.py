"""`tokspec scan` with two engines beside a plain Python loop over both, and its memory on a larger corpus.

    python benchmarks/scanning.py [--megabytes 100] [--times 10]

The corpus is real prose and code, repeated to the size. The loop is timed on the smaller corpus only.
"""

import argparse
import json
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import peers
from encoding import mixed
from processes import TOKSPEC, cost
from tokspec.sources.specs import open_source

SPEC = "gpt2"


def plain_loop(path):
    source = open_source(SPEC)
    first, second = peers.tiktoken(source), peers.tokenizers(source)
    with open(path, encoding="utf-8") as lines:
        texts = (json.loads(line)["text"] for line in lines)
        print(sum(first(text) != second(text) for text in texts))


def write_corpus(path, size):
    with path.open("w") as file:
        for document in cycle(mixed(min(size, 40_000_000))):
            if (size := size - file.write(json.dumps({"text": document}) + "\n")) <= 0:
                return


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument(
        "--times", type=int, default=10, help="how much larger the second corpus is; 0 for none"
    )
    parser.add_argument("--loop", help=argparse.SUPPRESS)
    parser.add_argument("--write", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.loop or given.write:
        return (
            plain_loop(given.loop) if given.loop else write_corpus(Path(given.write), given.megabytes * 10**6)
        )
    with TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus.jsonl")
        # In a process of its own, since a child's peak size starts from its parent's.
        cost([sys.executable, __file__, "--write", corpus, "--megabytes", given.megabytes])
        scan = [*TOKSPEC, "scan", SPEC, "-e", "tiktoken", "-e", "tokenizers"]
        loop, small = cost([sys.executable, __file__, "--loop", corpus]), cost([*scan, corpus])
        print(f"{given.megabytes} MB: loop {loop.seconds:.1f} s, scan {small.seconds:.1f} s", end=" ")
        print(f"({loop.seconds / small.seconds:.2f}x), {small.megabytes:.0f} MB of memory", flush=True)
        if given.times:
            large = cost([*scan, *[corpus] * given.times])
            growth = large.megabytes / small.megabytes - 1
            print(
                f"{given.times} times that: {large.seconds:.1f} s, {large.megabytes:.0f} MB ({growth:+.0%})"
            )
    return None


if __name__ == "__main__":
    main()
