"""What ten times the input costs the reference, for each kind of model, on real text and on long runs.

python benchmarks/scaling.py [CHARACTERS]

CHARACTERS is the smaller size, 100,000 by default. Times are CPU seconds with an empty cache, the
median of three.
"""

import sys
import time
from statistics import median

import corpora
import peers
from tokspec.sources.specs import open_source

SPECS = ["cl100k_base", "gpt2", "mistral-v1", "t5", "bert-base-uncased", "characters", "bytes", "subword-nmt"]


def seconds(source, text):
    encode = peers.reference(source)
    encode("Warm up é 低 😀 " * 9)
    start = time.process_time()
    encode(text)
    return time.process_time() - start


def main(size=100_000):
    texts = {"prose": "".join(corpora.prose(11 * size))}
    texts |= {repr(unit): unit * 10 * size for unit in ("a", " ", "中")}
    for source in map(open_source, SPECS):
        cells = []
        for name, text in texts.items():
            rounds = [(seconds(source, text[:size]), seconds(source, text[: 10 * size])) for _ in range(3)]
            small, large = map(median, zip(*rounds, strict=True))
            cells.append(f"{name} {large:.2f} s, {large / small:.1f}x")
        print(f"{source.spec.name:18}", *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
