"""`tokspec pin`: runs pairs, and puts what they did into the lock."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tokspec.pinning.answers import pinned_group
from tokspec.pinning.companion import Record
from tokspec.pinning.freezing import file_hashes, freeze
from tokspec.pinning.given import Given, giving
from tokspec.pinning.lockfile import Entry, Lock, Pin, editing, read_lock
from tokspec.pinning.naming import engine_name, relative, source_name, source_path
from tokspec.pinning.request import Request
from tokspec.pinning.updating import NewPin, update
from tokspec.reports.model import Finding, Report, Result
from tokspec.running.runner import Options, problems_of, run, run_pair
from tokspec.sources.specs import open_source
from tokspec_adapters.engine import Engine
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError

_FAILURES = {"crash": "its process died", "timeout": "no answer in time", "error": "an error"}


@dataclass
class _Pair:
    spec: str | Path
    overrides: Mapping[str, Any]
    engine: Engine
    old: Pin


def pin(request: Request, path: Path, note: str = "") -> Report:
    """The report of what was pinned. If it has problems, nothing was written."""
    lock = read_lock(path) if path.exists() else Lock(path)
    run([], [], request.options)  # Refuses a misspelt option before any work.
    pairs, results, new = list(_pairs(request, lock)), list[Result](), list[NewPin]()
    names = [(source_name(pair.spec, lock.folder), engine_name(pair.engine, lock.folder)) for pair in pairs]
    keys = [(*name, pair.overrides) for name, pair in zip(names, pairs, strict=True)]
    for spec, engine, _ in (key for key in keys if keys.count(key) > 1):
        raise TokspecError(f"{spec} on {engine} is named twice. One pin serves every version of an engine.")
    for pair, (name, label) in zip(pairs, names, strict=True):
        source = open_source(pair.spec, pair.overrides, offline=request.offline)
        options = request.options_for(lock, pair.old)
        result, record = _record(source, pair.engine, options)
        results.append(result)
        entry, companion = freeze(source.spec, name, pair.overrides, lock.folder)
        settings = {"engine": label, "version": result.version, "note": note}
        settings |= _settings(options, pair.engine, lock.folder)
        new.append(NewPin(entry, companion, settings, record, pair.old.get("engine", label)))
    problems = problems_of(results, request.options.require, named=True) + [
        f"{result.spec} on {result.engine}: an engine that holds another vocabulary cannot be pinned"
        for result in results
        if any(finding.cause == "wrong-vocabulary" for finding in result.findings)
    ]
    if not problems:
        with editing(path) as current:
            update(current, new, [])
        for finding in (finding for result in results for finding in result.findings):
            finding.accepted = True
    return Report(results, problems)


def unpin(request: Request, path: Path) -> list[str]:
    """Removes the pins of the named specs and engines, and says which they were."""
    if not request.specs and not request.engines:
        raise TokspecError("name what to remove: a SPEC, an engine with -e, or both")
    with editing(path) as lock:
        names = [engine_name(engine, lock.folder) for engine in request.engines]
        gone: list[tuple[Entry, Pin]] = []
        for spec in request.specs or [""]:
            pairs = request.pins_of(lock, spec) if spec else lock.pairs()
            for name in names or [""]:
                if not (found := [(entry, pin) for entry, pin in pairs if name in ("", pin["engine"])]):
                    raise TokspecError(f"{path} does not pin {' on '.join(filter(None, [str(spec), name]))}")
                gone += found
        removed = [f"{entry['source']} on {pin['engine']}" for entry, pin in gone]
        update(lock, [], gone)
    return removed


def _pairs(request: Request, lock: Lock) -> Iterator[_Pair]:
    if not request.specs:
        if not lock.entries:
            raise TokspecError("name what to pin, as in `tokspec pin tiny-bpe -e tiktoken`")
        for entry, old, engine in request.every_pin(lock):
            spec = source_path(entry["source"], lock.folder) or entry["source"]
            yield _Pair(spec, entry.get("set", {}), engine, old)
    for spec in dict.fromkeys(request.specs):
        pinned = request.pins_of(lock, spec)
        if not request.engines and not pinned:
            raise TokspecError(f"name the engines to pin on {spec}, as in -e tiktoken")
        for _, old, engine in [] if request.engines else request.as_installed(lock, pinned):
            yield _Pair(spec, request.overrides, engine, old)
        by_name = {old["engine"]: old for _, old in pinned}
        for engine in request.engines:
            yield _Pair(spec, request.overrides, engine, by_name.get(engine_name(engine, lock.folder), {}))


def _record(source: Source, engine: Engine, options: Options) -> tuple[Result, Record]:
    given = Given()
    result, trial = run_pair(source, giving(engine, given), options)

    def portable(finding: Finding) -> Finding:
        # An engine's own message may hold a path or a process id.
        failure = None if finding.failure is None else _FAILURES.get(finding.cause, "a failure")
        summary = finding.summary.replace(result.given, "its file") if engine.file else finding.summary
        return replace(finding, summary=summary, failure=failure, accepted=True)

    groups, findings = list(map(pinned_group, trial.observed)), list(map(portable, result.findings))
    return result, Record(groups, findings, result.covered, result.not_tested, given)


def _settings(options: Options, engine: Engine, folder: Path) -> Pin:
    seconds = float(options.timeout)
    return {
        "accept": sorted(set(options.accept)),
        "timeout": int(seconds) if seconds.is_integer() else f"{seconds:f}".rstrip("0"),
        "depth": options.depth,
        **({} if options.golden else {"golden": False}),
        "case_files": sorted(relative(path, folder) for path in options.case_files),
        "files": file_hashes([engine.file] if engine.file else [], folder),
    }
