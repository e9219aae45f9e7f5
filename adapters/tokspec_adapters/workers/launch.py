"""Starts a worker, even in an environment where tokspec is not installed: launch.py MODULE [ARGUMENT...]"""

import importlib
import importlib.util
import runpy
import sys
from pathlib import Path
from typing import Any


def main() -> None:
    # Only this package is lent. Putting its parent on the path would also lend tokspec's own engines.
    package = Path(__file__).resolve().parent.parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != package / "workers"]
    found = importlib.util.spec_from_file_location(package.name, package / "__init__.py")
    assert found
    sys.modules[package.name] = importlib.util.module_from_spec(found)
    serve = importlib.import_module("tokspec_adapters.workers.serve").serve
    serve(lambda: _names_in(sys.argv[1])["Worker"](*sys.argv[2:]))


def _names_in(module: str) -> "dict[str, Any]":
    return runpy.run_path(module) if module.endswith(".py") else vars(importlib.import_module(module))


if __name__ == "__main__":
    main()
