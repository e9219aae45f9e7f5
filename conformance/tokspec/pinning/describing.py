"""The part of a pin that people review."""

from typing import Any

from tokspec.pinning.answers import UNSTABLE
from tokspec.pinning.companion import Record
from tokspec.pinning.lockfile import Pin, as_read, tell
from tokspec.reports.model import Finding
from tokspec.reports.phrases import gist, shortened

_LONGEST_SHOWN = 100


def described(settings: Pin, record: Record) -> Pin:
    pin = settings | {
        "cases": record.cases,
        "left_out": record.left_out,
        "tested": sorted({group.topic for group in record.groups}),
        "not_tested": sorted(record.not_tested),
        "findings": [_finding(found) for found in record.findings if found.cause not in UNSTABLE],
        "unstable": [_finding(found) for found in record.findings if found.cause in UNSTABLE],
    }
    return as_read({key: value for key, value in pin.items() if value or key in ("note", "golden")})


def keep_notes(old: Pin, new: Pin) -> None:
    """A note follows its finding when either the example or the cause's name changes."""
    if old.get("note") and not new["note"]:
        new["note"] = old["note"]
    noted = [found for found in _findings(old) if found.get("note")]
    for keys in (("cause", "text", "op", "mode"), ("text", "op", "mode"), ("cause",)):
        for found in (found for found in _findings(new) if not found["note"]):
            if same := next((n for n in noted if all(n.get(key) == found.get(key) for key in keys)), None):
                found["note"] = same["note"]
                noted.remove(same)
    for gone in noted:
        tell(f"{old['engine']} no longer has the finding {gone['cause']}, whose note was: {gone['note']}")


def _findings(pin: Pin) -> list[dict[str, Any]]:
    return [*pin.get("findings", ()), *pin.get("unstable", ())]


def _finding(finding: Finding) -> dict[str, Any]:
    fields = {
        "cause": finding.cause,
        "note": "",
        "summary": gist(finding),
        "count": finding.count,
        "op": finding.op,
        "mode": finding.mode,
        "text": _shown(finding.text),
        "ids": _shown(finding.ids),
        "expected": _shown(finding.expected),
        "actual": _shown(finding.actual),
    }
    return {key: value for key, value in fields.items() if value is not None}


def _shown(value: Any) -> Any:
    """The companion has the whole. YAML cannot hold a lone surrogate."""
    if isinstance(value, list):
        rest = len(value) - _LONGEST_SHOWN
        return list(map(_shown, value)) if rest <= 0 else [*map(_shown, value[:10]), f"… of {len(value):,}"]
    if isinstance(value, str):
        text = value if len(value) <= _LONGEST_SHOWN else shortened(value, _LONGEST_SHOWN)
        return text.encode(errors="backslashreplace").decode()
    return value
