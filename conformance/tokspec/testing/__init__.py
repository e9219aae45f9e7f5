"""Testing a tokenizer from a test suite. Importing this loads nothing else, so pytest starts as quickly."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tokspec.reports.model import Report


def assert_conforms(spec: Any, engine: Any, **options: Any) -> "Report":
    """`tokspec.check` as an assertion, whose message is the report. What could not be tested fails too."""
    __tracebackhide__ = True
    import tokspec

    if isinstance(engine, list | tuple) and not engine:
        raise AssertionError("tokspec could not run: name at least one engine")
    try:
        report = tokspec.check(spec, engine, **options)
    except tokspec.TokspecError as error:
        raise AssertionError(f"tokspec could not run: {error}") from None
    if not report.ok:
        raise AssertionError(f"{_headline(report)}\n\n{report}")
    return report


def _headline(report: "Report") -> str:
    """For a summary that shows one line of each failure."""
    causes = [f.cause for result in report.results for f in result.findings if not f.accepted]
    return "tokspec could not decide" if report.problems else f"diverges: {', '.join(dict.fromkeys(causes))}"
