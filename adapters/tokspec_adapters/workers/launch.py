"""Starts a worker, even in an environment where tokspec is not installed: launch.py MODULE [ARGUMENT...]"""

import importlib
import importlib.util
import sys
from pathlib import Path


def main() -> None:
    # Only this package is lent. Putting its parent on the path would also lend tokspec's own engines.
    package = Path(__file__).resolve().parent.parent
    sys.path.pop(0)
    found = importlib.util.spec_from_file_location(package.name, package / "__init__.py")
    assert found
    sys.modules[package.name] = importlib.util.module_from_spec(found)
    serve = importlib.import_module("tokspec_adapters.workers.serve").serve
    serve(lambda: importlib.import_module(sys.argv[1]).Worker(*sys.argv[2:]))


if __name__ == "__main__":
    main()
