"""The command line. Exit status: 0 agrees, 1 diverges, 2 could not run or decide."""

import os
import pkgutil
import signal
import sys
from importlib import import_module

import click

from tokspec.cli import commands
from tokspec_adapters.workers.garbage import collect_rarely
from tokspec_reference.errors import TokspecError

DIVERGES = 1
COULD_NOT_RUN = 2
INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # A trailing underscore keeps a module's name clear of Python's own words.
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                return import_module(f"{commands.__name__}.{module.name}").command  # type: ignore[no-any-return]
        return None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tokspec")
def cli() -> None:
    """Test tokenizer engines against a written method, and learn where and why they diverge.

    SPEC is a catalogue name, a YAML spec, or a tokenizer file or folder. ENGINE is
    NAME[==VERSION][:FILE] or cmd:COMMAND. Start with `tokspec report`.
    """


def main() -> None:
    collect_rarely()
    # Ending by exception lets every `with` block stop its child process and remove its files.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) != signal.SIG_IGN:  # As under nohup.
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        with cli.make_context("tokspec", sys.argv[1:]) as context:
            cli.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.ClickException as error:
        error.show()
        sys.exit(COULD_NOT_RUN)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(INTERRUPTED)
    except (TokspecError, OSError) as error:
        _fail(error)
    except Exception:
        # Python's own status would be 1, which says that an engine diverges.
        sys.excepthook(*sys.exc_info())
        click.echo("tokspec: that is a fault in tokspec, so nothing was decided.", err=True)
        sys.exit(COULD_NOT_RUN)


def _fail(error: Exception) -> None:
    from tokspec.reports.visible import inert

    if isinstance(error, OSError) and not error.filename:
        # Python would try the dead output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if not isinstance(error, BrokenPipeError):
        named = isinstance(error, OSError) and error.filename
        message = ": ".join(map(str, filter(None, [named, getattr(error, "strerror", None) or error])))
        click.echo("tokspec: " + "\n".join(map(inert, message.split("\n"))), err=True)
    sys.exit(COULD_NOT_RUN)
