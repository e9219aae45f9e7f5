"""What can be measured: a spec, or a rule that another library runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Any

from tokspec.sources.specs import open_source
from tokspec_reference.errors import TokspecError
from tokspec_reference.split import PatternCut
from tokspec_reference.tokenizer import Tokenizer

RULES = ("spaces", "unicode-words", "treebank", "moses")
INSTALL = "pip install 'tokspec[baselines]'"

Split = Callable[[str], list[str]]


@dataclass(frozen=True)
class Subject:
    name: str
    split: Split | None
    """None if it does not cut text into pieces."""
    tokenizer: Tokenizer | None = None

    @property
    def model(self) -> Tokenizer | None:
        """The tokenizer, if it gives ids."""
        return self.tokenizer if self.tokenizer and self.tokenizer.has_model else None

    @property
    def branches(self) -> list[str]:
        steps = self.tokenizer.splitter.steps if self.tokenizer else []
        found = [branch for step in steps if isinstance(step, PatternCut) for branch in step.pattern.branches]
        return found if len(found) > 1 else []


def _treebank() -> Split:
    from nltk.tokenize import TreebankWordTokenizer

    return partial(TreebankWordTokenizer().tokenize)


def _moses() -> Split:
    from sacremoses import MosesTokenizer

    return partial(MosesTokenizer(lang="en").tokenize, escape=False)


_BASELINES = {"treebank": ("nltk", _treebank), "moses": ("sacremoses", _moses)}


def open_subjects(
    names: Sequence[str], overrides: Mapping[str, Any], *, rules: bool, offline: bool
) -> tuple[list[Subject], list[str]]:
    """The named ones, then the other rules if `rules`; and a note for each rule that is not installed."""
    subjects, notes = [], []
    for name in dict.fromkeys([*names, *(RULES if rules else ())]):
        if name not in _BASELINES:
            tokenizer = open_source(name, overrides if name in names else None, offline=offline).tokenizer
            splits = tokenizer.spec["split"] or not tokenizer.has_model
            subjects.append(Subject(name, tokenizer.split if splits else None, tokenizer))
            continue
        package, build = _BASELINES[name]
        if find_spec(package):
            subjects.append(Subject(name, build()))
        elif name in names:
            raise TokspecError(f"{name} needs {package}. Run: {INSTALL}")
        else:
            notes.append(f"{name} was left out, because it needs {package}. Run: {INSTALL}")
    return subjects, notes
