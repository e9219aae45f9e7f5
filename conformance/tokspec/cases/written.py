"""Written cases: the golden corpus, and users' own files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tokspec_reference.documents import Document, read_document
from tokspec_reference.errors import TokspecError
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.validation import validate

GOLDEN = Path(__file__).parent / "golden"
MAX_CHARACTERS = 20_000_000


@dataclass(frozen=True)
class WrittenCase:
    id: str
    text: str
    mode: str
    expect: dict[str, dict[str, Any]]
    document: Document
    index: int

    def check(self, tokenizer: Tokenizer) -> None:
        """Raises if the reference misses what is written for its spec, since then no engine is to blame."""
        name = tokenizer.spec.name
        for field, written in self.expect.get(name, {}).items():
            path = ("cases", self.index, "expect", name, field)
            try:
                given = _reference_value(tokenizer, field, self.text, self.mode)
            except TokspecError as error:
                raise self.document.error(path, str(error)) from None
            if given != written:
                problem = f"the spec gives {str(given)[:200]}, not {str(written)[:200]}"
                raise self.document.error(path, f"{problem}. Correct the case or the spec.")


def _reference_value(tokenizer: Tokenizer, field: str, text: str, mode: str) -> Any:
    if field == "pieces":
        return tokenizer.split(text)
    ids = tokenizer.encode(text, mode)
    return ids if field == "ids" else tokenizer.decode(ids)


@cache
def golden_cases() -> list[WrittenCase]:
    # The corpus is checked against its schema by the tests, not on every run.
    return [case for path in sorted(GOLDEN.glob("*.yaml")) for case in _cases(read_document(path), path.stem)]


def user_cases(paths: Sequence[Path]) -> list[WrittenCase]:
    cases: list[WrittenCase] = []
    for path in paths:
        document = read_document(path)
        validate(document, "cases")
        cases += _cases(document, path.stem)
    return cases


def _cases(document: Document, topic: str) -> Iterator[WrittenCase]:
    names, characters = set(), 0
    for index, case in enumerate(document.data["cases"]):
        if case["name"] in names:
            raise document.error(("cases", index, "name"), "an earlier case has this name. Rename one.")
        names.add(case["name"])
        characters += len(case["text"]) * case.get("times", 1)
        if characters > MAX_CHARACTERS:
            raise document.error(("cases", index), f"a file's texts may hold {MAX_CHARACTERS:,} characters")
        text, mode = case["text"] * case.get("times", 1), case.get("mode", "plain")
        yield WrittenCase(f"{topic}/{case['name']}", text, mode, case.get("expect", {}), document, index)
