"""The reference's speed against the engines, on one thread and by CPU time.

    python benchmarks/models.py [SPEC...] [--megabytes 2]

Each corpus is encoded twice: with an empty cache, then again. Loading and compiling are not timed.
"""

import argparse
import os
import time

import corpora
from tokspec.sources.specs import open_source
from tokspec_reference.tokenizer import Tokenizer

os.environ["TOKENIZERS_PARALLELISM"] = "false"

SPECS = ["t5", "xlm-roberta", "bert-base-uncased", "mistral-v1", "gpt2", "llama3", "qwen3", "deepseek-v3"]
WARM_UP = ["Warm up the tables, which are built on first use.", "é 低 😀 ①"]


def tokenizers_file(source):
    """mistral-v1 names no tokenizer.json, so one with its vocabulary is looked for by name."""
    folders = os.environ.get("TOKSPEC_VOCAB_PATH", "").split(os.pathsep)
    named = (
        os.path.join(folder, f"{source.spec.name.replace('-', '_')}.tokenizer.json") for folder in folders
    )
    return source.published("tokenizer-json") or next(filter(os.path.exists, named))


def megabytes_a_second(encode, documents):
    start = time.process_time()
    for document in documents:
        encode(document)
    return sum(len(document.encode()) for document in documents) / (time.process_time() - start) / 1e6


def two_passes(encode, documents):
    megabytes_a_second(encode, WARM_UP)
    return megabytes_a_second(encode, documents), megabytes_a_second(encode, documents)


def main(specs, size):
    import tokenizers

    texts = {corpus.__name__: corpus(size) for corpus in (corpora.prose, corpora.code, corpora.multilingual)}
    print(f"MB/s, first and second pass, against tokenizers {tokenizers.__version__}")
    for name in specs:
        source = open_source(name)
        for corpus, documents in texts.items():
            engine = tokenizers.Tokenizer.from_file(str(tokenizers_file(source)))
            theirs = two_passes(lambda text, engine=engine: engine.encode(text).ids, documents)
            ours = two_passes(Tokenizer(source.spec, source.vocabulary).encode, documents)
            figures = (
                f"{own:5.2f} / {other:4.2f} = {own / other:4.1f}x"
                for own, other in zip(ours, theirs, strict=True)
            )
            print(f"{name:18} {corpus:13}", *figures, sep="   ", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("specs", nargs="*", default=SPECS)
    parser.add_argument("--megabytes", type=float, default=2)
    options = parser.parse_args()
    main(options.specs, int(options.megabytes * 1e6))
