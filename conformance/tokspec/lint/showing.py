"""Lint problems as text or JSON."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import get_args

from tokspec.lint.problem import Problem, Severity
from tokspec.reports.visible import inert, visible


def as_json(name: str, problems: Sequence[Problem], proofs: Sequence[str]) -> str:
    return (
        json.dumps({"spec": name, "problems": list(map(asdict, problems)), "proved": proofs}, indent=2) + "\n"
    )


def as_text(name: str, problems: Sequence[Problem], proofs: Sequence[str]) -> str:
    lines = []
    for problem in problems:
        lines += [f"{problem.place or name}: {problem.severity}: {problem.check}", f"  {problem.message}"]
        lines += [f"  text: {visible(problem.text)}"] if problem.text else []
        lines += [f"  fix:  {problem.fix}", ""] if problem.fix else [""]
    lines += [f"Proved for every text: {proof}." for proof in proofs]
    counts = Counter(problem.severity for problem in problems)
    totals = (f"{counts[kind]} {kind}{'s' * (counts[kind] != 1)}" for kind in get_args(Severity))
    return "\n".join([*map(inert, lines), f"{inert(name)}: {', '.join(totals)}", ""])
