"""Runs specs against engines."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tokspec.cases.model import DECODING_COVERAGE, Suite
from tokspec.reports.loading import loading_of
from tokspec.reports.model import Report, Result
from tokspec.running.trial import Trial, run_trial
from tokspec_adapters.channel import AdapterError
from tokspec_adapters.engine import Engine
from tokspec_adapters.protocol import MissingEngineError
from tokspec_adapters.session import DEFAULT_TIMEOUT, Session
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError, UnsupportedError, suggestion

REQUIRABLE = ("plain", "special", "framed", "encode", "split", "decode", "stream", "long")
IDS_ALONE = "the engine does not show its pieces, and ids show a wrong cut only where a token crosses it"

Status = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and how much there is."""


def say_nothing(_doing: str, _done: int, _total: int) -> None:
    pass


@dataclass(frozen=True)
class Options:
    depth: str = "standard"
    case_files: Sequence[Path] = ()
    golden: bool = True
    timeout: float = DEFAULT_TIMEOUT
    against: Engine | None = None
    require: Sequence[str] = ()
    accept: Sequence[str] = ()
    status: Status = say_nothing


def run(
    sources: Sequence[Source], engines: Sequence[Engine], options: Options, *, named: bool = True
) -> Report:
    """`named` says that the user chose the engines, so each must compare something on each spec."""
    from tokspec.diagnosis.causes import check_acceptable

    check_acceptable(options.accept)
    for name in set(options.require) - set(REQUIRABLE):
        raise TokspecError(f"cannot require {name}. {suggestion(name, REQUIRABLE)}")
    results = [run_pair(source, engine, options)[0] for source in sources for engine in engines]
    return Report(results, problems_of(results, options.require, named))


def problems_of(results: Sequence[Result], require: Sequence[str], named: bool) -> list[str]:
    problems = []
    for result in results:
        pair = f"{result.spec} on {result.engine}"
        if result.verdict == "error" or (named and not result.cases):
            problems.append(f"{pair}: {result.reason}")
        gaps = [name for name in require if name in result.not_tested]
        problems += [f"{pair}: {name} is required, but {result.not_tested[name]}" for name in gaps]
    compared = {result.spec for result in results if result.cases}
    uncompared = dict.fromkeys(result.spec for result in results if result.spec not in compared)
    if not named and not compared:
        problems += [f"{spec}: no installed engine can run it" for spec in uncompared]
    return problems


def run_pair(
    source: Source, engine: Engine, options: Options, suite: Suite | None = None
) -> tuple[Result, Trial]:
    """Runs the spec's own suite, or the one given."""
    result = Result(source.spec.name, engine.label, depth=options.depth)
    options.status(f"{result.spec} on {engine.label}: starting", 0, 0)
    try:
        with ExitStack() as stack:
            session = Session(engine, source, options.timeout)
            stack.callback(lambda: setattr(result, "version", session.version))
            stack.enter_context(session)
            baseline = _start_baseline(stack, source, options)
            trial = _compare(session, baseline, options, suite, result)
    except (UnsupportedError, AdapterError) as error:
        record_failure(result, error)
        return result, Trial()
    for finding in result.findings:
        finding.accepted = finding.cause in options.accept
    return result, trial


def record_failure(result: Result, error: UnsupportedError | AdapterError) -> None:
    """Whatever was compared before an adapter broke cannot be trusted."""
    is_missing, is_broken = isinstance(error, MissingEngineError), isinstance(error, AdapterError)
    result.verdict = "missing" if is_missing else "error" if is_broken else "unsupported"
    result.cases, result.findings = 0, []
    result.reason = f"the adapter failed: {error}" if result.verdict == "error" else str(error)


def _start_baseline(stack: ExitStack, source: Source, options: Options) -> Session | None:
    if options.against is None:
        return None
    try:
        return stack.enter_context(Session(options.against, source, options.timeout))
    except (UnsupportedError, AdapterError) as error:
        raise type(error)(f"the baseline {options.against.label} cannot run: {error}") from None


def _compare(
    session: Session, baseline: Session | None, options: Options, suite: Suite | None, result: Result
) -> Trial:
    pair = f"{result.spec} on {result.engine}"
    result.given, result.loading = session.given, loading_of(session)
    if suite is None:
        from tokspec.cases.suite import build_suite

        options.status(f"{pair}: making cases", 0, 0)
        pieces_only = "encode" not in session.ops and "split" in session.ops
        suite = build_suite(
            session.source, options.depth, options.case_files, golden=options.golden, pieces_only=pieces_only
        )
    groups, baseline_trial = suite.groups, Trial()
    if baseline:
        from tokspec.running.baseline import answered_by

        result.against = f"{baseline.name} {baseline.version}"
        baseline_trial = run_trial(baseline, groups)
        groups = answered_by(baseline_trial)
    elif "encode" in session.ops:
        from tokspec.running.identity import wrong_vocabulary

        if found := wrong_vocabulary(session, groups):
            result.findings, result.cases, result.verdict = [found[0]], found[1], "diverges"
            result.not_tested = {"encode": "the rest was not run on another vocabulary"}
            return Trial()
    done, total = 0, sum(len(group.inputs) for group in groups if group.op in session.ops)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        options.status(pair, done, total)

    trial = run_trial(session, groups, advance)
    result.cases = trial.cases
    result.covered = [line for line in suite.coverage if "decode" in session.ops or line != DECODING_COVERAGE]
    of_baseline = {topic: f"in the baseline, {why}" for topic, why in baseline_trial.not_tested.items()}
    result.not_tested = of_baseline | _gaps(session, trial)
    if any(seen.differing() for seen in trial.observed):
        from tokspec.diagnosis.diagnose import diagnose

        options.status(f"{pair}: finding causes", 0, 0)
        result.findings = diagnose(session, trial, (baseline, baseline_trial) if baseline else None)
    result.verdict = "diverges" if result.findings else "agrees" if result.cases else "unsupported"
    if not result.cases:
        result.reason = "nothing could be compared: " + next(
            iter(result.not_tested.values()), "there are no cases"
        )
    return trial


def _gaps(session: Session, trial: Trial) -> dict[str, str]:
    gaps, spec = dict(trial.not_tested), session.source.spec
    if "split" in gaps and "split" not in session.ops and spec.get("model"):
        gaps["split"] = IDS_ALONE
    if "encode" not in session.ops and spec.get("model"):
        gaps |= dict.fromkeys(
            ["encode", "plain", "special", "framed", "decode", "stream"], "the engine only splits"
        )
    if not spec.get("model"):
        gaps |= dict.fromkeys(
            ["encode", "plain", "special", "framed", "decode", "stream"], "the spec stops after split"
        )
    return gaps | {"chat template": "it is no part of a spec"} if "encode" not in gaps else gaps
