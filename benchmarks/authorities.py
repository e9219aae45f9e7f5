"""Compares the reference with each tokenizer's authority, in ids and decoded text, in each mode.

    python benchmarks/authorities.py published [SPEC...] [--strings 100000] [--megabytes 2]
    python benchmarks/authorities.py random [--count 500]

SPEC is anything that a command takes. The exit status is 1 if there is any mismatch.
"""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import corpora
from tokspec.sources.specs import open_source

# In place of this folder, where this file would hide tests/exactness.
sys.path[0] = str(Path(__file__).parent.parent / "tests")
from exactness import samples, trials  # noqa: E402
from exactness.authorities import authority_of, mismatches  # noqa: E402

CATALOGUE = "gpt2 cl100k_base o200k_base t5 mistral-v1 llama3 qwen3 deepseek-v3 tekken smollm2"
CATALOGUE += " bert-base-uncased xlm-roberta"
ON_THE_HUB = [
    "hf:google-t5/t5-small",
    "hf:google-bert/bert-base-multilingual-cased",
    "hf:FacebookAI/xlm-roberta-base/sentencepiece.bpe.model",
]


def published(options):
    folders = filter(None, os.environ.get("TOKSPEC_VOCAB_PATH", "").split(os.pathsep))
    files = [str(f) for folder in folders for f in sorted(Path(folder).glob("[lm]*.tokenizer.json"))]
    real_text = corpora.multilingual(int(options.megabytes * 1e6)) if options.megabytes else []
    code_points = [] if options.no_code_points else samples.every_code_point()
    for name in options.specs or [*CATALOGUE.split(), *ON_THE_HUB, *files]:
        source = open_source(name, offline=name.endswith("k_base"))
        tokenizer, authority = source.tokenizer, authority_of(source)
        texts, ids = samples.seeded_texts(tokenizer, options.strings), samples.seeded_ids(tokenizer, 5000)
        found = list(mismatches(tokenizer, authority, texts, ids))
        # These texts hold no special token, so one mode stands for all.
        found += mismatches(tokenizer, authority, [*code_points, *real_text], modes=authority.modes[-1:])
        print(
            f"{name}: {len(found)} mismatches",
            *(ascii(one)[:300] for one in found[:3]),
            sep="\n  ",
            flush=True,
        )
        yield len(found)


def random(options):
    for trial in (trials.pipeline_trial, trials.model_trial):
        used, failed = Counter(), 0
        for seed in range(options.first, options.first + options.count):
            with TemporaryDirectory() as folder:
                kinds, found = trial(seed, Path(folder), options.strings)
            used.update(kinds)
            if found:
                failed += 1
                print(
                    f"seed {seed}: {len(found)} mismatches:",
                    ascii(min(found, key=lambda one: len(one[1])))[:300],
                )
        rarest, times = used.most_common()[-1]
        print(f"{trial.__name__}: {failed} of {options.count} differ. {len(used)} parts, {rarest} {times}x")
        yield failed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    first, second = commands.add_parser("published"), commands.add_parser("random")
    first.add_argument("specs", nargs="*")
    first.add_argument("--strings", type=int, default=100_000)
    first.add_argument("--megabytes", type=float, default=2, help="of real multilingual text")
    first.add_argument("--no-code-points", action="store_true")
    first.set_defaults(run=published)
    second.add_argument("--count", type=int, default=500)
    second.add_argument("--first", type=int, default=0, help="the first seed")
    second.add_argument("--strings", type=int, default=100)
    second.set_defaults(run=random)
    arguments = parser.parse_args()
    sys.exit(sum(arguments.run(arguments)) > 0)
