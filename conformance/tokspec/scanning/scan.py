"""Streams a corpus through engines, a chunk to a core, and reports what their divergences touch."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from tokspec.cases.stored import code_fingerprint
from tokspec.cases.written import golden_cases
from tokspec.corpus.reader import Document, Row, read_corpus
from tokspec.reports.model import Report
from tokspec.running.cores import local_executor
from tokspec.running.runner import Status, say_nothing
from tokspec.scanning.checkpoint import Checkpoint
from tokspec.scanning.chunk import Causes, Plan, scan_chunk
from tokspec.scanning.cluster import dask_executor
from tokspec.scanning.summary import report_of
from tokspec.scanning.tally import Tally
from tokspec_adapters.engine import Engine
from tokspec_adapters.protocol import Op
from tokspec_adapters.session import Session
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError
from tokspec_reference.tokenizer import MODES

CHUNK_CHARACTERS = 600_000
_ROW_COST = 30


@dataclass(frozen=True)
class ScanOptions:
    field: str | None = None
    mode: str = "plain"
    timeout: float = 10.0
    jobs: int | None = None
    scheduler: str | None = None
    restart: bool = False
    offline: bool = False
    status: Status = say_nothing
    tell: Callable[[str], None] = lambda _note: None


def scan(source: Source, engines: Sequence[Engine], files: Sequence[str], options: ScanOptions) -> Report:
    chunks = _chunks(read_corpus(files, options.field))
    with ExitStack() as stack:
        # These sessions find causes. They also fail early, and here, on an engine that cannot run.
        sessions = [stack.enter_context(Session(engine, source, options.timeout)) for engine in engines]
        plan = _plan(sessions, options)
        checkpoint = Checkpoint(_identity(plan, sessions, files, options.field))
        tally = (None if options.restart else checkpoint.load()) or Tally.empty(len(engines))
        if tally.chunks:
            options.tell(f"resuming after {tally.documents:,} documents; --restart starts again")
        place = (
            dask_executor(options.scheduler, plan.run) if options.scheduler else local_executor(options.jobs)
        )
        executor, slots = stack.enter_context(place)
        rest = islice(chunks, tally.chunks, None)
        for part in _in_order(executor, slots, plan, rest, lambda: _causes(sessions, options.status)):
            tally.add(part)
            checkpoint.save_now_and_then(tally)
            options.status(f"scanned {tally.documents:,} documents", 0, 0)
        checkpoint.discard()
        return report_of(tally, sessions, plan)


def _chunks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    chunk, size = [], 0
    for row in rows:
        chunk.append(row)
        size += _ROW_COST + (len(row.text) if isinstance(row, Document) else 0)
        if size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    yield from filter(None, [chunk])


def _in_order(
    executor: Executor, slots: int, plan: Plan, chunks: Iterator[list[Row]], find_causes: Callable[[], Causes]
) -> Iterator[Tally]:
    """Only a few chunks are under way at once, which keeps memory flat."""
    causes: Causes | None = None
    waiting: deque[tuple[list[Row], Future[Tally | None]]] = deque()
    try:
        while True:
            more = islice(chunks, 2 * slots + 1 - len(waiting))
            waiting.extend((chunk, executor.submit(scan_chunk, plan, chunk, causes)) for chunk in more)
            if not waiting:
                return
            if part := waiting[0][1].result():
                waiting.popleft()
                yield part
                continue
            # Causes cost seconds to find, so a corpus that nothing touches never waits for them.
            causes = find_causes()
            waiting = deque((chunk, executor.submit(scan_chunk, plan, chunk, causes)) for chunk, _ in waiting)
    except BrokenExecutor:
        raise TokspecError("a scanning process was killed. Run the same command again to resume.") from None


def _causes(sessions: list[Session], status: Status) -> Causes:
    from tokspec.cases.suite import build_suite
    from tokspec.diagnosis.diagnose import confirmed_hypotheses
    from tokspec.diagnosis.variant import Hypothesis
    from tokspec.running.identity import wrong_vocabulary
    from tokspec.running.trial import run_trial

    causes = []
    for session in sessions:
        status(f"finding the causes in {session.engine.label}", 0, 0)
        suite = build_suite(session.source, pieces_only="encode" not in session.ops)
        groups = [group for group in suite.groups if group.op in ("encode", "split") and not group.are_long]
        if "encode" in session.ops and (found := wrong_vocabulary(session, groups)):
            causes.append([Hypothesis(found[0].cause, found[0].summary)])
        else:
            causes.append(confirmed_hypotheses(session, run_trial(session, groups)))
    return causes


def _plan(sessions: list[Session], options: ScanOptions) -> Plan:
    spec, mode = sessions[0].source.spec, options.mode
    op: Op = "encode" if spec.get("model") and any("encode" in s.ops for s in sessions) else "split"
    modes = []
    for session in sessions:
        framed_differs = any(spec["frame"].values())
        alike = [name for name in MODES if not framed_differs or (name == "framed") == (mode == "framed")]
        usable = [name for name in (mode, *alike) if name in session.modes or op == "split"]
        if op not in session.ops or not usable:
            lacks = f"no {mode} mode" if op in session.ops else f"no {op}. Scan with it apart from the others"
            raise TokspecError(f"{session.engine.label} has {lacks}")
        modes.append(usable[0])
    labels, python = tuple(session.engine.label for session in sessions), sessions[0].engine.python
    return Plan(uuid4().hex, spec, labels, op, tuple(modes), mode, python, options.timeout, options.offline)


def _identity(plan: Plan, sessions: list[Session], files: Sequence[str], field: str | None) -> Any:
    """A tally is resumed only for the same files and for engines that still answer the golden cases alike."""
    if not all(Path(file).is_file() for file in files):
        return plan.run  # A pipe cannot be read again.
    stamps = [
        (file, str(Path(file).resolve()), (s := Path(file).stat()).st_size, s.st_mtime_ns) for file in files
    ]
    texts = [case.text for case in golden_cases() if len(case.text) < 200]
    answers = [(s.version, s.ask(plan.op, mode, texts)) for s, mode in zip(sessions, plan.modes, strict=True)]
    behaviour = hashlib.sha256(ascii(answers).encode()).hexdigest()
    return [plan.spec.fields, plan.engines, plan.mode, field, stamps, behaviour, code_fingerprint()]
