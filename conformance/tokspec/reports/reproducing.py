"""How to see a finding again: on the engine alone, and with `tokspec explain`.

A template in snippets/ is named for its adapter. Every value that it prints becomes a Python literal.
"""

import json
import re
import shlex
from dataclasses import dataclass
from functools import cache
from typing import Any, NoReturn

from jinja2 import Environment, PackageLoader, StrictUndefined, TemplateError

from tokspec.reports.alignment import CONTEXT, first_difference
from tokspec.reports.model import Finding, Result
from tokspec.reports.visible import in_columns, inert, visible
from tokspec_adapters import protocol
from tokspec_adapters.workers.serve import Unsupported
from tokspec_adapters.workers.splitter_worker import without_properties
from tokspec_adapters.writers import FILE_NAMES

MAX_LITERAL = 4_000
MAX_COMPARED = 60
"""Of a longer answer, a snippet shows only the stretch around the first difference."""

_REPEAT = re.compile(r"(?s)(.{1,40}?)\1{19,}")


@dataclass(frozen=True)
class Snippet:
    caption: str
    language: str
    code: str


def snippets(result: Result, finding: Finding) -> list[Snippet]:
    """The steps that reproduce a finding, in order. There are none if its text is too long to print."""
    # A Python callable is the reader's own, and the command line cannot name it.
    if not finding.has_example or result.engine.startswith("python:"):
        return []
    if len(literal(finding.text if finding.ids is None else finding.ids)) > MAX_LITERAL:
        return []
    steps = _exchange(finding) if result.engine.startswith("cmd:") else _on_the_engine(result, finding)
    if finding.ids is None and len(finding.text) <= MAX_LITERAL // 4:
        mode = [] if finding.mode == "plain" else ["--mode", finding.mode]
        steps.append(_explain("Follow the text through each stage", result, finding.text, *mode))
    return steps


def literal(value: Any) -> str:
    """Python for a value, in ASCII, with long repeats written as products."""
    if not isinstance(value, str):
        return ascii(value)
    if re.fullmatch(r"[ !#-~]*\\[ !#-~]*", value) and not value.endswith("\\"):
        return f'r"{value}"'
    parts, position = [], 0
    for found in _REPEAT.finditer(value):
        parts += [ascii(value[position : found.start()]), f"{found[1]!a} * {len(found[0]) // len(found[1])}"]
        position = found.end()
    return " + ".join(part for part in [*parts, ascii(value[position:])] if part != "''") or "''"


def _on_the_engine(result: Result, finding: Finding) -> list[Snippet]:
    loading = result.loading
    names = {name: _file_name(name, loading) for name in loading.get("files", {})}
    window = _window(finding)
    try:
        code = (
            _templates()
            .get_template(f"{loading['adapter']}.py.j2")
            .render(
                adapter=loading["adapter"],
                finding=finding,
                version=result.version,
                options=loading["options"],
                files=names,
                window=window,
                expected=finding.expected[slice(*window)] if window else finding.expected,
            )
        )
    # The adapter has no template, or the report, which may be anyone's, lacks what the template needs.
    except (TemplateError, LookupError, TypeError, AttributeError, Unsupported):
        return []
    getting = [_get_file(result, name, path) for name, path in names.items() if literal(path) in code]
    caption = f"Run with {inert(loading['adapter'])} {inert(result.version)}".rstrip()
    return [*dict.fromkeys(filter(None, getting)), Snippet(caption, "python", code)]


def _window(finding: Finding) -> tuple[int, int] | None:
    if max(len(finding.expected or ()), len(finding.actual or ())) <= MAX_COMPARED:
        return None
    start = max(0, first_difference(finding.expected or (), finding.actual or ()) - CONTEXT)
    return start, start + 3 * CONTEXT


def _file_name(format_name: str, loading: dict[str, Any]) -> str:
    """The user's own path, or else the name under which `explain --save-files` writes it."""
    own = loading.get("origins", {}).get(format_name, {}).get("path")
    return str(own or saved_name(format_name))


def saved_name(format_name: str) -> str:
    return FILE_NAMES.get(format_name, (format_name,))[0]


def _get_file(result: Result, format_name: str, name: str) -> Snippet | None:
    origin = result.loading.get("origins", {}).get(format_name, {})
    if "path" in origin:
        return None
    if "from" not in origin:
        return _explain(
            f"Save {inert(name)}, which is {inert(result.given)}", result, None, "--save-files", "."
        )
    address = origin["from"]
    if found := re.fullmatch(r"hf:([^/]+/[^/]+)/([^@]+)(?:@(.+))?", address):
        address = f"https://huggingface.co/{found[1]}/resolve/{found[3] or 'main'}/{found[2]}"
    caption = f"Download the publisher's file, whose SHA-256 is {inert(origin.get('sha256', 'not recorded'))}"
    return Snippet(caption, "sh", _shell(["curl", "-fL", "-o", name, "--url", address]))


def _explain(caption: str, result: Result, text: str | None, *options: str) -> Snippet:
    is_listed = result.loading.get("catalogue", False)
    words = [result.spec if is_listed else "SPEC", "-e", result.engine, *options]
    for field, value in result.loading.get("overrides", {}).items():
        words += ["--set", f"{field}={value if isinstance(value, str) else json.dumps(value)}"]
    if text is not None:
        is_plain = bool(re.fullmatch("[ -~]*", text))
        words += ["--escaped"] * (not is_plain) + ["--"] * text.startswith("-")
        words.append(text if is_plain else in_columns(visible(text)))
    caption += "" if is_listed else f" (SPEC is the spec or file of {inert(result.spec)})"
    return Snippet(caption, "sh", _shell(["tokspec", "explain", *words]))


def _shell(words: list[str]) -> str:
    return shlex.join(map(inert, words)) + "\n"


def _exchange(finding: Finding) -> list[Snippet]:
    item = finding.text if finding.ids is None else finding.ids
    request = protocol.request(finding.op, finding.mode, [item]).decode()  # type: ignore[arg-type]
    if len(request) + len(json.dumps([finding.expected, finding.actual])) > 2 * MAX_LITERAL:
        return []
    lines = [f"> {request}"]
    # The report holds a stream's chunks joined, so it cannot give that reply as it was.
    if finding.failure is None and finding.op != "stream":
        lines.append(f"< {protocol.line({'results': [finding.actual]}).decode()}")
    lines.append(f"expected: {json.dumps(finding.expected, separators=(',', ':'))}")
    return [
        Snippet("Send this to the adapter, once it is set up", "text", "\n".join(map(inert, lines)) + "\n")
    ]


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "snippets"),
        undefined=StrictUndefined,
        finalize=_defined_literal,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["without_properties"] = without_properties
    environment.globals["no_snippet"] = _no_snippet
    return environment


def _no_snippet() -> NoReturn:
    raise Unsupported("the template has none for this finding")


def _defined_literal(value: Any) -> str:
    bool(value)  # Raises for a name that the report does not have.
    return literal(value)
