"""The pytest plugin: the fixture `tokspec_check`, and the option `--tokspec-pin`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pytest

from tokspec.testing import assert_conforms

if TYPE_CHECKING:
    from tokspec.reports.model import Report


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tokspec").addoption(
        "--tokspec-pin",
        action="store_true",
        help="Record today's behaviour for each tokspec_check that names a lock.",
    )


@pytest.fixture
def tokspec_check(request: pytest.FixtureRequest) -> Callable[..., "Report"]:
    """Call it as `tokspec.check`. It fails the test, with the report, unless the engine conforms."""

    def check(spec: Any, engine: Any, *, lock: Any = None, **options: Any) -> "Report":
        __tracebackhide__ = True
        import tokspec

        # The same file, whichever folder pytest is started in.
        path = lock and request.config.rootpath / lock
        try:
            if path and request.config.getoption("tokspec_pin"):
                tokspec.pin(spec, engine, lock=path, **options)
            report = assert_conforms(spec, engine, lock=path, **options)
        except (AssertionError, tokspec.TokspecError) as error:
            failure = str(error)
        else:
            print(report)  # `pytest -rP` shows what a pass left untested.
            return report
        pytest.fail(failure, pytrace=False)

    return check
