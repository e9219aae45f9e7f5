"""The export to an engine: write its files, look for what they lose, run the engine, and only then save."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tokspec.exporting.habits import possible_losses
from tokspec.exporting.losses import Witness, find_witness
from tokspec.exporting.trying import Outcome, engines_to_try, try_engines
from tokspec_adapters.source import Source
from tokspec_adapters.storage import write_atomically
from tokspec_adapters.writers.refusal import CannotHoldError
from tokspec_reference.errors import TokspecError, UnsupportedError
from tokspec_reference.tokenizer import Tokenizer


@dataclass(frozen=True)
class Target:
    engine: str
    contents: Callable[[Tokenizer], list[bytes]]
    notes: Callable[[Tokenizer], list[str]]
    """What the engine leaves to its caller, or does in only some versions."""
    paths: Callable[[Path], list[Path]] = lambda output: [output]

    def export(
        self, source: Source, output: Path, *, force: bool, engines: Sequence[str], options: Mapping[str, str]
    ) -> list[str]:
        """Returns lines to tell the user."""
        if options not in ({}, {"inexact": "refuse"}, {"inexact": "keep"}):
            raise TokspecError(
                f"--to {self.engine} has one option: inexact=refuse (the default) or inexact=keep."
            )
        keep, paths, chosen = (
            options.get("inexact") == "keep",
            self.paths(output),
            engines_to_try(engines, self.engine),
        )
        for path in paths:
            if path.is_dir() or (path.is_file() and not force):
                remedy = "" if path.is_dir() else ", or pass --force to replace it"
                raise TokspecError(f"{path} exists. Choose another name{remedy}.")
        tokenizer = source.tokenizer
        contents, losses = self._contents(tokenizer), self._losses(tokenizer)
        outcome = Outcome()
        if keep or not losses:
            with TemporaryDirectory(prefix="tokspec-") as folder:
                trial_paths = self.paths(Path(folder) / output.name)
                for path, content in zip(trial_paths, contents, strict=True):
                    path.write_bytes(content)
                outcome = try_engines(source, chosen, trial_paths[0], named=bool(engines))
        losses += outcome.divergences
        if losses and not keep:
            raise self._refusal(
                tokenizer, [*losses, "To have the file all the same, pass --option inexact=keep."]
            )
        for path, content in zip(paths, contents, strict=True):
            write_atomically(path, content, overwrite=force)
        wrote = f"Wrote {' and '.join(map(str, paths))}" + (", which loses:" if losses else ".")
        return [wrote, *losses, *outcome.notes, *self.notes(tokenizer)]

    def _contents(self, tokenizer: Tokenizer) -> list[bytes]:
        try:
            return self.contents(tokenizer)
        except UnsupportedError as loss:
            witness = find_witness(tokenizer, loss) if isinstance(loss, CannotHoldError) else None
            raise self._refusal(tokenizer, _described(loss, witness)) from None

    def _losses(self, tokenizer: Tokenizer) -> list[str]:
        found = ((loss, find_witness(tokenizer, loss)) for loss in possible_losses(self.engine, tokenizer))
        return [line for loss, witness in found if witness for line in _described(loss, witness)]

    def _refusal(self, tokenizer: Tokenizer, lines: list[str]) -> UnsupportedError:
        heading = f"{tokenizer.spec.name} cannot be exported to {self.engine}, so nothing was written."
        return UnsupportedError("\n".join([heading, *lines]))


def _described(loss: UnsupportedError, witness: Witness | None) -> list[str]:
    return [f"{loss}:", *witness.lines("without it")] if witness else [f"{loss}."]
