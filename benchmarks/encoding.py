"""The reference beside each engine, on one core, in MB/s of CPU time.

    python benchmarks/encoding.py [SPEC...] [--megabytes 2] [--corpus NAME...] [--engine NAME...]

Each corpus is encoded twice: with an empty cache, then again. Loading and compiling are not timed.
Run it in an environment with each line of tokenizers to time both.
"""

import argparse
import random
import time

import corpora
import peers
from tokspec.sources.specs import open_source

ENGINES = {
    **dict.fromkeys(["gpt2", "cl100k_base"], ("tiktoken", "tokenizers", "educational")),
    **dict.fromkeys(["t5", "mistral-v1"], ("sentencepiece", "tokenizers")),
    **dict.fromkeys(["xlm-roberta", "bert-base-uncased", "qwen3"], ("tokenizers",)),
}
WARM_UP = ["Warm up the tables, which are built on first use.", "é 低 😀 ①"]


def short_strings(size):
    return [line for document in corpora.prose(size) for line in document.splitlines() if line]


def emoji(size):
    """Prose with an emoji after every third word."""
    chooser, faces = random.Random(0), [*map(chr, range(0x1F600, 0x1F650)), "👍🏽", "👨‍👩‍👧", "❤️"]
    documents = (document.split(" ") for document in corpora.prose(size * 4 // 5))
    return [
        " ".join(w + chooser.choice(faces) * (n % 3 == 0) for n, w in enumerate(words)) for words in documents
    ]


def mixed(size):
    prose = corpora.prose(size // 2)
    documents = [*prose, *corpora.code(size - len("".join(prose).encode()))]
    random.Random(0).shuffle(documents)
    return documents


CORPORA = {
    f.__name__: f for f in (corpora.prose, corpora.code, corpora.multilingual, emoji, short_strings, mixed)
}


def megabytes_a_second(encoders, documents):
    """They take turns, a tenth of the corpus at a time, so that a busy spell of the machine slows them all."""
    seconds, step = dict.fromkeys(encoders, 0.0), len(documents) // 10 + 1
    for first in range(0, len(documents), step):
        for name, encode in encoders.items():
            start = time.process_time()
            for document in documents[first : first + step]:
                encode(document)
            seconds[name] += time.process_time() - start
    return {name: len("".join(documents).encode()) / spent / 1e6 for name, spent in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("specs", nargs="*", default=list(ENGINES))
    parser.add_argument("--megabytes", type=float, default=2)
    parser.add_argument("--corpus", nargs="+", choices=CORPORA, default=list(CORPORA)[:-1])
    parser.add_argument("--engine", nargs="+")
    given = parser.parse_args()
    texts = {name: CORPORA[name](int(given.megabytes * 1e6)) for name in given.corpus}
    for source in map(open_source, given.specs):
        for corpus, documents in texts.items():
            engines = given.engine or ENGINES[source.spec.name]
            encoders = {name: getattr(peers, name)(source) for name in ("reference", *engines)}
            _, *passes = (megabytes_a_second(encoders, part) for part in (WARM_UP, documents, documents))
            row = [f"{source.spec.name:18}{corpus:14}"]
            for name in encoders:
                cells = (
                    f"{speeds[name]:.2f} ({speeds['reference'] / speeds[name]:.2f}x)" for speeds in passes
                )
                row.append(f"{name} {', '.join(cells)}")
            print(*row, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
