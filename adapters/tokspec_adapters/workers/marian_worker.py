"""Marian. pymarian has no vocabulary API, so ids are read off a shortlist that pairs each token with a key.

That shows how Marian numbers a token. How it cuts a line, frames it and decodes it stays out of sight.
"""

from __future__ import annotations

import re
import shutil
import struct
import subprocess
import sys
import tempfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tokspec_adapters.workers.serve import Unsupported

if find_spec("pymarian") is None:
    raise ModuleNotFoundError(name="pymarian")

_HEADER = struct.Struct("<6Q")
_FIRST_KEY = 2
# What the pymarian command runs, without the package's imports, which take three times as long.
_MAIN = "import sys, _pymarian; sys.exit(_pymarian.main(sys.argv[1:]))"
_CONVERT = "convert --shortlist pairs 0 1 0 --dump-shortlist shortlist.bin --vocabs keys.yml vocabulary.fsv"
_UNREADABLE = re.compile(r"[\t\n\v\f\r]|(?<![^ ])NULL(?![^ ])")


class Aborted(Exception):
    """Marian ends its process on every error."""


class Worker:
    name = "marian"
    version = version("pymarian")
    modes = ("plain",)

    def load(self, files: dict[str, str], options: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        self._folder = Path(self._scratch.name)
        # Marian goes by the file's extension.
        shutil.copyfile(files["fsv"], self._folder / "vocabulary.fsv")
        self._ids(["</s>"])

    def encode_all(self, texts: list[str], mode: str) -> list[Any]:
        lines = {text: list(filter(None, text.split(" "))) for text in texts if not _UNREADABLE.search(text)}
        ids = self._ids(list({token: None for tokens in lines.values() for token in tokens}))
        refusal = {"unsupported": "a shortlist cannot hold the token NULL, or white space inside a token"}
        return [[ids[token] for token in lines[text]] if text in lines else refusal for text in texts]

    def _ids(self, tokens: list[str]) -> dict[str, int]:
        keys = ["</s>", "<unk>", *(f"k{n}" for n in range(len(tokens)))]
        (self._folder / "keys.yml").write_text("".join(f'"{key}": {n}\n' for n, key in enumerate(keys)))
        pairs = "".join(f"{token} k{n} 1\n" for n, token in enumerate(tokens))
        (self._folder / "pairs").write_bytes(pairs.encode())
        command = [sys.executable, "-c", _MAIN, *_CONVERT.split()]
        done = subprocess.run(command, cwd=self._folder, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            reason = re.search("Error: (.*)", done.stderr.decode(errors="replace"))
            raise Aborted(reason[1] if reason else f"exit status {done.returncode}")
        content = (self._folder / "shortlist.bin").read_bytes()
        *_, offsets, count = _HEADER.unpack_from(content)
        if (offsets, count) != (_FIRST_KEY + len(tokens) + 1, len(tokens)):
            raise Unsupported("Marian's shortlist does not give one id for each token")
        return dict(
            zip(tokens, struct.unpack_from(f"<{count}I", content, _HEADER.size + 8 * offsets), strict=True)
        )
