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


def megabytes_a_second(encode, documents):
    start = time.process_time()
    for document in documents:
        encode(document)
    seconds = time.process_time() - start
    return len("".join(documents).encode()) / seconds / 1e6


def two_passes(encode, documents):
    megabytes_a_second(encode, WARM_UP)
    return megabytes_a_second(encode, documents), megabytes_a_second(encode, documents)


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
            own = two_passes(peers.reference(source), documents)
            row = [f"{source.spec.name:18}{corpus:14}reference {own[0]:.1f}, {own[1]:.1f}"]
            for engine in given.engine or ENGINES[source.spec.name]:
                other = two_passes(getattr(peers, engine)(source), documents)
                row.append(
                    f"{engine} {other[0]:.2f}, {other[1]:.2f} ({own[0] / other[0]:.2f}x, {own[1] / other[1]:.2f}x)"
                )
            print(*row, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
