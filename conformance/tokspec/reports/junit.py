"""The report as JUnit XML: a suite for each pair, and a test for each finding and each gap."""

from collections import Counter
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from tokspec.diagnosis.causes import usual_fix
from tokspec.reports import phrases
from tokspec.reports.model import Finding, Report, Result
from tokspec.reports.reproducing import snippets
from tokspec.reports.terminal import evidence
from tokspec.reports.visible import inert

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render(report: Report) -> str:
    root, names = Element("testsuites", name="tokspec"), Counter[str]()
    for result in report.results:
        # No version in the name, so that a CI server follows a test across upgrades.
        name = _unique(f"{result.spec} on {result.engine} {phrases.baseline(result)}".rstrip(), names)
        _add_result(SubElement(root, "testsuite", name=inert(name)), result)
    if report.problems:
        suite = SubElement(root, "testsuite", name="tokspec")
        for problem in report.problems:
            _add_case(suite, _unique("could not decide", names), "error", problem)
    for element in (root, *root):
        element.attrib |= {key: str(len(list(element.iter(tag)))) for key, tag in _COUNTED.items()}
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"


def _add_result(suite: Element, result: Result) -> None:
    properties, names = SubElement(suite, "properties"), Counter[str]()
    for key in ("version", "given", "depth", "cases"):
        SubElement(properties, "property", name=key, value=inert(str(getattr(result, key))))
    if not result.cases and not result.findings:
        _add_case(suite, "conforms", "error" if result.verdict == "error" else "skipped", result.reason)
    elif all(finding.accepted for finding in result.findings):
        _add_case(suite, "conforms", "system-out", text=inert(phrases.outcome(result)))
    for finding in result.findings:
        message = f"{finding.summary} ({phrases.count(finding)})"
        outcome = "skipped" if finding.accepted else "failure"
        _add_case(suite, _unique(finding.cause, names), outcome, message, _details(result, finding))
    for topic, reason in result.not_tested.items():
        _add_case(suite, f"not tested: {topic}", "skipped", reason)


def _add_case(suite: Element, name: str, outcome: str, message: str = "", text: str | None = None) -> None:
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=inert(name))
    SubElement(case, outcome, {"message": inert(message)} if message else {}).text = text


def _details(result: Result, finding: Finding) -> str:
    parts = [inert(f"{phrases.pair(result)}: {phrases.outcome(result)}") + "\n", evidence(finding)]
    parts += [f"Fix: {fix}\n"] if (fix := usual_fix(finding.cause)) else []
    return "\n".join(parts + [f"{step.caption}:\n{step.code}" for step in snippets(result, finding)])


def _unique(name: str, seen: Counter[str]) -> str:
    """CI servers fold tests that share a name."""
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} ({seen[name]})"
