"""Runs every check that applies to a spec."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple, get_args

from tokspec.automata.reach import BeyondReach
from tokspec.lint.patterns import dialect_problems, speed_problems
from tokspec.lint.problem import Problem, Severity
from tokspec.lint.round_trip import round_trip_problems
from tokspec.lint.splitting import StepChecks
from tokspec.lint.vocabulary import reachable_specials, unreachable_tokens
from tokspec_adapters.source import Source
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.spec import Spec, step_kind
from tokspec_reference.split import PatternCut
from tokspec_reference.tokenizer import Tokenizer

MAX_DEAD_BRANCHES = 10
MAX_UNCHECKED = 3


class Lint(NamedTuple):
    problems: list[Problem]
    """The gravest first."""
    proofs: list[str]
    """What holds for every text."""


def lint(source: Source) -> Lint:
    spec = source.spec
    is_recipe = spec.get("fit") is not None and not spec.get("vocabulary")
    tokenizer = Tokenizer(spec) if is_recipe else source.tokenizer
    splitting = list(_until_hopeless(_split_problems(tokenizer)))
    problems = [*splitting, *_until_hopeless(_pattern_problems(spec))]
    if tokenizer.has_model and not is_recipe and "factors" not in spec.fields:
        place = spec.place(("vocabulary",))
        problems += _within_reach(unreachable_tokens(tokenizer), "Unreachable tokens", place)
        problems += [*reachable_specials(tokenizer), *round_trip_problems(tokenizer)]
    has_patterns = any("pattern" in step for step in spec["split"])
    keeps_all = all(problem.check == "dead-branch" for problem in splitting)
    proofs = ["no split pattern drops a character"] if has_patterns and keeps_all else []
    return Lint(sorted(problems, key=lambda problem: get_args(Severity).index(problem.severity)), proofs)


def _split_problems(tokenizer: Tokenizer) -> Iterator[Problem]:
    def problems(index: int, step: PatternCut) -> Iterator[Problem]:
        checks = StepChecks(tokenizer, index, step)
        yield from chain(checks.losses(), islice(checks.dead_branches(), MAX_DEAD_BRANCHES))

    for index, step in enumerate(tokenizer.splitter.steps):
        if isinstance(step, PatternCut):
            place = tokenizer.spec.place(("split", index, "pattern"))
            yield from _within_reach(problems(index, step), "Lost characters and dead branches", place)


def _pattern_problems(spec: Spec) -> Iterator[Problem]:
    for path, step in spec.steps():
        if (kind := step_kind(step)) in ("pattern", "replace", "pad") and path[0] != "decode":
            source = build_pattern(step) if kind == "pattern" else step[kind]
            arguments = source, spec.semantics(step), spec.place((*path, kind))
            found = chain(dialect_problems(*arguments), speed_problems(*arguments))
            yield from _within_reach(found, "Dialects and speed", arguments[2])


def _until_hopeless(problems: Iterable[Problem]) -> Iterator[Problem]:
    """Reaching a limit takes seconds, and a spec may have hundreds of steps."""
    unchecked = 0
    for problem in problems:
        unchecked += problem.check == "not-checked"
        if unchecked == MAX_UNCHECKED:
            yield replace(problem, message=f"{problem.message} Later steps were not tried.")
            return
        yield problem


def _within_reach(problems: Iterable[Problem], subject: str, place: str) -> Iterator[Problem]:
    try:
        yield from problems
    except BeyondReach as limit:
        yield Problem("warning", "not-checked", f"{subject} were not fully checked: {limit}.", place)
