"""How many planted faults the standard suite catches through `encode` alone, beside the public vectors.

    python benchmarks/planted_faults.py [--set first|habits] [--diagnose] [--vectors FOLDER] [WORD...]

Words choose faults by SPEC/NAME. With --diagnose each fault also goes through `tokspec.check`, and its
causes are compared with those that are true of it. A fault that the suite misses is searched for with
other texts, to tell a miss from a fault that changes no id.
"""

import argparse
import csv
import random
import shlex
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import tokspec
from faults.habits import habit_faults
from faults.planted import all_faults, setting
from tokspec.cases.material import Material
from tokspec.cases.model import ANY_MODE
from tokspec.cases.suite import build_suite
from tokspec.sources.specs import open_source
from tokspec_adapters.workers.serve import serve

SEARCH_TEXTS = 60_000
SETS = {"first": all_faults, "habits": habit_faults}


@cache
def source_and_suite(spec):
    source = open_source(spec)
    return source, build_suite(source, golden=False)


def differs(port, text, mode, expected):
    try:
        return port.encode(text, mode) != expected
    except BaseException:  # A Rust panic too.
        return True


def first_catch(port, suite):
    for group in suite.groups:
        mode = "plain" if group.mode == ANY_MODE else group.mode
        if group.op == "encode" and mode in port.modes:
            for text, expected in zip(group.inputs, group.expected, strict=True):
                if differs(port, text, mode, expected):
                    return group.name
    return None


def first_difference(port, spec, texts, modes=("plain",)):
    tokenizer = source_and_suite(spec)[0].tokenizer
    for text in texts:
        for mode in modes if tokenizer.holds_token(text) else ["plain"]:
            if differs(port, text, mode, tokenizer.encode(text, mode)):
                return text
    return None


@cache
def other_texts(spec):
    """Real text, and random tokens and characters run together, none of it made the suite's way."""
    import corpora

    chooser, tokenizer = random.Random(1), source_and_suite(spec)[0].tokenizer
    tokens = list(Material(tokenizer).token_texts.values())
    pools = [tokens, tokens[:2_000], [token for token in tokens if not token.strip().isalpha()]]
    mixed = ["".join(chooser.choice(chooser.choice(pools)) for _ in range(6)) for _ in range(SEARCH_TEXTS)]
    characters = [chr(number) for number in range(0x3100)]
    pools += [characters, characters[:0x80], list(filter(str.isspace, characters)), " \n\r\t'", "aA1sé中!"]
    pools += [list(tokenizer.vocabulary.ids), [token.text for token in tokenizer.added_tokens] or tokens]
    mixed += [
        "".join(chooser.choice(chooser.choice(pools)) for _ in range(chooser.randint(1, 5)))
        for _ in range(2 * SEARCH_TEXTS)
    ]
    return [*mixed, *corpora.prose(500_000), *corpora.code(500_000), *corpora.multilingual(300_000)]


def public_texts(folder):
    inputs = (folder / "llama.cpp/ggml-vocab-gpt-2.gguf.inp").read_bytes().decode()
    with (folder / "jtokkit/cl100k_base_encodings.csv").open(encoding="utf-8", newline="") as file:
        return inputs.split("\n__ggml_vocab_test__\n") + [row[0] for row in list(csv.reader(file))[1:] if row]


def causes_of(fault, set_name):
    command = shlex.join(
        [sys.executable, __file__, "--set", set_name, "--serve", f"{fault.spec}/{fault.name}"]
    )
    [result] = tokspec.check(fault.spec, f"cmd:{command}", golden=False, timeout=60).results
    return result.findings


def serve_fault(name, faults):
    port = next(fault for fault in faults if f"{fault.spec}/{fault.name}" == name).build()
    worker = argparse.Namespace(name=name, version="", modes=port.modes, encode=port.encode)
    serve(lambda: worker)


def with_right_ports(faults):
    right = {
        fault.spec: replace(fault, name="right", plant=setting(), cause=None, also_true=())
        for fault in faults
    }
    return [*right.values(), *faults]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--set", choices=SETS, default="first")
    parser.add_argument("--diagnose", action="store_true")
    parser.add_argument("--vectors", type=Path, help="a folder with llama.cpp's and jtokkit's vectors")
    parser.add_argument("--serve", help=argparse.SUPPRESS)
    given = parser.parse_args()
    faults = with_right_ports(SETS[given.set]())
    if given.serve:
        return serve_fault(given.serve, faults)
    vectors, score = public_texts(given.vectors) if given.vectors else [], Counter()
    for fault in faults:
        name, started = f"{fault.spec}/{fault.name}", time.monotonic()
        if given.words and not any(word in name for word in given.words):
            continue
        port = fault.build()
        caught = first_catch(port, source_and_suite(fault.spec)[1])
        if fault.name == "right":
            outcome = "FALSE ALARM" if caught else "right port, no finding"
        elif caught:
            outcome = "caught"
        else:
            witness = first_difference(port, fault.spec, other_texts(fault.spec), port.modes)
            outcome = "changes no id that was found" if witness is None else "MISSED"
            caught = witness and ascii(witness[:100])
        score[outcome] += 1
        score["caught by the public vectors"] += first_difference(port, fault.spec, vectors) is not None
        findings = causes_of(fault, given.set) if given.diagnose and outcome == "caught" else []
        causes = {finding.cause for finding in findings}
        verdict = ""
        if findings:
            wrong = causes - {fault.cause, *fault.also_true, "unexplained"}
            lacking = fault.cause and fault.cause not in causes
            verdict = "WRONG CAUSE" if wrong else "CAUSE NOT NAMED" if lacking else "unexplained"
            score[
                verdict := "cause named" if verdict == "unexplained" and causes - {verdict} else verdict
            ] += 1
        print(
            f"{name:45} {outcome} ({caught or ''}) {verdict} {time.monotonic() - started:.1f} s", flush=True
        )
        for finding in findings:
            print(
                f"    {finding.cause} x{finding.count} {finding.text[:30]!a}: {finding.summary[:170]}",
                flush=True,
            )
    print(*(f"{count:4} {what}" for what, count in score.items()), sep="\n")
    return None


if __name__ == "__main__":
    main()
