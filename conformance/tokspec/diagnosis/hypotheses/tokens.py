"""The engine treats special tokens, added tokens or the frame differently."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from tokspec.diagnosis.hypotheses.clues import Clues
from tokspec.diagnosis.variant import Hypothesis
from tokspec.running.trial import ask
from tokspec_adapters.protocol import Failure
from tokspec_reference.added_tokens import AddedToken

_OPTIONS = ("lstrip", "rstrip", "single_word", "normalized")
_MAX_ASKED = 20_000


def propose(clues: Clues) -> Iterator[Hypothesis]:
    witnesses = clues.of("encode")
    if not witnesses:
        return
    yield from _frames(clues)
    tokens = clues.current.tokenizer.added_tokens
    ids = {number for witness in witnesses for number in [*(witness.expected or ()), *witness.actual]}
    involved = [t for t in tokens if t.id in ids or any(t.text in witness.item for witness in witnesses)][:4]
    if not involved:
        return
    if not clues.current.plain_finds_special:
        yield Hypothesis("special-in-plain", "finds special tokens in plain mode", plain_finds_special=True)
    if "control" in clues.current.tokenizer.vocabulary.kinds.values():
        summary = "lets its model find special tokens in ordinary text, as it finds any other token"
        yield Hypothesis("special-in-plain", summary, matches_controls=True)
    yield Hypothesis(
        "special-token", "finds no special token", _listing([t for t in tokens if not t.special])
    )
    yield Hypothesis("special-token", "finds no added token", _listing([t for t in tokens if t.special]))
    all_special = [replace(token, special=True) for token in tokens]
    yield Hypothesis("special-token", "finds no added token in plain mode", _listing(all_special))
    yield from _each_asked(clues)
    for option in _OPTIONS:
        for value in (True, False):
            changed = [replace(token, **{option: value}) for token in tokens]  # type: ignore[arg-type]
            yield Hypothesis(
                "token-options", f"has {option} {_switch(value)} for every token", _listing(changed)
            )
    for token in involved:
        others = [other for other in tokens if other is not token]
        yield Hypothesis("special-token", f"does not find {token.text}", _listing(others))
        cause, verb = ("special-in-plain", "finds") if token.special else ("special-token", "does not find")
        flipped = replace(token, special=not token.special)
        yield Hypothesis(cause, f"{verb} {token.text} in plain mode", _listing([*others, flipped]))
        for option in _OPTIONS:
            value = not getattr(token, option)
            changed = [*others, replace(token, **{option: value})]  # type: ignore[arg-type]
            yield Hypothesis(
                "token-options", f"has {option} {_switch(value)} for {token.text}", _listing(changed)
            )
        for number in dict.fromkeys(
            n for w in witnesses if token.text in w.item for n in w.actual[:3] if n != token.id
        ):
            summary = f"gives {token.text} the id {number}, the spec says {token.id}"
            yield Hypothesis("special-token", summary, _listing([*others, replace(token, id=number)]))


def _each_asked(clues: Clues) -> Iterator[Hypothesis]:
    """Many tokens can be wrong at once, so the engine is asked about each."""
    tokens = clues.current.tokenizer.added_tokens
    if "special" not in clues.session.modes or len(tokens) > _MAX_ASKED:
        return
    answers = ask(clues.session, "encode", "special", [token.text for token in tokens])
    wrong = {
        t: ids
        for t, ids in zip(tokens, answers, strict=True)
        if not isinstance(ids, Failure) and t.id not in ids
    }
    if len(wrong) < 2:
        return
    right, first = [token for token in tokens if token not in wrong], next(iter(wrong))
    some = f"{len(wrong):,} of the {len(tokens):,} special and added tokens, such as {first.text}"
    if right:
        yield Hypothesis("special-token", f"does not find {some}", _listing(right))
    if all(len(ids) == 1 for ids in wrong.values()):
        moved = [replace(token, id=int(ids[0])) for token, ids in wrong.items()]
        yield Hypothesis("special-token", f"gives other ids to {some}", _listing([*right, *moved]))


def _switch(value: bool) -> str:
    return "on" if value else "off"


def _listing(tokens: Sequence[AddedToken]) -> dict[str, Any]:
    def entry(token: AddedToken) -> Any:
        options = {name: True for name, value in asdict(token).items() if name in _OPTIONS and value}
        return {"id": token.id, **options} if options else token.id

    return {
        "special_tokens": {token.text: entry(token) for token in tokens if token.special},
        "added_tokens": {token.text: entry(token) for token in tokens if not token.special},
    }


def _frames(clues: Clues) -> Iterator[Hypothesis]:
    written, seen = clues.spec["frame"], []
    for witness in clues.of("encode"):
        inner = clues.current.answer("encode", "plain", witness.item) or []
        start = next((n for n in range(4) if inner and witness.actual[n : n + len(inner)] == inner), None)
        if start is None:
            continue
        frame = {"before": witness.actual[:start], "after": witness.actual[start + len(inner) :]}
        if (frame, witness.mode) in seen:
            continue
        seen.append((frame, witness.mode))
        adds = f"puts {frame['before'] or 'nothing'} before a text and {frame['after'] or 'nothing'} after it"
        if witness.mode == "framed":
            says = f"{written['before'] or 'nothing'} and {written['after'] or 'nothing'}"
            yield Hypothesis("frame", f"{adds}, the spec says {says}", {"frame": frame})
        else:
            changes = {} if frame == written else {"frame": frame}
            yield Hypothesis("frame", f"{adds} in {witness.mode} mode", changes, always_frames=True)
