"""`tokspec check`: replays the pairs that are pinned, and runs the others against the reference."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tokspec.pinning.answers import UNSTABLE
from tokspec.pinning.companion import Record
from tokspec.pinning.freezing import file_changes, file_hashes, has_moved_on, thaw
from tokspec.pinning.given import Given, PinnedEngine, giving
from tokspec.pinning.lockfile import Entry, Lock, Pin, read_lock, tell
from tokspec.pinning.naming import engine_name, relative
from tokspec.pinning.replay import Replay, replay
from tokspec.pinning.request import Request
from tokspec.reports.loading import loading_of
from tokspec.reports.model import Finding, Report, Result
from tokspec.running.choosing import choose_engines
from tokspec.running.runner import Options, problems_of, record_failure, run
from tokspec.sources.specs import open_source
from tokspec_adapters.channel import AdapterError
from tokspec_adapters.engine import Engine
from tokspec_adapters.session import Session
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError, UnsupportedError

AGAINST = "the pin"
_UNDECIDED = (
    "its answers changed, but this tokspec cannot write the file that it was pinned with, so the change "
    "may not be the engine's. Check with the tokspec that made the pin, or pin again on the pinned version."
)


@dataclass
class _Thawed:
    source: Source
    edits: list[str]
    records: dict[str, Record]


def check(request: Request, path: Path | None) -> Report:
    if path is None:
        return _against_the_reference(request, request.specs, request.engines)
    if request.options.against:
        raise TokspecError("a pin is its own baseline, so a lock cannot be checked against another engine")
    lock = read_lock(path)
    report = run([], [], request.options)  # Refuses a misspelt option before any work.
    pinned, unpinned = _divide(request, lock)
    if not pinned and not unpinned:
        raise TokspecError(f"{path} pins nothing. Add a pair, as in `tokspec pin tiny-bpe -e tiktoken`.")
    for entry, pin, _ in pinned:
        _refuse_other_cases(request, lock, entry, pin)
    for entry in (entry for entry in lock.entries if any(entry is pair[0] for pair in pinned)):
        thawed = _thawed(lock, entry, request.offline)
        for _, pin, engine in (pair for pair in pinned if pair[0] is entry):
            options = request.options_for(lock, pin)
            options = replace(options, accept=[*options.accept, *pin.get("accept", ())])
            result = _check_pair(lock, thawed, pin, engine, options)
            result.spec = _title(lock, entry)
            report.results.append(result)
    report.problems += problems_of(report.results, request.options.require, named=True)
    for spec, engines in unpinned:
        fresh = _against_the_reference(request, [spec], engines)
        report.results += fresh.results
        report.problems += fresh.problems
    return report


def _against_the_reference(
    request: Request, specs: Sequence[str | Path], engines: Sequence[Engine]
) -> Report:
    sources = [open_source(spec, request.overrides, offline=request.offline) for spec in dict.fromkeys(specs)]
    return run(sources, engines or choose_engines([], request.python), request.options, named=bool(engines))


def _divide(
    request: Request, lock: Lock
) -> tuple[list[tuple[Entry, Pin, Engine]], list[tuple[str | Path, list[Engine]]]]:
    if not request.specs:
        pinned = request.every_pin(lock)
        if others := {pin["engine"] for _, pin in lock.pairs()} - {pin["engine"] for _, pin, _ in pinned}:
            tell(f"pinned, but not named and so not checked: {', '.join(sorted(others))}")
        return pinned, []
    pinned, unpinned = [], list[tuple[str | Path, list[Engine]]]()
    for spec in dict.fromkeys(request.specs):
        pins = {pin["engine"]: (entry, pin) for entry, pin in request.pins_of(lock, spec)}
        named = [(engine_name(engine, lock.folder), engine) for engine in request.engines]
        pinned += [(*pins[name], engine) for name, engine in named if name in pins]
        pinned += [] if named else request.as_installed(lock, list(pins.values()))
        rest = [engine for name, engine in named if name not in pins]
        unpinned += [(spec, rest)] * bool(rest or not pins)
        for engine in rest if pins else ():
            tell(f"{spec} is not pinned on {engine.label}, so that is compared with the reference")
    return pinned, unpinned


def _refuse_other_cases(request: Request, lock: Lock, entry: Entry, pin: Pin) -> None:
    asked, pinned = request.options_for(lock, pin), Request([], []).options_for(lock, pin)
    files = {relative(path, lock.folder) for path in asked.case_files} - set(pin.get("case_files", ()))
    if files or (asked.depth, asked.golden) != (pinned.depth, pinned.golden):
        raise TokspecError(
            f"{entry['source']} on {pin['engine']} is pinned with other cases (depth {pinned.depth}), and "
            "check replays those. Pin it again with these options, or pass --no-lock."
        )


def _thawed(lock: Lock, entry: Entry, offline: bool) -> _Thawed:
    companion = lock.companion(entry)
    source, edits = thaw(lock, entry, companion, offline)
    if not edits and has_moved_on(lock, entry, companion):
        tell(f"the spec {entry['source']} has changed. The one frozen in the lock holds until you pin again.")
    return _Thawed(source, edits, companion.records)


def _title(lock: Lock, entry: Entry) -> str:
    """The spec's name, unless two in the lock have it."""

    def in_full(entry: Entry) -> str:
        return " ".join([entry["source"], *(f"{k}={v}" for k, v in entry.get("set", {}).items())])

    name = str(entry["spec"]["name"])
    namesakes = {in_full(other) for other in lock.entries if other["spec"]["name"] == name}
    return name if len(namesakes) == 1 else in_full(entry)


