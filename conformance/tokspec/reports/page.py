"""The report as one HTML page, which needs no network and, but for its filters, no script."""

import re
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tokspec.diagnosis.causes import causes
from tokspec.reports import phrases
from tokspec.reports.alignment import alignments
from tokspec.reports.folding import FEW_PAIRS
from tokspec.reports.matrix import columns_of, specs_of
from tokspec.reports.model import Finding, Report, Result
from tokspec.reports.reproducing import snippets
from tokspec.reports.visible import inert


@dataclass
class Pair:
    result: Result
    column: int
    anchor: str
    findings: dict[str, Finding]
    """By anchor."""


def render(report: Report) -> str:
    specs, columns, used = specs_of(report.results), columns_of(report.results), Counter[str]()
    pairs: dict[tuple[str, int], Pair] = {}
    for spec in specs:
        for index, column in enumerate(columns):
            if result := column.by_spec.get(spec):
                is_one_of_several = sum(other.engine == column.engine for other in columns) > 1
                anchor = _anchor(used, spec, column.title if is_one_of_several else column.engine)
                findings = {_anchor(used, anchor, finding.cause): finding for finding in result.findings}
                pairs[spec, index] = Pair(result, index, anchor, findings)
    style, script = (_asset(name) for name in ("page.css", "page.js"))
    return (
        _environment()
        .get_template("page.html")
        .render(
            report=report,
            specs=specs,
            columns=columns,
            pairs=pairs,
            cause_counts=Counter(
                c for r in report.results for c in dict.fromkeys(f.cause for f in r.findings)
            ),
            first_of_cause={
                f.cause: a for p in reversed(pairs.values()) for a, f in reversed(p.findings.items())
            },
            starts_open=len(pairs) <= FEW_PAIRS,
            style=style,
            script=script,
            policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
            "img-src data:; base-uri 'none'; form-action 'none'",
        )
    )


def _anchor(used: Counter[str], *names: str) -> str:
    """Made of names, not positions, so that a link survives the next run."""
    anchor = "--".join(re.sub(r"[^A-Za-z0-9._-]+", "-", name)[:150].strip("-") or "x" for name in names)
    used[anchor] += 1
    return anchor if used[anchor] == 1 else f"{anchor}~{used[anchor]}"


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _hash(content: str) -> str:
    return f"'sha256-{b64encode(sha256(content.encode()).digest()).decode()}'"


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        # Escaping stops markup. This stops controls and bidi overrides, in every value that is printed.
        finalize=lambda value: inert(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {
        "phrases": phrases,
        "alignments": alignments,
        "snippets": snippets,
        "causes": causes(),
    }
    return environment
