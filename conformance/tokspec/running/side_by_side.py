"""Runs several specs at once, a spec to a core."""

from collections.abc import Sequence
from dataclasses import replace

from tokspec.reports.model import Report, Result
from tokspec.running.choosing import choose_engines
from tokspec.running.runner import Options, problems_of, run, say_nothing
from tokspec_adapters.engine import Engine
from tokspec_adapters.source import Source
from tokspec_reference.errors import TokspecError


def run_side_by_side(
    sources: Sequence[Source], engines: Sequence[Engine], options: Options, *, named: bool
) -> Report:
    """The same report as `run` gives."""
    # Someone's own command may hold a port or a device, so only one copy of it runs at a time.
    if len(sources) < 2 or options.against or not all(engine.adapter for engine in engines):
        return run(sources, engines, options, named=named)
    from concurrent.futures import BrokenExecutor

    from tokspec.running.cores import core_count, local_executor

    labels, python, offline = [engine.label for engine in engines], engines[0].python, engines[0].offline
    quiet, results = replace(options, status=say_nothing), []
    with local_executor(min(core_count(), len(sources))) as (executor, _):
        tasks = [executor.submit(_results, source, labels, python, offline, quiet) for source in sources]
        for done, (source, task) in enumerate(zip(sources, tasks, strict=True)):
            options.status(f"{source.spec.name}; specs done", done, len(sources))
            try:
                results += task.result()
            except BrokenExecutor:
                raise TokspecError(
                    "a process was killed, perhaps for lack of memory. Name fewer specs."
                ) from None
    return Report(results, problems_of(results, options.require, named))


def _results(
    source: Source, labels: list[str], python: str | None, offline: bool, options: Options
) -> list[Result]:
    return run([source], choose_engines(labels, python, offline), options).results
