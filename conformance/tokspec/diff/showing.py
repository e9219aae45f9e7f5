"""A comparison as text or JSON."""

import json
from dataclasses import asdict

from tokspec.diff.compare import Comparison
from tokspec.diff.witness import Result, Witness
from tokspec.reports.visible import inert, visible


def as_json(comparison: Comparison, names: tuple[str, str]) -> str:
    witness, split_witness = comparison.witness, comparison.split_witness
    fields = {
        "verdict": comparison.verdict,
        "witness": witness and witness.text,
        "specs": names,
        "compared": comparison.compared,
        "shortest": comparison.is_shortest,
        "difference": witness and asdict(witness),
        "split_difference": split_witness and asdict(split_witness),
        "texts_tried": comparison.texts_tried,
        "stages": [{"name": s.name, "same": s.is_same, "detail": s.detail} for s in comparison.stages],
    }
    return json.dumps(fields, indent=2) + "\n"


def as_text(comparison: Comparison, names: tuple[str, str]) -> str:
    both, lines = inert(" and ".join(names)), []
    if comparison.verdict == "same":
        lines.append(f"same: {both} give the same {comparison.compared} on every text (proved).")
    elif witness := comparison.witness:
        least = "a shortest text" if comparison.is_shortest else "a text with no character to spare"
        what = (
            "decode these ids differently"
            if witness.text is None
            else f"differ in {witness.shows} on {least}"
        )
        lines += [f"differ: {both} {what}.", *_evidence(witness, names)]
    else:
        lines.append(
            f"undecided: {both} gave the same {comparison.compared} on {comparison.texts_tried:,} texts,"
            " but there is no proof."
        )
    if comparison.split_witness:
        lines += ["", "Their pieces do differ, but no text was found on which that changes an id."]
        lines += _evidence(comparison.split_witness, names)
    rows = [(s.name, f"{'=' if s.is_same else '?'} {s.detail}") for s in comparison.stages]
    return "\n".join([*lines, "", "Stages (= proved the same, ? not)", *_table(rows), ""])


def _evidence(witness: Witness, names: tuple[str, str]) -> list[str]:
    names = names if max(map(len, names)) <= 30 and len(set(names)) == 2 else ("first", "second")
    rows = [] if witness.text is None else [("text", _shown(witness.text))]
    rows += [("mode", witness.mode)] * (witness.mode != "plain")
    rows += [("ids", _shown(list(witness.ids)))] if witness.ids else []
    return ["", *_table([*rows, (names[0], _shown(witness.first)), (names[1], _shown(witness.second))])]


def _shown(result: Result) -> str:
    if not result:
        return "(refused)" if result is None else "(nothing)"
    if isinstance(result, str):
        return visible(result)
    return " ".join(str(item) if isinstance(item, int) else f"[{visible(item)}]" for item in result)


def _table(rows: list[tuple[str, str]]) -> list[str]:
    width = max(len(inert(label)) for label, _ in rows)
    return [f"  {inert(label):{width}}  {inert(value)}" for label, value in rows]
