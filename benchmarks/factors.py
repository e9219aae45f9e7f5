"""What factors cost: CPU time with case and joining factors, over that of the same tokenizer without.

    python benchmarks/factors.py [--corpus prose|code|multilingual] [--megabytes 2] [--spec gpt2 ...]

Each run starts with empty caches, and the best of three counts. A spec without factors gets those of
lossless-factors; lossless-factors itself is first fitted to the corpus.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import process_time

import corpora
from tokspec.factoring.fitting import fit_factored
from tokspec.sources.specs import open_source, source_of
from tokspec_adapters.source import Source
from tokspec_reference.spec import Spec, spec_from_fields
from tokspec_reference.tokenizer import build_tokenizer


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def timings(spec: Spec, source: Source, lines: list[str]) -> tuple[float, float]:
    """To set up and encode, and to decode."""
    start = process_time()
    tokenizer = build_tokenizer(spec, source.vocabulary)
    ids = list(map(tokenizer.encode, lines))
    return process_time() - start, seconds(lambda: list(map(tokenizer.decode, ids)))


def fitted(source: Source, lines: list[str], folder: Path) -> Source:
    fields, files = fit_factored(source, lines, "fitted", 8000)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return source_of(spec_from_fields(fields, folder))


def compare(name: str, source: Source, lines: list[str]) -> None:
    factors = source.spec.get("factors") or open_source("lossless-factors").spec["factors"]
    specs = [source.spec.changed({"factors": section}) for section in (None, factors)]
    timings(specs[1], source, lines[:1])  # Reads the vocabulary and the Unicode tables, for both.
    rounds = [[timings(spec, source, lines) for spec in specs] for _ in range(3)]
    for index, job in enumerate(["encode", "decode"]):
        plain, factored = (min(each[side][index] for each in rounds) for side in (0, 1))
        print(f"{name:18} {job}  without {plain:6.2f} s  with {factored:6.2f} s  {factored / plain:5.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times a tokenizer with and without factors.")
    parser.add_argument("--corpus", choices=["prose", "code", "multilingual"], default="prose")
    parser.add_argument("--megabytes", type=float, default=2)
    parser.add_argument("--spec", action="append")
    arguments = parser.parse_args()
    documents = getattr(corpora, arguments.corpus)(int(arguments.megabytes * 1e6))
    lines = [line for document in documents for line in document.splitlines()]
    for name in arguments.spec or ["lossless-factors", "gpt2", "t5"]:
        with tempfile.TemporaryDirectory() as folder:
            source = open_source(name)
            compare(
                name, fitted(source, lines, Path(folder)) if source.spec.get("factors") else source, lines
            )


if __name__ == "__main__":
    main()
