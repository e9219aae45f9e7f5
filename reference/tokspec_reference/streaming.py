"""Decoding one id at a time. What the steps return, with what `finish` returns, is the whole decode.

Each decode step becomes a stage that passes on what no later id can change. Stages pass whole tokens
until a step makes the tokens one text; from there on they pass stretches of that text.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from os.path import commonprefix

from tokspec_reference.byte_display import displayed_bytes
from tokspec_reference.decode import BYTE_TOKEN, TokenStep
from tokspec_reference.errors import TokspecError
from tokspec_reference.spec import Fields, Spec, step_kind
from tokspec_reference.streamed_text import Stage, Utf8Stream, held_to_end, start_stripped, text_stages
from tokspec_reference.tokenizer import Tokenizer

# These rewrite each token by itself, knowing only whether it is the first or the last.
_EACH_TOKEN = ("replace", "substitute", "character_map", "continuation")


class StreamDecoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        # Factors say how a token joins its neighbours on both sides, and are decoded as a whole.
        self._held: list[int] | None = [] if tokenizer.spec.get("factors") is not None else None
        self._stages = list(_stages(tokenizer.spec, tokenizer.decoder.steps))
        self._is_finished = False

    def step(self, number: int) -> str:
        """The text that this id makes certain, which may be none."""
        if self._held is not None:
            self._held.append(number)
            return self._run([], False)
        decoder = self._tokenizer.decoder
        spelling = decoder.spellings[number] if number in decoder.spellings else decoder.code_point(number)
        return self._run([spelling], False)

    def finish(self) -> str:
        """What was held back. Bytes that stop inside a character follow decode.invalid_utf8."""
        text = self._run([], True)
        return self._tokenizer.decode(self._held) if self._held else text

    def _run(self, items: list[str], final: bool) -> str:
        if self._is_finished:
            raise TokspecError("this stream is finished. Make a new StreamDecoder for the next text.")
        self._is_finished = final
        for stage in self._stages:
            items = stage(items, final)
        return "".join(items)


def _stages(spec: Spec, functions: Sequence[TokenStep]) -> Iterator[Stage]:
    steps, index = spec["decode"]["steps"], 0
    while index < len(steps):
        step, start = steps[index], index
        index += 1
        kind, policy = step_kind(step), step.get("invalid_utf8", spec["decode"]["invalid_utf8"])
        while kind in _EACH_TOKEN and index < len(steps) and step_kind(steps[index]) in _EACH_TOKEN:
            index += 1
        # Whether the edges of tokens no longer matter, so that part of a token may go ahead.
        in_parts = steps[index : index + 1] in ([], [{"join": ""}])
        if kind in _EACH_TOKEN:
            yield _each_token(steps[start:index], functions[start:index], in_parts)
        elif kind == "strip_start":
            yield _strip_start(functions[start], step["repeat"])
        elif kind == "drop":
            yield _drop(functions[start])
        elif step.get("bytes") == "fallback":
            yield _byte_runs(functions[start], policy, in_parts)
        else:
            yield _join(step["join"]) if kind == "join" else _displayed(functions[start], policy)
            for later, function in zip(steps[index:], functions[index:], strict=True):
                yield from _on_one_text(later, function, spec)
            return


def _on_one_text(step: Fields, function: TokenStep, spec: Spec) -> list[Stage]:
    kind = step_kind(step)
    if kind in ("join", "continuation", "drop") or step.get("tokens") in ("not-first", "not-last"):
        return []
    if kind == "strip_start":
        return [start_stripped(step["strip_start"])]
    return text_stages(step, spec) if kind in ("replace", "substitute") else [held_to_end(function)]


def _each_token(steps: Sequence[Fields], functions: Sequence[TokenStep], in_parts: bool) -> Stage:
    minds_last = any(step.get("tokens") in ("last", "not-last") for step in steps)
    is_first, ending, rest = True, list[str](), list[str]()

    def rewritten(token: str, is_last: bool) -> str:
        among = [""] * (not is_first) + [token] + [""] * (not is_last)
        return reduce(lambda tokens, function: function(tokens), functions, among)[not is_first]

    def stage(tokens: list[str], final: bool) -> list[str]:
        nonlocal is_first, ending, rest
        ready: list[str] = []
        for token in tokens:
            ready += rest
            inner = rewritten(token, False)
            if not minds_last:
                ready.append(inner)
            else:
                last = rewritten(token, True)
                if inner == last:
                    ready, rest, ending = [*ready, inner], [], []
                else:
                    shared = commonprefix([inner, last]) if in_parts else ""  # noqa: RUF071
                    ready += [shared] * in_parts
                    rest, ending = [inner[len(shared) :]], [last[len(shared) :]]
            is_first = False
        return ready + ending if final else ready

    return stage


def _strip_start(function: TokenStep, repeat: bool) -> Stage:
    is_done = False

    def stage(tokens: list[str], _final: bool) -> list[str]:
        nonlocal is_done
        if is_done:
            return tokens
        stripped = function(list(tokens))
        is_done = any(stripped if repeat else tokens)
        return stripped

    return stage


def _drop(function: TokenStep) -> Stage:
    last_kept: list[str] = []

    def stage(tokens: list[str], _final: bool) -> list[str]:
        kept = function(last_kept + tokens)[len(last_kept) :]
        last_kept[:] = kept[-1:] or last_kept
        return kept

    return stage


def _byte_runs(function: TokenStep, policy: str, in_parts: bool) -> Stage:
    run: list[str] = []
    stream = Utf8Stream(policy) if in_parts and policy != "replace-whole-run" else None

    def end_run() -> list[str]:
        tokens, run[:] = function(run), []
        return [stream.decode(b"", True)] if stream else tokens

    def stage(tokens: list[str], final: bool) -> list[str]:
        ready: list[str] = []
        for are_bytes, group in groupby(tokens, lambda token: bool(BYTE_TOKEN.fullmatch(token))):
            if not are_bytes:
                ready += [*end_run(), *group]
            elif stream:
                ready.append(stream.decode(bytes(int(token[3:5], 16) for token in group), False))
            else:
                run.extend(group)
        return ready + end_run() if final else ready

    return stage


def _displayed(function: TokenStep, policy: str) -> Stage:
    if policy == "replace-whole-run":
        return held_to_end(function, joined=False)
    stream = Utf8Stream(policy)
    return lambda tokens, final: [stream.decode(b"".join(map(displayed_bytes, tokens)), final)]


def _join(separator: str) -> Stage:
    earlier: list[str] = []

    def stage(tokens: list[str], _final: bool) -> list[str]:
        text = separator.join(earlier + tokens)
        earlier[:] = [""] if tokens else earlier
        return [text]

    return stage
