"""Writes a fitted spec and its vocabulary, and says what was learned."""

from collections.abc import Iterable
from pathlib import Path

from tokspec.factoring.fitting import fit_factored
from tokspec.fitting.fit import fit, vocabulary_name
from tokspec.sources.specs import open_source
from tokspec_adapters.source import Source
from tokspec_adapters.spec_writer import spec_yaml
from tokspec_adapters.storage import write_atomically
from tokspec_reference.errors import TokspecError


def fit_to_file(
    source: Source,
    texts: Iterable[str],
    output: Path,
    *,
    size: int | None = None,
    merges: int | None = None,
    force: bool = False,
) -> list[str]:
    """Returns lines to tell the user."""
    if output.suffix.lower() not in (".yaml", ".yml"):
        raise TokspecError(f"the output is a spec, so name it {output.stem}.yaml, not {output.name}")
    # Before the work as well as after it, since learning can take minutes.
    _keep_existing([output, output.with_name(vocabulary_name(output.stem))], force)
    learn = fit if source.spec.get("factors") is None else fit_factored
    fields, files = learn(source, texts, output.stem, size, merges)
    contents = {output.with_name(name): content for name, content in files.items()}
    contents[output] = spec_yaml(fields).encode()
    _keep_existing(contents, force)
    for path, content in contents.items():
        write_atomically(path, content)
    tokenizer = open_source(output, offline=True).tokenizer
    vocabulary = tokenizer.vocabulary
    ids = len(vocabulary.tokens.keys() | {token.id for token in tokenizer.added_tokens})
    learned = f"{ids:,} tokens" + (
        "" if vocabulary.merges is None else f", {len(vocabulary.merges):,} merges"
    )
    lines = [f"Wrote {' and '.join(map(str, reversed(contents)))}: {learned}."]
    if vocabulary.merges is not None:
        if (size or merges) and ids != size and len(vocabulary.merges) != merges:
            least = fields.get("fit", {}).get("min_frequency", 2)
            lines.append(f"Stopped early: no pair is left with a frequency of {least} or more.")
        if not (fields.get("split") or fields.get("factors") or fields["fit"].get("within")):
            lines.append(
                "The spec does not split, so tokens can span words. To prevent that, set fit.within."
            )
    return lines


def _keep_existing(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.exists() and not force:
            raise TokspecError(f"{path} exists. Choose another name, or pass --force to replace it.")
