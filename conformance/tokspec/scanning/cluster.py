"""Running chunks on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from tokspec.scanning.chunk import stop_engines
from tokspec_reference.errors import TokspecError

_RETRIES = 3


@contextmanager
def dask_executor(address: str, run: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise TokspecError("--scheduler needs Dask: pip install 'tokspec[dask]'") from None
    try:
        client = Client(address, timeout=20, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TokspecError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False, retries=_RETRIES), max(1, sum(client.nthreads().values()))
        finally:
            if client.status == "running":
                client.run(stop_engines, run, on_error="ignore")
