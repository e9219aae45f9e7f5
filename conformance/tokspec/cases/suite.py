"""Builds a spec's suite: the same cases, in the same order, on every machine."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tokspec.cases.generators import (
    added_tokens,
    characters,
    decoding,
    lengths,
    lookalikes,
    merging,
    normalization,
    splitting,
    vocabulary,
)
from tokspec.cases.material import Material, spread
from tokspec.cases.model import ANY_MODE, DECODING_COVERAGE, DEPTHS, CaseGroup, Suite, Texts, reference_answer
from tokspec.cases.stored import stored_suite
from tokspec.cases.written import WrittenCase, golden_cases, user_cases
from tokspec_adapters.protocol import Op
from tokspec_adapters.source import Source
from tokspec_adapters.workers.probing import MAX_PROBED_LENGTH
from tokspec_reference.errors import TextError, TokspecError, suggestion
from tokspec_reference.spec import Spec, step_kind
from tokspec_reference.tokenizer import MODES, Tokenizer

LONG_TEXT = 1_000

_STANDARD = [
    m.generate for m in (splitting, characters, normalization, added_tokens, vocabulary, merging, lengths)
]
_STANDARD += [lookalikes.generate, vocabulary.factored_samples]
_EXHAUSTIVE = [characters.generate_all, lengths.generate_longest]


def build_suite(
    source: Source,
    depth: str = "standard",
    case_files: Sequence[Path] = (),
    *,
    golden: bool = True,
    pieces_only: bool = False,
) -> Suite:
    """`pieces_only` is for an engine that only splits."""
    if depth not in DEPTHS:
        raise TokspecError(f"there is no depth {depth}. {suggestion(depth, DEPTHS)}")
    own = user_cases(case_files)
    # Expectations are written for the catalogue's spec of that name, as it stands.
    checks_golden = source.is_from_catalogue and not source.overrides

    def build() -> Suite:
        builder = _Builder(source.tokenizer, pieces_only)
        builder.add_texts([vocabulary.identity_probes])
        if golden:
            builder.add_written("golden", golden_cases(), check=checks_golden)
        if depth != "golden":
            builder.add_texts(_STANDARD + _EXHAUSTIVE * (depth == "exhaustive"))
            builder.add_id_lists()
        return builder.suite

    key = [source.spec.fields, depth, golden, checks_golden, pieces_only]
    suite = stored_suite(key, build) if depth == "standard" else build()
    if not own:
        return suite
    builder = _Builder(source.tokenizer, pieces_only)
    builder.add_written("own", own, check=not source.overrides)
    return Suite(builder.suite.groups + suite.groups, builder.suite.coverage + suite.coverage)


def probe_groups(source: Source, *, pieces_only: bool) -> list[CaseGroup]:
    """A few thousand quick cases, against which a cause can be tested when a run has too few of its own."""
    builder = _Builder(source.tokenizer, pieces_only)
    builder.add_texts([characters.generate, normalization.generate])
    return [group for group in builder.suite.groups if group.mode == ANY_MODE]


def has_cuts(spec: Spec) -> bool:
    """Whether pieces can be compared. Factors change the text before it is cut."""
    cuts = any(step_kind(step) in ("pattern", "segment") for step in spec["split"])
    return cuts and "factors" not in spec.fields


class _Builder:
    def __init__(self, tokenizer: Tokenizer, pieces_only: bool) -> None:
        self.suite = Suite([], [])
        self._tokenizer = tokenizer
        self._material = Material(tokenizer)
        self._has_ids = tokenizer.has_model and not pieces_only
        self._splits = has_cuts(tokenizer.spec) or not tokenizer.has_model
        self._seen: set[str] = set()

    def add_written(self, name: str, cases: Sequence[WrittenCase], *, check: bool) -> None:
        for case in cases if check else ():
            case.check(self._tokenizer)
        names = {case.text: case.id for case in reversed(cases)}
        short = [case.text for case in cases if len(case.text) < LONG_TEXT]
        self._add(Texts(name, short, f"{len(cases):,} {name} cases", shows_cuts=True, names=names))
        self._add(Texts(name, [case.text for case in cases], "", are_long=True, names=names))
        if self._has_ids:
            self._add_decoding(name, decoding.whole_texts(self._material, short), stream=True)

    def add_texts(self, generators: Sequence[Callable[[Material], Iterator[Texts]]]) -> None:
        needs_ids = (vocabulary.identity_probes, vocabulary.generate, merging.generate)
        for generate in generators:
            for texts in generate(self._material) if self._has_ids or generate not in needs_ids else ():
                self._add(texts)

    def add_id_lists(self) -> None:
        if self._has_ids:
            material = self._material
            short = [
                text
                for group in self.suite.groups
                if group.op == "encode"
                for text in spread(group.inputs, 80)
            ]
            whole = decoding.whole_texts(material, [text for text in short if len(text) < 100])
            self._add_decoding("round-trips", whole, stream=True)
            self._add_decoding("decoding", decoding.fragments(material) + decoding.every_id(material))
            self.suite.coverage.append(DECODING_COVERAGE)

    def _add(self, made: Texts) -> None:
        texts = [text for text in dict.fromkeys(made.texts) if text not in self._seen]
        self._seen.update(texts)
        self.suite.coverage += filter(None, [made.covers])
        if self._has_ids:
            with_tokens = set(filter(self._tokenizer.holds_token, texts))
            ordinary = [text for text in texts if text not in with_tokens]
            self._add_group(made, "encode", ANY_MODE, ordinary)
            # A frame is the same around every text, so a few of them test it.
            self._add_group(made, "encode", "framed", [] if made.are_long else spread(ordinary, 20))
            near = ordinary if made.resemble_tokens and self._tokenizer.added_tokens else []
            chosen = [text for text in texts if text in with_tokens]
            for mode in MODES:
                self._add_group(made, "encode", mode, chosen + near * (mode == "special"))
        if self._splits and (made.shows_cuts or not self._has_ids):
            # Beside ids, pieces are compared only in texts short enough for a probe to show them.
            short = [text for text in texts if len(text) <= MAX_PROBED_LENGTH]
            self._add_group(made, "split", ANY_MODE, short if self._has_ids else texts)

    def _add_decoding(self, name: str, lists: list[list[int]], *, stream: bool = False) -> None:
        made = Texts(name, [], "")
        group = self._add_group(made, "decode", ANY_MODE, list(map(list, dict.fromkeys(map(tuple, lists)))))
        if stream:
            # A stream may hold back what could still become a character, and cannot be told to finish.
            settled = [
                ids for ids, text in zip(group.inputs, group.expected, strict=True) if "\ufffd" not in text
            ]
            self._add_group(made, "stream", ANY_MODE, settled)

    def _add_group(self, made: Texts, op: Op, mode: str, inputs: list[Any]) -> CaseGroup:
        group = CaseGroup(made.name, op, mode, [], [], made.are_long, made.names)
        for item in inputs:
            try:
                group.expected.append(reference_answer(self._tokenizer, op, mode, item))
            except TextError:
                continue  # The spec gives no answer, so there is nothing to hold an engine to.
            group.inputs.append(item)
        self.suite.groups += [group] * bool(group.inputs)
        return group
