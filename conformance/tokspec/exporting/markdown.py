"""`export --to markdown`: a method card for a model's page."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from tokspec.cases.model import DEPTHS
from tokspec.exporting.fingerprint import fingerprint
from tokspec.exporting.plain_words import stages
from tokspec.lint.checks import lint
from tokspec.lint.round_trip import round_trip_problems
from tokspec.reports import phrases
from tokspec.reports.markdown import code, prose, table
from tokspec.reports.model import Report
from tokspec.reports.visible import visible
from tokspec.running.choosing import choose_engines
from tokspec.running.runner import Options, run
from tokspec_adapters.source import Source
from tokspec_adapters.storage import write_atomically
from tokspec_reference.errors import TextError, TokspecError
from tokspec_reference.semantics import Semantics
from tokspec_reference.spec import Spec, step_kind
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.validation import schema

_LOSSES = ("lost-character", "unknown-input", "round-trip", "not-checked")
_TOLD_APART = {
    "Case": ("The", "the"),
    "Accents": ("caf\xe9", "cafe"),
    "How an accent is written": ("\xe9", "e\u0301"),
    "Compatibility forms": ("\ufb01", "fi"),
    "Repeated spaces": ("a  b", "a b"),
    "Line breaks": ("a\nb", "a b"),
    "Leading spaces": (" a", "a"),
    "Spaces at punctuation": ("a, b", "a , b"),
    "Control characters": ("a\x01", "a"),
    "Rare characters": ("\U00013000", "\U00013001"),
}


def export(
    source: Source, output: Path, *, force: bool, engines: Sequence[str], options: Mapping[str, str]
) -> list[str]:
    """Returns lines to tell the user."""
    if options.keys() - {"depth"} or options.get("depth", "standard") not in DEPTHS:
        raise TokspecError(f"--to markdown has one option: depth={'|'.join(DEPTHS)}.")
    if output.is_file() and not force:  # Before the engines take their time.
        raise TokspecError(f"{output} exists. Choose another name, or pass --force to replace it.")
    depth = options.get("depth", "standard")
    report = run([source], choose_engines(engines), Options(depth=depth), named=bool(engines))
    if engines and report.problems:
        raise TokspecError(
            "\n".join(["the card was not written, because an engine did not run:", *report.problems])
        )
    write_atomically(output, "\n\n".join(_card(source, report, depth)) + "\n", overwrite=force)
    return [f"Wrote {output}.", *(f"{phrases.engine_name(r)}: {phrases.cell(r)}" for r in report.results)]


def _card(source: Source, report: Report, depth: str) -> Iterator[str]:
    spec = source.spec
    yield f"## Tokenizer: {prose(spec.name)}"
    yield from [prose(spec["description"])] if spec.get("description") else []
    yield "\n".join(f"- {fact}" for fact in _facts(source))
    yield "### Method"
    yield "\n".join(
        f"{number}. **{title}.**" + "".join(f"\n   - {sentence}" for sentence in sentences)
        for number, (title, sentences) in enumerate(stages(spec).items(), 1)
    )
    yield from [] if spec.get("model") else ["The method stops there: it gives pieces, and no ids."]
    yield from ("### What it loses", *_losses(source))
    yield from ("### Semantics", *_semantics(spec))
    yield from ("### Engines", *_engines(report, depth))


def _facts(source: Source) -> Iterator[str]:
    spec = source.spec
    yield f"**Fingerprint:** `{fingerprint(spec)}`. It changes whenever the method or the vocabulary does."
    if source.vocabulary:
        entry, size = spec["vocabulary"], phrases.counted(len(source.vocabulary.tokens), "token")
        yield f"**Vocabulary:** {size}, in the {entry['format']} file with SHA-256 `{entry['sha256']}`."
    if authority := spec.get("authority"):
        yield f"**Authority:** the ids are those of {prose(' '.join(authority.values()))}."


def _losses(source: Source) -> Iterator[str]:
    spec, found = source.spec, lint(source)
    factors, problems = spec.get("factors"), list(found.problems)
    takes_text = spec.get("model") and (not factors or factors.get("input") != "factored")
    if factors and takes_text:
        problems += round_trip_problems(source.tokenizer)  # Lint leaves these out for factors.
    lines = [
        ("" if problem.text is None else f"{code(visible(problem.text))}: ") + _with_code(problem.message)
        for problem in problems
        if problem.check in _LOSSES
    ]
    if takes_text or not spec.get("model"):
        lines = [*_confusions(source.tokenizer), *lines]
    if lines:
        yield "Examples, in which `·` is a space:"
        yield "\n".join(f"- {line}" for line in lines)
    elif takes_text:
        yield "Every text that was tried came back exactly from its ids. That is a sample, not a proof."
    else:
        yield "No split pattern was found to lose text. No round trip was tried."
    yield from (f"Proved for every text: {proof}." for proof in found.proofs)


def _confusions(tokenizer: Tokenizer) -> Iterator[str]:
    result, what = (tokenizer.encode, "ids") if tokenizer.has_model else (tokenizer.split, "pieces")
    for lost, texts in _TOLD_APART.items():
        with suppress(TextError):  # Lint reports what is refused.
            if result(texts[0]) == result(texts[1]):
                yield f"**{lost}:** {' and '.join(code(visible(text)) for text in texts)} have the same {what}."


def _with_code(message: str) -> str:
    """Lint's messages put texts in backticks."""
    before, _, rest = message.partition("`")
    inner, closed, after = rest.rpartition("`")
    return (
        f"{prose(before)} {code(inner)}{' ' * after.startswith(' ')}{prose(after)}"
        if closed
        else prose(message)
    )


def _semantics(spec: Spec) -> Iterator[str]:
    """What regex engines decide silently, with a column for each reading that some step has."""
    readings: dict[Semantics, list[str]] = {}
    other_versions = []
    for path, step in spec.steps():
        name, semantics = ".".join(map(str, path)), spec.semantics(step)
        if step_kind(step) in ("pattern", "replace", "pad"):
            readings.setdefault(semantics, []).append(name)
        elif semantics.version != spec.semantics().version:
            other_versions.append(f"{name} uses {semantics.version}")
    exceptions = f", but {', '.join(other_versions)}" if other_versions else ""
    yield f"Tables are those of Unicode {spec.semantics().version}{exceptions}."
    definitions = schema("spec")["$defs"]
    choices = definitions["unicode"]["properties"] | definitions["regex"]["properties"]
    columns = [asdict(semantics) for semantics in readings]
    rows = [
        [prose(choice["description"].rstrip(".")), *(prose(_value(column[name])) for column in columns)]
        for name, choice in choices.items()
        if any(column[name] != () for column in columns)
    ]
    if readings:
        yield table(["In patterns", *(", ".join(names) for names in readings.values())], rows)


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(f"{characters} as {like}" for characters, like in value) or "none"
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


def _engines(report: Report, depth: str) -> Iterator[str]:
    rows = []
    for result in report.results:
        notes = [f"**{prose(f.cause)}**: {prose(phrases.gist(f))}" for f in result.findings]
        notes += [prose(f"Not tested: {', '.join(result.not_tested)}")] * bool(result.not_tested)
        rows.append([prose(phrases.engine_name(result)), prose(phrases.outcome(result)), "<br>".join(notes)])
    yield table(["Engine", "Result", "Notes"], rows)
    yield f"Tested by `tokspec report` at the depth `{depth}`, which shows each finding's shortest text."
