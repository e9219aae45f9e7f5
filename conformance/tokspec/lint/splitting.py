"""What a pattern step of the split loses, and which of its branches never match."""

import string
from collections.abc import Iterator
from itertools import islice, takewhile

from tokspec.automata.cuts import Cut, cut_of
from tokspec.automata.outcomes import Outcome, Outcomes
from tokspec.lint.problem import Problem, Severity
from tokspec_reference.pattern.tree import Choice, width
from tokspec_reference.rewrite import Rewrite
from tokspec_reference.semantics import space_set
from tokspec_reference.split import PatternCut
from tokspec_reference.tokenizer import Tokenizer
from tokspec_reference.unicode.charset import CharSet

_TRIES = 300
_CONTEXT = 3
_FIX = "Add a branch, or set `unmatched: keep`. To drop text on purpose, use a step with `matches: drop`."


class StepChecks:
    def __init__(self, tokenizer: Tokenizer, index: int, step: PatternCut) -> None:
        self._tokenizer, self._index, self._step = tokenizer, index, step
        self._place = tokenizer.spec.place(("split", index, "pattern"))
        # The patterns just before this one decide what pieces it can be given. With fewer of them it
        # is tried on more pieces than it can get, so a proof still holds.
        earlier = takewhile(lambda s: isinstance(s, PatternCut), reversed(tokenizer.splitter.steps[:index]))
        self._cuts = [
            cut_of(s) for s in [*reversed(list(earlier)[:_CONTEXT]), step] if isinstance(s, PatternCut)
        ]
        self._last = len(self._cuts) - 1
        version = tokenizer.spec.semantics().version
        self._spaces = space_set("python", version) | space_set("javascript", version)
        self._outcomes = Outcomes(self._cuts, [self._spaces])

    def losses(self) -> Iterator[Problem]:
        """Nothing if, and only if, the step is proved to drop no character."""
        dropped = [outcome for outcome in self._outcomes if outcome.move.fate == self._last]
        meant = self._dropped_on_purpose() if dropped else CharSet()
        blocks = self._outcomes.alphabet.blocks
        for on_purpose in (False, True):
            if some := [o for o in dropped if (blocks[o.block].first() in meant) == on_purpose]:
                yield self._loss(some, on_purpose)

    def dead_branches(self) -> Iterator[Problem]:
        pattern = self._step.pattern
        used = {branch for o in self._outcomes for step, branch in o.move.branches if step == self._last}
        for number, (source, branch) in enumerate(zip(pattern.branches, pattern.tree.items, strict=True)):
            if number in used or width(branch)[0] == 0:
                continue
            alone = Outcomes([Cut(Choice((branch,)))])
            first = next((outcome for outcome in alone if outcome.move.branches), None)
            text, why = None, "it fits no text"
            if first is not None:
                text = alone.text(first)
                winner = self._step.branches(text).get(len(first.before))
                why = "what comes before it always takes the text"
                why += f", as `{winner}` does here" if winner not in (None, source) else ""
            message = f"Branch {number + 1}, `{source}`, can never match: {why}."
            yield Problem("warning", "dead-branch", message, self._place, "Move it up, or remove it.", text)

    def _dropped_on_purpose(self) -> CharSet:
        step = self._step
        if step.rules[0] == "drop":
            return ~CharSet()
        alone = Outcomes([cut_of(step)], [CharSet.of(" ")])
        if self._index and all(step.pieces(text) in ([], [text]) for text in map(alone.text, alone)):
            return ~CharSet()  # It never cuts: it chooses among the pieces of an earlier step.
        kept = _characters(alone, [outcome for outcome in alone if outcome.move.fate < 0])
        if ord(" ") in kept:
            return CharSet()
        picks_words = 2 * len(kept & CharSet.of(string.punctuation)) < len(string.punctuation)
        return ~kept | self._spaces if picks_words else self._spaces

    def _loss(self, outcomes: list[Outcome], on_purpose: bool) -> Problem:
        lost = _characters(self._outcomes, outcomes)
        text = next(filter(self._loses_from, islice(self._texts(outcomes), _TRIES)), None)
        if on_purpose:
            return Problem(
                "note", "dropped-on-purpose", f"This step drops {_listed(lost)}.", self._place, "", text
            )
        severity: Severity = "warning" if text is None else "error"
        message = f"This step can lose {_listed(lost)}: no branch matches, and unmatched text is dropped."
        message += " No text was found that brings one past the earlier steps." * (text is None)
        return Problem(severity, "lost-character", message, self._place, _FIX, text)

    def _texts(self, outcomes: list[Outcome]) -> Iterator[str]:
        yield from map(self._outcomes.text, outcomes[: _TRIES // 2])
        # An earlier step may rewrite a block's usual character, but not all of the others.
        for outcome in {outcome.block: outcome for outcome in reversed(outcomes)}.values():
            ranges = self._outcomes.alphabet.blocks[outcome.block].ranges
            yield from (self._outcomes.text(outcome, chr(end)) for span in ranges[:20] for end in span)

    def _loses_from(self, text: str) -> bool:
        pieces = [self._tokenizer.normalize(text)]
        for step in self._tokenizer.splitter.steps[: self._index]:
            if isinstance(step, Rewrite):
                pieces = [step.with_lead(piece, int(not n))[0] for n, piece in enumerate(pieces)]
            else:
                pieces = [inner for piece in filter(None, pieces) for inner in step.pieces(piece)]
        return any("".join(self._step.pieces(piece)) != piece for piece in pieces)


def _characters(outcomes: Outcomes, some: list[Outcome]) -> CharSet:
    blocks = {outcome.block for outcome in some}
    return CharSet(span for block in blocks for span in outcomes.alphabet.blocks[block].ranges)


def _listed(characters: CharSet) -> str:
    if len(characters) == 1:
        return f"the character U+{characters.first():04X}"
    ranges = [f"U+{low:04X}" + f"-{high:04X}" * (low < high) for low, high in characters.ranges[:4]]
    return f"{len(characters):,} characters ({', '.join(ranges)}{', …' * (len(characters.ranges) > 4)})"
