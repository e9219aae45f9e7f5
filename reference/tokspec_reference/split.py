"""Cutting text into pieces."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from tokspec_reference.caching import flatten
from tokspec_reference.pattern.matcher import Matcher, Span, matcher
from tokspec_reference.pattern.parser import parse
from tokspec_reference.pattern.template import build_pattern
from tokspec_reference.pattern.tree import ANY, Chars, Choice, Look, Repeat, Sequence, first_characters
from tokspec_reference.rewrite import Rewrite, build_rewrite
from tokspec_reference.scripts import script_runs
from tokspec_reference.semantics import Semantics
from tokspec_reference.spec import Spec, step_kind
from tokspec_reference.unicode.segmentation import graphemes, word_segments
from tokspec_reference.vocabulary.tables import Vocabulary

JOINED = (("keep", "join-previous"), ("join-next", "keep"), ("fuse", "fuse"))
"""The rules of two neighbouring parts that make them one piece."""


class Piece(NamedTuple):
    text: str
    start: int
    end: int
    """Code points into the text that `split` was given. A rewritten piece passes its whole span on."""
    branch: str | None
    """The source of the last branch that matched here, if one did."""


class PatternCut:
    def __init__(self, step: Mapping[str, Any], semantics: Semantics) -> None:
        self.pattern = parse(build_pattern(step), semantics)
        self.rules: tuple[str, str] = step["matches"], step["unmatched"]
        self._matcher = matcher(self.pattern.tree)

    @cached_property
    def pieces(self) -> Callable[[str], list[str]]:
        """The same cuts as `spans`, by one call into `re` where the rules allow."""
        tree = self.pattern.tree
        if self.rules == ("keep", "drop"):
            return self._matcher.matches
        if self.rules == ("drop", "keep"):
            return lambda text: list(filter(None, self._matcher.between(text)))
        if self.rules == ("keep", "keep") and not self._matcher.can_be_empty:
            # A last branch takes everything up to the next match.
            hopeless = Repeat(Chars(~first_characters(tree)), 1, None, "possessive")
            rest = Repeat(
                Choice((hopeless, Sequence((Look(tree, negated=True), ANY)))), 0, None, "possessive"
            )
            return matcher(Choice((*tree.items, Sequence((ANY, rest))))).matches
        return lambda text: [text[start:end] for start, end in self.spans(text)]

    def spans(self, text: str) -> list[Span]:
        parts: list[tuple[int, int, str]] = []
        position = 0
        for start, end in self._matcher.spans(text):
            if position < start:
                parts.append((position, start, self.rules[1]))
            parts.append((start, end, self.rules[0]))
            position = end
        if position < len(text):
            parts.append((position, len(text), self.rules[1]))
        spans: list[Span] = []
        previous = ""
        for start, end, rule in parts:
            if (previous, rule) in JOINED:
                spans[-1] = spans[-1][0], end
            elif rule != "drop":
                spans.append((start, end))
            previous = rule
        return [(start, end) for start, end in spans if start < end]

    def branches(self, text: str) -> dict[int, str]:
        """The branch that matched at the start of each match."""
        waiting, found = [start for start, _ in self._matcher.spans(text)], dict[int, str]()
        for source, branch in self._branch_matchers:
            if starts := branch.starts_among(text, waiting):
                found |= dict.fromkeys(starts, source)
                waiting = [start for start in waiting if start not in starts]
        return found

    @cached_property
    def _branch_matchers(self) -> list[tuple[str, Matcher]]:
        return list(zip(self.pattern.branches, map(matcher, self.pattern.tree.items), strict=True))


class SegmentCut:
    def __init__(self, step: Mapping[str, Any], semantics: Semantics) -> None:
        rules = {"graphemes": graphemes, "words": word_segments, "scripts": script_runs}
        self._segment = rules[step["segment"]]
        self._version = semantics.version

    def pieces(self, text: str) -> list[str]:
        return self._segment(text, self._version)

    def spans(self, text: str) -> list[Span]:
        lengths = list(map(len, self.pieces(text)))
        # Only the start of a text is ever left out.
        return list(pairwise(accumulate(lengths, initial=len(text) - sum(lengths))))

    def branches(self, text: str) -> dict[int, str]:
        return {}


Step = PatternCut | SegmentCut | Rewrite


class Splitter:
    """Each step works on each piece of the step before, and sees nothing outside that piece."""

    def __init__(self, spec: Spec, vocabulary: Vocabulary) -> None:
        cuts: dict[str, type[PatternCut | SegmentCut]] = {"pattern": PatternCut, "segment": SegmentCut}
        self.steps: list[Step] = [
            cuts[step_kind(step)](step, spec.semantics(step))
            if step_kind(step) in cuts
            else build_rewrite(step, spec.semantics(step), vocabulary)
            for step in spec["split"]
        ]
        self.watches_start = any(isinstance(step, Rewrite) and step.only_at_start for step in self.steps)

    def pieces(self, text: str, lead: int = 0, first_step: int = 0) -> list[str]:
        if not text or first_step == len(self.steps):
            return [text] if text else []
        step, following = self.steps[first_step], first_step + 1
        if isinstance(step, Rewrite):
            return self.pieces(*step.with_lead(text, lead), following)
        if following == len(self.steps):
            return step.pieces(text)
        return flatten(
            self.pieces(text[start:end], max(0, min(lead, end) - start), following)
            for start, end in step.spans(text)
        )

    def traced(self, text: str, lead: int = 0) -> list[Piece]:
        """The same pieces, with their spans and branches."""
        # With each piece go its lead, and whether it is still a slice of the text.
        current = [(Piece(text, 0, len(text), None), lead, True)]
        for step in self.steps:
            following = []
            for piece, piece_lead, is_slice in (entry for entry in current if entry[0].text):
                if isinstance(step, Rewrite):
                    new, piece_lead = step.with_lead(piece.text, piece_lead)
                    following.append((piece._replace(text=new), piece_lead, is_slice and new == piece.text))
                    continue
                branches = step.branches(piece.text)
                for start, end in step.spans(piece.text):
                    span = (piece.start + start, piece.start + end) if is_slice else (piece.start, piece.end)
                    inner = Piece(piece.text[start:end], *span, branches.get(start, piece.branch))
                    following.append((inner, max(0, min(piece_lead, end) - start), is_slice))
            current = following
        return [piece for piece, _, _ in current if piece.text]
