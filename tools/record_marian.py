"""Records the real Marian's answers for the default tests, which run without it.

    python tools/record_marian.py [--seed N] [--damaged N] [-o FILE]

Needs pymarian. Nothing here asks the reference: the vocabularies are generated, and Marian alone judges them.
"""

import argparse
import hashlib
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from tokspec_adapters.workers.marian_worker import Aborted, Worker

ROOT = Path(__file__).parent.parent
RECORDING = ROOT / "tests" / "factors" / "marian-answers.jsonl"
PUBLIC = ROOT.parent / "shared" / "public-vectors" / "marian"

GROUPS = ["c", "s", "p", "gl", "wb", "cb", "é"]
LEMMAS = [
    "the",
    ",",
    "é",
    "低",
    "😀",
    "c0",
    "a:b",
    ":",
    "a#",
    "a_",
    "\\x7C",
    "@@",
    "a\xa0b",
    "a|b",
    "|",
    "#x",
]
STRAY_LINES = [
    *["_lemma", "_lemma <->", "_lemma <-> _has_lemma", "_c <-> _has_c", "_c <->", "_z <-> _has_z", "_z", "_"],
    *["_has_c", "_has_z", "_has_c x", "_has_lemma", "_c0", "_s1", "_z x", "# note", "#y : _lemma", "\t"],
    *["x", "x :", "x: _lemma", "x : lemma", "x = _lemma", "x : _has_c", "x : _z", "_x : _lemma", "c9 : _c"],
    *[
        "x : _lemma _c",
        "x : _lemma _has_z",
        "x : _lemma _has_lemma",
        "x : _lemma # note",
        "x0 : _c",
        "s9 : _c",
    ],
    *["c9 : _c _has_s", "|c0 : _lemma", "|c9 : _lemma", "|x : _lemma", "x : _lemma _has_c _has_c"],
    *["x|c0 : _lemma\nx : _lemma _has_c", "x|c0 : _lemma _has_s\nx : _lemma _has_c", "_z\nx : _lemma _has_z"],
    *["\ufe0f : _lemma _has_wb", "x : _lemma\r\r"],
]


def vocabulary(chooser: Random, names: list[str]) -> tuple[list[str], list[str]]:
    """The lines of a file, and tokens written for it."""
    groups = {name: [f"{name}{n}" for n in chooser.sample(range(9), chooser.randint(1, 4))] for name in names}
    lines = ["_lemma"]
    for name, factors in groups.items():
        lines += [f"_{name}", *(f"{factor} : _{name}" for factor in factors)]
        lines += chooser.choice([[], [f"_has_{name}"], [f"_{name} <-> _has_{name}", ""]])
    lemmas = {
        lemma: chooser.sample(names, chooser.randint(0, len(names))) for lemma in chooser.sample(LEMMAS, 4)
    }
    entries, tokens = [*lemmas.items(), ("</s>", []), ("<unk>", [])], ["absent", "absent|c0"]
    chooser.shuffle(entries)
    for lemma, carried in entries:
        lines.append(
            chooser.choice(" \t").join([lemma, ":", "_lemma", *(f"_has_{name}" for name in carried)])
        )
        first, second = (
            [chooser.choice(groups[name]) for name in names if name in carried] for _ in range(2)
        )
        tokens += map("|".join, [[lemma, *first], [lemma, *second[::-1]], [lemma, *first, *second]])
        tokens += ["||".join(["", lemma, *second]), "|".join([lemma, *first, "absent"])]
    return lines, list(dict.fromkeys(tokens))


def damage(chooser: Random, lines: list[str]) -> list[str]:
    lines, at = list(lines), chooser.randrange(len(lines))
    match chooser.randrange(5):
        case 0:
            del lines[at]
        case 1:
            lines.append(lines[at])
        case 2:
            lines.insert(chooser.randrange(len(lines)), lines.pop(at))
        case 3:
            lines[at] += chooser.choice([" # note", " _has_c", " x", "\r", " "])
        case _:
            lines.insert(at, chooser.choice(STRAY_LINES))
    return lines


def files(chooser: Random, damaged: int) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each file's text, tokens to ask together, and tokens to ask alone because they may abort."""
    for count in [1, 2, 3, 4, 5] * 6:
        names = chooser.sample(GROUPS, count)
        lines, tokens = vocabulary(chooser, names)
        token, factor = chooser.choice(tokens), lines[2].split()[0]
        yield (
            chooser.choice(["\n", "\r\n"]).join(lines),
            tokens,
            [f"{token}|{factor}", token.rsplit("|", 1)[0]],
        )
    lines, tokens = vocabulary(chooser, ["c", "s"])
    yield "\ufeff" + "\n".join(lines), tokens, []
    for stray in STRAY_LINES:
        yield "\n".join([*lines, stray]), [*tokens[:6], "</s>", "x|c0"], []
    for names in (["cb", "c"], ["c", "cb"], ["cb", "s", "c"]):
        lines, tokens = vocabulary(chooser, names)
        yield "\n".join(lines), tokens, []
    for lemmas in (12, 13):  # Sixteen lemma slots and fourteen groups of four make exactly 2**32.
        groups = (f"_{g}\n{g}0 : _{g}\n{g}1 : _{g}\n{g}2 : _{g}" for g in "abcdefghijklmn")
        words = [*(f"w{n}" for n in range(lemmas)), "</s>", "<unk>"]
        yield "\n".join(["_lemma", *groups, *(f"{word} : _lemma" for word in words)]), words, []
    for _ in range(damaged):
        lines, tokens = vocabulary(chooser, chooser.sample(GROUPS[:3], chooser.randint(1, 3)))
        yield "\n".join(damage(chooser, lines)), ["</s>", "absent"], [chooser.choice(tokens)]


def ask(marian: Worker, tokens: list[str]) -> dict[str, int | None]:
    """Each token's id, or None where Marian aborts."""
    try:
        return {token: ids[0] for token, ids in zip(tokens, marian.encode_all(tokens, "plain"), strict=True)}
    except Aborted:
        half = len(tokens) // 2
        return ask(marian, tokens[:half]) | ask(marian, tokens[half:]) if half else dict.fromkeys(tokens)


def answers(text: str, together: list[str], alone: list[str]) -> dict[str, Any]:
    marian = Worker()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "generated.fsv").write_bytes(text.encode())
        try:
            marian.load({"fsv": str(path)}, {})
        except Aborted:
            return {"fsv": text, "loads": False}
    ids = ask(marian, together)
    for token in filter(None, alone):
        ids |= ask(marian, [token])
    return {"fsv": text, "loads": True, "ids": ids}


def public_digest() -> str:
    """Of the ids alone, since the files are another project's."""
    marian = Worker()
    marian.load({"fsv": str(PUBLIC / "vocab.en.fsv")}, {})
    ids = marian.encode_all((PUBLIC / "text.in").read_text(encoding="utf-8").splitlines(), "plain")
    return hashlib.sha256(json.dumps(ids).encode()).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description="Records the real Marian's answers.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--damaged", type=int, default=100, help="how many randomly damaged files")
    parser.add_argument("-o", "--output", type=Path, default=RECORDING)
    arguments = parser.parse_args()
    records = [{"pymarian": Worker.version, "public_vectors_sha256": public_digest()}]
    records += (answers(*file) for file in files(Random(arguments.seed), arguments.damaged))
    arguments.output.write_text("".join(json.dumps(record) + "\n" for record in records))


if __name__ == "__main__":
    main()
