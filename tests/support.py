"""What many tests need: real vocabularies, the command line, and awkward text."""

import os
import random
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pytest

from tokspec.sources.specs import open_source
from tokspec_reference.errors import VocabularyError

ROOT = Path(__file__).parent.parent


def shared(relative):
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        pytest.skip(f"needs ../shared/{relative}")
    return path


def vocabulary_file(name):
    """A file of ../shared/vocabularies/manifest.tsv, from TOKSPEC_VOCAB_PATH."""
    for folder in filter(None, os.environ.get("TOKSPEC_VOCAB_PATH", "").split(os.pathsep)):
        if (path := Path(folder) / name).exists():
            return path
    return pytest.skip(f"needs {name} in a folder of TOKSPEC_VOCAB_PATH")


@cache
def hub_file(repository, name):
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:
        return pytest.skip(f"needs {name} of {repository} from the Hugging Face Hub: {type(error).__name__}")


_ON_THE_HUB = {"gpt2", "t5", "smollm2", "bert-base-uncased", "xlm-roberta"}


@cache
def source(name):
    """A catalogue spec with its vocabulary read. Tests download from the Hugging Face Hub alone."""
    found = open_source(name, offline=name not in _ON_THE_HUB)
    try:
        assert found.tokenizer
    except VocabularyError as error:
        pytest.skip(f"needs the vocabulary of {name}: {error}")
    return found


def run_tokspec(*arguments, stdin=None, cwd=None, env=None):
    command = [sys.executable, "-m", "tokspec", *map(str, arguments)]
    environment = os.environ | {"COLUMNS": "100"} | (env or {})
    done = subprocess.run(
        command, input=stdin, cwd=cwd, env=environment, capture_output=True, encoding="utf-8"
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(number):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(number)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


_FRAGMENTS = [
    *"  \n\n\t\r\x0b\x0c\x00\x01\x1c\x7f\x85\xa0\xad\u2009\u2028\u3000\u200b\u200d\ufeff\ufffd▁",
    *"'’\"_-./!?,~$<>#@`^",
    *"aesStTdmſKİıßΣςéÅǅʰ低コスーの한ก½²Ⅻ٣07",
    *"\u0301\u0323\u0308\u093f\u0e33\u1100\u1161\u11a8\ufe0f\uff9e\ufb01\u1c89\u088f",
    *["'s", "'T", "'re", "'LL", "'ve", "\r\n", "  ", "   ", "...", "----", "1234567", "2019", "3.14"],
    *[" the", "The", "ing", " iPhone", "McCoy", "ooo", " nhiều", "हिंदी", "привет", "مرحبا", "ｶﾞ", "①"],
    *["😀", "👍🏽", "👨‍👩‍👧", "🇫🇷", "𝐀", "𠀀", "\U0001246f", "\U000e0041", "\U0010ffff"],
]


def awkward_texts(count, seed=0, extra=()):
    """Seeded strings that mix the characters on which engines are known to differ. `extra` adds fragments."""
    chooser, fragments = random.Random(seed), [*_FRAGMENTS, *extra]

    def fragment():
        roll = chooser.random()
        if roll < 0.12:
            number = chooser.randrange(chooser.choice([0x80, 0x800, 0x3400, 0x10000, 0x20000, 0x110000]))
            return "?" if 0xD800 <= number <= 0xDFFF else chr(number)
        return chooser.choice(fragments) * (chooser.randint(2, 12) if roll > 0.95 else 1)

    return ["".join(fragment() for _ in range(chooser.randint(0, 12))) for _ in range(count)]
