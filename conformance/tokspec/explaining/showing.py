"""A trace, and engines' departures from it, as rows for a terminal."""

import json
from collections.abc import Iterator
from math import isfinite
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tokspec.diagnosis.findings import token_texts
from tokspec.explaining.departure import Departure
from tokspec.explaining.models import Working
from tokspec.explaining.trace import Parts, Trace
from tokspec.reports import phrases
from tokspec.reports.alignment import align, cells, token_cells
from tokspec.reports.rows import LABEL_WIDTH, Row, aligned, cell_text, grid, labelled
from tokspec.reports.visible import in_columns, inert, visible
from tokspec_adapters.protocol import Failure, Op
from tokspec_reference.factors.tokenizer import FactoredTokenizer
from tokspec_reference.spec import step_kind
from tokspec_reference.split import Piece
from tokspec_reference.tokenizer import Tokenizer

_RESULTS: dict[Op, str] = {"split": "pieces", "encode": "tokens", "decode": "text"}


def show_trace(tokenizer: Tokenizer, trace: Trace) -> Iterator[RenderableType]:
    spec = tokenizer.spec
    yield Text(inert(f"{spec.name}, {trace.mode} mode"), "bold")
    rows = labelled("text", [visible(trace.text) or "(empty)"])
    rows += [("", Text(name, "dim")) for name in phrases.character_names(trace.text)]
    if int in map(type, trace.parts):
        rows.append(("special", _parts(tokenizer, trace.parts)))
    rows += labelled("normalize", _normalizing(tokenizer, trace))
    if int in map(type, trace.final_parts) and trace.final_parts != [trace.parts, *trace.normalized][-1]:
        rows.append(("added", _parts(tokenizer, trace.final_parts)))
    yield grid(rows)
    for index, pieces in enumerate(trace.cuts):
        title = (
            _step_name(spec["split"][index]) if len(trace.cuts) > 1 else phrases.counted(len(pieces), "piece")
        )
        yield grid([("" if index else "split", Text(inert(title), "dim"))])
        if pieces and (not index or pieces != trace.cuts[index - 1]):
            yield grid([("", _pieces(pieces))])
    yield grid(_after_split(tokenizer, trace))


def show_departure(
    tokenizer: Tokenizer, engine: str, found: Departure, width: int
) -> Iterator[RenderableType]:
    if not found.stages:
        verdict = Text("no difference on this text", "green")
    elif len(found.stages) == 1:
        verdict = Text(f"first departs at {found.stages[0]}", "bold red")
    else:
        stages = f"{', '.join(found.stages[:-1])} or {found.stages[-1]}"
        verdict = Text.assemble((f"first departs at {stages}", "bold red"), "; it does not show which")
    yield Text.assemble("\n", (inert(engine), "bold"), ": ", verdict)
    for op, what in _RESULTS.items():
        if (seen := found.compared.get(op)) is None:
            if op in found.not_compared:
                yield grid([(op, Text(inert(f"not compared: {found.not_compared[op]}"), "dim"))])
        elif isinstance(seen.actual, Failure):
            yield grid([(op, f"{seen.actual.kind}: {seen.actual.message}")])
        elif seen.differs:
            sides = (
                token_cells(side, token_texts(tokenizer, side)) if op == "encode" else cells(side)
                for side in (seen.expected, seen.actual)
            )
            yield grid([(op, grid(aligned(align(what, *sides), width - 2 * LABEL_WIDTH)))])
        else:
            yield grid([(op, f"the same {what}")])


def _normalizing(tokenizer: Tokenizer, trace: Trace) -> Iterator[Text]:
    before = trace.parts
    for step, after in zip(tokenizer.spec["normalize"], trace.normalized, strict=False):
        yield Text(inert(_step_name(step)) + " (no change)" * (after == before), "dim")
        if after != before:
            yield Text(_parts(tokenizer, after) or "(empty)")
        before = after


def _step_name(step: dict[str, Any]) -> str:
    value = step[step_kind(step)]
    written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"{step_kind(step)}: {written[:40]}{'…' * (len(written) > 40)}"


def _parts(tokenizer: Tokenizer, parts: Parts) -> str:
    names = {token.id: token.text for token in tokenizer.added_tokens}
    return " ".join(
        _exact(part) if isinstance(part, str) else f"{part}⟨{_exact(names[part])}⟩" for part in parts
    )


def _pieces(pieces: list[Piece]) -> Table:
    return _table([(f"{p.start}..{p.end}", _exact(p.text), inert(p.branch or "")) for p in pieces])


def _after_split(tokenizer: Tokenizer, trace: Trace) -> list[Row]:
    rows: list[Row] = []
    for working in trace.workings:
        tokens = _tokens(tokenizer, working.ids)
        whole = "  (a token as it is)" * working.is_whole_token
        rows.append(
            ("" if rows else "model", Text.assemble(f"{_exact(working.piece)} → {tokens}", (whole, "dim")))
        )
        rows += [("", table) for table in [_steps(working)] if table.rows]
    if trace.ids is not None:
        if trace.mode == "framed":
            frame = [
                f"{side}: {_tokens(tokenizer, ids)}" for side, ids in tokenizer.spec["frame"].items() if ids
            ]
            rows += labelled("frame", frame or ["nothing is added"])
        if isinstance(tokenizer, FactoredTokenizer):
            rows.append(("factors", in_columns(inert(tokenizer.decode_factored(trace.ids)))))
        rows.append(("ids", " ".join(map(str, trace.ids)) or "(none)"))
    if trace.decoded is not None:
        changed = "  (not the text that went in)" * (trace.decoded != trace.text)
        rows.append(("decode", Text.assemble(visible(trace.decoded) or "(empty)", (changed, "yellow"))))
    return rows + [("refused", trace.refusal or "")] * bool(trace.refusal)


def _steps(working: Working) -> Table:
    rows = [
        (f"  {number}.", f"{_exact(merge.left)} + {_exact(merge.right)}", f"rank {merge.rank}")
        for number, merge in enumerate(working.merges, 1)
    ]
    rows += [(" ", _exact(text), f"score {score:.6g}") for text, score in working.scores]
    if working.scores:
        closest = f"; the closest choice is won by {working.margin:.3g}" * isfinite(working.margin)
        closest = closest if working.margin > 1e-9 else "; one choice is a tie, or is left to rounding"
        rows.append((" ", "", f"sum {sum(score for _, score in working.scores):.6g}{closest}"))
    return _table(rows)


def _tokens(tokenizer: Tokenizer, ids: list[int]) -> str:
    if isinstance(tokenizer, FactoredTokenizer):
        # The model's ids are not the final ones, which also hold the factors.
        return " ".join(f"⟨{_exact(tokenizer.vocabulary.tokens[number])}⟩" for number in ids)
    return " ".join(map(cell_text, token_cells(ids, token_texts(tokenizer, ids)))) or "(nothing)"


def _exact(text: str) -> str:
    return in_columns(visible(text))


def _table(rows: list[tuple[str, str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    for style in ("dim", "", "dim"):
        table.add_column(style=style, overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    return table
