"""Times proofs, lint, and the catalogue's patterns on long runs. Times are CPU seconds.

python benchmarks/proofs.py [RUN_LENGTH]
"""

import sys
import time
from functools import partial

from tokspec.diff.compare import compare
from tokspec.lint.checks import lint
from tokspec.sources.specs import open_source, source_of
from tokspec_reference.errors import VocabularyError
from tokspec_reference.pattern.backtracking import refuse_slow
from tokspec_reference.pattern.matcher import matcher
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import catalogue, step_kind

R50K = r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s"
FIRST_CL100K = (
    r"{contractions}|[^\r\n\p{L}\p{N}]?\p{L}+|{digits}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
RUNS = [" ", "\n", "A", "7", "\u0301", "!", " \n", "Aª"]


def timed(work):
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def split_of(name, changes):
    return source_of(open_source(name).spec.changed({"model": None, "vocabulary": None} | changes))


def verdicts():
    without_slash = open_source("o200k_base").spec["split"][0]["pattern"].replace("/", "")
    for label, name, changes in [
        ("GPT-2, and r50k", "gpt2", {"split": [{"pattern": R50K}], "dialect": "fancy-regex"}),
        ("cl100k, now and as first published", "cl100k_base", {"split.pattern": FIRST_CL100K}),
        ("cl100k, and as Oniguruma reads it", "cl100k_base", {"dialect": "oniguruma"}),
        ("o200k, with and without /", "o200k_base", {"split.pattern": without_slash}),
        ("o200k, on Unicode 16 and 15", "o200k_base", {"unicode.version": "15.0"}),
    ]:
        found, seconds = timed(partial(compare, split_of(name, {}), split_of(name, changes)))
        witness = ascii(found.witness.text) if found.witness else ""
        print(f"diff  {label:36} {seconds:6.3f}  {found.verdict} {witness}")


def lints():
    for name in ("gpt2", "cl100k_base", "o200k_base", "t5"):
        try:
            print(f"lint  {name:36} {timed(partial(lint, open_source(name, offline=True)))[1]:6.3f}")
        except VocabularyError:
            print(f"lint  {name:36} needs its vocabulary")


def long_runs(length):
    patterns = {}
    for name in catalogue():
        spec = open_source(name).spec
        for _, step in spec.steps():
            if (kind := step_kind(step)) in ("pattern", "replace", "pad"):
                written = build_pattern(step) if kind == "pattern" else step[kind]
                patterns.setdefault(parse(written, spec.semantics(step)), name)
    print(f"\nSlowest run of {length:,}, its ratio to a run a tenth as long, and the backtracking check:")
    for pattern, name in patterns.items():
        spans = matcher(pattern.tree).spans
        spans("a"), spans("é")

        def seconds(run, size, spans=spans):
            return timed(partial(spans, run * (size // len(run)) + "x"))[1]

        worst, run = max((seconds(run, length), run) for run in RUNS)
        ratio, check = worst / seconds(run, length // 10), timed(partial(refuse_slow, pattern))[1]
        print(f"{name:24} {pattern.source[:24]!a:36} {run!a:9} {worst:6.3f} {ratio:5.1f}x {check:6.3f}")


if __name__ == "__main__":
    verdicts()
    lints()
    long_runs(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
