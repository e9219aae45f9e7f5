"""Scans one chunk of a corpus. This is the code that runs on each core, or on each Dask worker."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from multiprocessing.util import Finalize
from typing import Any

from tokspec.corpus.reader import Document, Row, Unreadable
from tokspec.diagnosis.causes import UNEXPLAINED, WRONG_VOCABULARY
from tokspec.diagnosis.evidence import Witness
from tokspec.diagnosis.findings import FAILURE_SUMMARIES, describe
from tokspec.diagnosis.shrinking import Shrinker
from tokspec.diagnosis.variant import Hypothesis, Variant
from tokspec.reports.model import Finding
from tokspec.scanning.tally import MAX_NAMED_ROWS, EngineTally, Tally, tokens_affected
from tokspec.sources.specs import source_of
from tokspec_adapters.engine import parse_engine
from tokspec_adapters.protocol import Failure, Op
from tokspec_adapters.session import Session
from tokspec_reference.spec import Spec

MAX_SHOWN = 100
"""A text that shrinks no further than this may still be someone's private words, and is left out."""

Causes = list[list[Hypothesis]]
"""For each engine, its confirmed changes to the reference, in order."""


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to set itself up."""

    run: str
    spec: Spec
    engines: tuple[str, ...]
    op: Op
    modes: tuple[str, ...]
    """The mode in which each engine runs."""
    mode: str
    python: str | None
    timeout: float
    offline: bool


_scanners: dict[tuple[str, int], "_Scanner"] = {}


def scan_chunk(plan: Plan, rows: list[Row], causes: Causes | None) -> Tally | None:
    """None if an engine diverges and its causes are not known yet."""
    key = plan.run, threading.get_ident()
    if key not in _scanners:
        _scanners[key] = _Scanner(plan)
    return _scanners[key].scan(rows, causes)


def stop_engines(run: str) -> None:
    for key in [key for key in _scanners if key[0] == run]:
        _scanners.pop(key).close()


class _Scanner:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._source = plan, source_of(plan.spec, plan.offline)
        engines = (parse_engine(label, plan.python, plan.offline) for label in plan.engines)
        with ExitStack() as stack:
            self._sessions = [stack.enter_context(Session(e, self._source, plan.timeout)) for e in engines]
            self.close = Finalize(None, stack.pop_all().close, exitpriority=1)
        self._chains: dict[int, list[Variant]] = {}

    def scan(self, rows: list[Row], causes: Causes | None) -> Tally | None:
        plan, documents = self._plan, [row for row in rows if isinstance(row, Document)]
        unreadable = [str(row) for row in rows if isinstance(row, Unreadable)]
        tally = replace(Tally.empty(len(self._sessions)), chunks=1, documents=len(documents))
        tally.unreadable, tally.unreadable_rows = len(unreadable), unreadable[:MAX_NAMED_ROWS]
        texts = [document.text for document in documents]
        columns = [self._answers(index, texts) for index in range(len(self._sessions))]
        for document, *answers in zip(documents, *columns, strict=True):
            if len(answers) > 1 and answers.count(answers[0]) == len(answers) and type(answers[0]) is list:
                tally.tokens += len(answers[0])
                continue
            expected = self._reference.answer(plan.op, plan.mode, document.text)
            tally.tokens += len(expected or ())
            for index, actual in enumerate(answers):
                if expected is None or getattr(actual, "kind", None) in ("unsupported", "not-run"):
                    reason = "the spec has no ids for them" if expected is None else actual.message
                    tally.engines[index].skip(reason)
                elif actual != expected:
                    if causes is None:
                        return None
                    witness = Witness(plan.op, plan.modes[index], document.text, expected, actual)
                    self._attribute(index, causes[index], witness, document, tally.engines[index])
        return tally

    @property
    def _reference(self) -> Variant:
        return Variant(self._source.tokenizer)

    def _answers(self, index: int, texts: list[str]) -> list[Any]:
        plan = self._plan
        answers: list[Any] = self._sessions[index].ask(plan.op, plan.modes[index], texts)
        if plan.modes[index] == plan.mode:
            return answers
        # The two modes are the same only for a text with no special token in it.
        refusal = Failure("unsupported", f"they hold a special token, and the engine has no {plan.mode} mode")
        holds_token = self._source.tokenizer.holds_token
        return [refusal if holds_token(text) else answer for text, answer in zip(texts, answers, strict=True)]

    def _attribute(
        self, index: int, causes: list[Hypothesis], witness: Witness, where: Document, tally: EngineTally
    ) -> None:
        session = self._sessions[index]
        tally.documents += 1
        tally.tokens += tokens_affected(witness.expected, witness.actual)
        for cause, summary, part, before, after in self._parts(index, causes, witness):
            if summary not in tally.findings:
                # What a confirmed cause changes can be shrunk without the engine.
                shrinker = Shrinker(after.answers) if after else Shrinker.against(session)
                finding = self._example(session, shrinker.shrink(part, before.answer), cause, summary)
                tally.findings[summary] = replace(finding, file=where.file, row=where.row)
            finding = tally.findings[summary]
            finding.count += 1
            finding.tokens = (finding.tokens or 0) + tokens_affected(part.expected, part.actual)

    def _parts(
        self, index: int, causes: list[Hypothesis], witness: Witness
    ) -> Iterator[tuple[str, str, Witness, Variant, Variant | None]]:
        """Each cause's share of a divergence, with the reference before and after that cause is assumed."""
        if isinstance(witness.actual, Failure):
            yield witness.actual.kind, FAILURE_SUMMARIES[witness.actual.kind], witness, self._reference, None
            return
        if causes and causes[0].cause == WRONG_VOCABULARY:
            yield WRONG_VOCABULARY, causes[0].summary, witness, self._reference, None
            return
        if index not in self._chains:
            self._chains[index] = list(accumulate(causes, Variant.assuming, initial=self._reference))
        chain, so_far = self._chains[index], witness.expected
        for cause, (before, after) in zip(causes, pairwise(chain), strict=True):
            if so_far == witness.actual:
                return
            if (changed := after.answer(witness.op, witness.mode, witness.item) or []) != so_far:
                yield (
                    cause.cause,
                    cause.summary,
                    replace(witness, expected=so_far, actual=changed),
                    before,
                    after,
                )
                so_far = changed
        if so_far != witness.actual:
            summary = "no change to the spec that was tried reproduces it"
            yield UNEXPLAINED, summary, replace(witness, expected=so_far), chain[-1], None

    def _example(self, session: Session, shrunk: Witness, cause: str, summary: str) -> Finding:
        op, mode, text = shrunk.op, shrunk.mode, shrunk.item
        if len(text) > MAX_SHOWN:
            withheld = f"the text is left out, since it shrinks only to {len(text):,} characters"
            return Finding(cause, summary, "", mode, [], None, 0, op, failure=withheld)
        # Asked afresh, since an engine's message about the whole document might quote it.
        [actual] = session.ask(op, mode, [text])
        expected = self._reference.answer(op, mode, text)
        if actual == expected and not isinstance(shrunk.actual, Failure):
            actual, summary = shrunk.actual, f"{summary}; asked for this text alone, it is right"
        return describe(session, Witness(op, mode, text, expected, actual), cause, summary, 0)
