"""Reports as JSON."""

import json

from tokspec.reports.model import Report


def render(report: Report) -> str:
    return json.dumps(report.as_json(), indent=2) + "\n"