def _check_pair(lock: Lock, thawed: _Thawed, pin: Pin, engine: Engine, options: Options) -> Result:
    source, record = thawed.source, thawed.records[pin["engine"]]
    result = Result(source.spec.name, engine.label, depth=pin["depth"], not_tested=dict(record.not_tested))
    version = f" with version {pin['version']}" if pin.get("version") else ""
    result.covered = [f"the cases pinned{version}", *record.covered]
    if record.left_out:
        result.not_tested["thinned"] = f"{record.left_out:,} cases were left out of the pin, to fit"
    hashes = file_hashes([engine.file] if engine.file else [], lock.folder)
    edits = list(dict.fromkeys(thawed.edits + file_changes(pin.get("files", {}), hashes, lock.folder)))
    # An edited vocabulary is what the engine is given, so its files are made anew.
    engine = giving(engine, Given() if thawed.edits else record.given)
    doing, done = f"{result.spec} on {engine.label}: replaying", 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        options.status(doing, done, record.cases)

    try:
        with Session(engine, source, options.timeout) as session:
            result.version, result.given, result.loading = session.version, session.given, loading_of(session)
            found = replay(session, record.groups, advance)
            if found.changes or found.lost or edits:
                options.status(f"{result.spec} on {engine.label}: finding causes", 0, 0)
                result.findings = _changes(session, found, record, options, edits, not thawed.edits)
    except (UnsupportedError, AdapterError) as error:
        record_failure(result, error)
        result.reason += "".join(f"; since the pin, {edit}" for edit in edits)
        return result
    if (
        isinstance(engine, PinnedEngine)
        and engine.rewritten
        and not all(finding.accepted for finding in result.findings)
    ):
        result.verdict, result.findings, result.reason = "error", [], _UNDECIDED
        return result
    if result.findings:
        result.against = AGAINST
    else:
        result.findings = [f for f in record.findings if f.cause not in UNSTABLE or found.recurred[f.cause]]
    result.cases, result.verdict = found.cases, "diverges" if result.findings else "agrees"
    result.reason = "" if found.cases else "it takes none of the pinned cases"
    return result


def _changes(
    session: Session, found: Replay, record: Record, options: Options, edits: list[str], spec_holds: bool
) -> list[Finding]:
    # Diagnosis is slow to import, and an unchanged engine needs none of it.
    from tokspec.pinning.changes import changed_answers, changed_files, lost_coverage

    if edits:
        return [changed_files(session, found, edits, spec_holds=spec_holds), *lost_coverage(found)]
    if not found.changes:
        return lost_coverage(found)
    return changed_answers(session, found, record.findings, options.accept) + lost_coverage(found)
