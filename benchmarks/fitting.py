"""Compares `tokspec fit` with subword-nmt and with the trainer of tokenizers 0.23: merges, CPU time, memory.

python benchmarks/fitting.py [--megabytes 5] [--merges 8000] [--corpus prose multilingual code]

Each learner is a whole process, on one thread. The exit status is 1 if any merges differ.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import corpora

TRAIN_WITH_TOKENIZERS = """
import sys
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
corpus, size, output = sys.argv[1:]
tokenizer = Tokenizer(models.BPE())
tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
alphabet = pre_tokenizers.ByteLevel.alphabet()
trainer = trainers.BpeTrainer(vocab_size=int(size), min_frequency=2, initial_alphabet=alphabet)
tokenizer.train([corpus], trainer)
tokenizer.save(output)
"""
TRAIN_WITH_SUBWORD_NMT = """
import sys
from subword_nmt.learn_bpe import learn_bpe
corpus, merges, output = sys.argv[1:]
with open(corpus, encoding="utf-8") as lines, open(output, "w", encoding="utf-8") as codes:
    learn_bpe(lines, codes, int(merges))
"""
# A child's peak memory starts from its parent's, so a small process stands between.
TIME_COMMAND = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    merges: list[list[str]]

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s {self.megabytes:5.0f} MB"


def timed(*arguments: object) -> tuple[float, float]:
    command = [sys.executable, "-c", TIME_COMMAND, sys.executable, *map(str, arguments)]
    environment = os.environ | {"TOKENIZERS_PARALLELISM": "false"}
    seconds, megabytes = subprocess.check_output(command, env=environment).split()
    return float(seconds), float(megabytes)


def tokspec(spec: str, files: list[Path], merges: int) -> Run:
    output = files[0].with_name("fitted.yaml")
    cost = timed("-m", "tokspec", "fit", spec, *files, "--merges", merges, "-o", output, "--force")
    return Run(*cost, json.loads(output.with_name("fitted.vocab.json").read_bytes())["merges"])


def subword_nmt(corpus: Path, merges: int) -> Run:
    output = corpus.with_name("codes")
    cost = timed("-c", TRAIN_WITH_SUBWORD_NMT, corpus, merges, output)
    return Run(*cost, [line.split(" ") for line in output.read_bytes().decode().split("\n")[1:-1]])


def tokenizers(corpus: Path, merges: int) -> Run:
    output = corpus.with_name("tokenizer.json")
    cost = timed("-c", TRAIN_WITH_TOKENIZERS, corpus, 256 + merges, output)
    return Run(*cost, json.loads(output.read_bytes())["model"]["merges"])


def compare(label: str, ours: Run, theirs: Run) -> bool:
    pairs = enumerate(zip(ours.merges, theirs.merges, strict=False), 1)
    first = next((number for number, (left, right) in pairs if left != right), "the end")
    same = ours.merges == theirs.merges
    verdict = f"the same {len(ours.merges):,} merges" if same else f"merges differ from {first}"
    print(
        f"  {label:<12} {theirs}   fit {ours}   {theirs.seconds / ours.seconds:4.1f}x   {verdict}", flush=True
    )
    return same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=5)
    parser.add_argument("--merges", type=int, default=8000)
    kinds = ["prose", "multilingual", "code"]
    parser.add_argument("--corpus", nargs="+", choices=kinds, default=kinds)
    options = parser.parse_args()
    agreed, merges = [], options.merges
    for kind in options.corpus:
        print(f"{kind}, {options.megabytes:g} MB")
        text = "".join(getattr(corpora, kind)(int(options.megabytes * 1e6)))
        with TemporaryDirectory() as folder:
            corpus = Path(folder, "corpus.txt")
            corpus.write_bytes(text.encode())
            for spec, rival in (("gpt2-pattern", tokenizers), ("subword-nmt", subword_nmt)):
                agreed.append(compare(rival.__name__, tokspec(spec, [corpus], merges), rival(corpus, merges)))
            print(f"  {'the text ten times over':<32}fit {tokspec('subword-nmt', [corpus] * 10, merges)}")
    sys.exit(not all(agreed))


if __name__ == "__main__":
    main()
