"""Picks a rendering by name. Each module has `render(report) -> str`."""

from importlib import import_module

from tokspec.reports.model import Report
from tokspec_reference.errors import TokspecError, suggestion

_MODULES = {"text": "terminal", "json": "saved", "markdown": "markdown", "junit": "junit", "html": "page"}


def render(report: Report, format_name: str) -> str:
    if format_name not in _MODULES:
        raise TokspecError(f"there is no format {format_name}. {suggestion(format_name, _MODULES)}")
    return str(import_module(f"{__package__}.{_MODULES[format_name]}").render(report))
