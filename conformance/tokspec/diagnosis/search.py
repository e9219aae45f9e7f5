"""Explains an engine's divergences one cause at a time, until none is left or no experiment succeeds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, islice
from operator import ne

from tokspec.cases.suite import probe_groups
from tokspec.diagnosis.class_difference import control_texts
from tokspec.diagnosis.evidence import Witness, divergences, varied
from tokspec.diagnosis.experiments import Agreement, Candidate, candidates, reproduces
from tokspec.diagnosis.explanations import Explanation, fewest, is_coincidence
from tokspec.diagnosis.hypotheses import Clues, tiers
from tokspec.diagnosis.shrinking import Shrinker
from tokspec.diagnosis.variant import Hypothesis, Variant
from tokspec.running.trial import Trial, ask, run_trial
from tokspec_adapters.protocol import Failure
from tokspec_adapters.session import Session

MAX_CAUSES = 12
MAX_GUESSES = 4
MIN_CASES_FOR_GUESSES = 5_000
_MAX_COMPLETIONS = 2
MAX_WITNESS_LENGTH = 2_000
"""No field of a spec needs a longer text to show, so longer ones are not experimented on."""
_WITNESSES = 12
_RIVALS = 4
_WORDS = ("a", "The", "7")


class Search:
    def __init__(
        self, session: Session, trial: Trial, start: Variant, unknown: Sequence[Witness] = ()
    ) -> None:
        """`unknown` are cases on which a baseline differs from `start`. No experiment can speak about them."""
        self._session, self._start = session, start
        self.shrinker = Shrinker.against(session)
        self.explanations: list[Explanation] = []
        differing, keys = divergences(trial), {witness.key for witness in unknown}
        self.failures = [w for w in differing if isinstance(w.actual, Failure)]
        answered = [w for w in differing if not isinstance(w.actual, Failure)]
        self.unreachable = [w for w in answered if w.key in keys]
        self.remaining = [w for w in answered if w.key not in keys]
        probes = Trial()
        if (
            self.remaining
            and trial.cases < MIN_CASES_FOR_GUESSES
            and start.tokenizer is session.source.tokenizer
        ):
            probes = run_trial(session, probe_groups(session.source, pieces_only="encode" not in session.ops))
        # The probes can refute a cause. They are not part of the run, so they make no finding.
        self._agreement = Agreement(
            Trial(trial.observed + probes.observed), [*differing, *unknown, *divergences(probes)]
        )
        self._cases, self._completions = trial.cases, 0
        self._shrunk: dict[object, Witness] = {}

    @property
    def current(self) -> Variant:
        return self.explanations[-1].candidate.variant if self.explanations else self._start

    def run(self) -> "Search":
        """Causes are chosen on a sample of the agreeing cases, and then confirmed together on all of them."""
        for thorough in (False, True):
            self._retract(0)
            while self.remaining and len(self.explanations) < MAX_CAUSES and self._explain_more(thorough):
                pass
            self.explanations = fewest(self.explanations)
            self._retract_coincidences()
            chain = [explanation.candidate for explanation in self.explanations]
            if thorough or not chain or not self._agreement.broken_by(chain):
                break
        return self

    def _explain_more(self, thorough: bool) -> bool:
        shrunk = self._shrunk_sample()
        clues = Clues(self._session, self.current, shrunk, self.remaining)
        for hypotheses, filters in tiers(clues) if shrunk else ():
            ranked = candidates(self.current, filter(self._may_try, hypotheses), filters, self.remaining)
            for index, candidate in enumerate(ranked):
                if not self._agreement.broken_by([candidate], thorough=thorough):
                    rivals = self._rivals(candidate, ranked[index + 1 :])
                    self._accept(self._completed(candidate, thorough), shrunk, rivals)
                    return True
            if pair := next(self._pairs(ranked[:2], shrunk), None):
                for candidate in pair:
                    self._accept(candidate, shrunk, [])
                return True
        return False

    def _may_try(self, hypothesis: Hypothesis) -> bool:
        """A guess needs many cases that could refute it, and a pile of guesses explains nothing."""
        guesses = sum(explanation.candidate.hypothesis.is_guess for explanation in self.explanations)
        return not hypothesis.is_guess or (self._cases >= MIN_CASES_FOR_GUESSES and guesses < MAX_GUESSES)

    def _completed(self, candidate: Candidate, thorough: bool) -> Candidate:
        if candidate.hypothesis.complete and self._completions < _MAX_COMPLETIONS:
            self._completions += 1
            whole = candidate.hypothesis.complete()
            completed = Candidate(candidate.before, whole, candidate.before.assuming(whole))
            if not self._agreement.broken_by([completed], thorough=thorough):
                return completed
        return replace(candidate, hypothesis=replace(candidate.hypothesis, complete=None))

    def _pairs(self, near_misses: list[Candidate], shrunk: list[Witness]) -> Iterator[list[Candidate]]:
        """Two faults can cancel out on a few cases, so that assuming either alone seems to break them."""
        for first in (miss for miss in near_misses if not miss.hypothesis.is_guess):
            broken = self._agreement.broken_by([first], limit=3)
            if rest := [w for w in shrunk if not reproduces(first.variant, w)]:
                hypotheses, _ = next(tiers(Clues(self._session, first.variant, [*broken, *rest], rest)))
                for second in candidates(first.variant, filter(self._may_try, hypotheses), broken, []):
                    if any(reproduces(second.variant, w) for w in rest) and not self._agreement.broken_by(
                        [first, second]
                    ):
                        yield [first, second]

    def _shrunk_sample(self) -> list[Witness]:
        shrunk: list[Witness] = []
        for op in ("encode", "split", "decode"):
            witnesses = [w for w in self.remaining if w.op == op]
            # A long text is shrunk only for want of a short one.
            witnesses = [w for w in witnesses if len(w.item) <= MAX_WITNESS_LENGTH] or witnesses[:1]
            known: list[Witness] = []
            for witness in islice(varied(witnesses[:20_000], known), _WITNESSES):
                known.append(self._shrink(witness))
            shrunk += known + [self._shrink(witness) for witness in witnesses[1:5][len(known) :]]
        return [witness for witness in shrunk if len(witness.item) <= MAX_WITNESS_LENGTH]

    def _shrink(self, witness: Witness) -> Witness:
        small = self._shrunk.get(witness.key)
        if small is None or reproduces(self.current, small):
            small = self._shrunk[witness.key] = self.shrinker.shrink(witness, self.current.answer)
        return replace(small, expected=self.current.answer(small.op, small.mode, small.item))

    def _rivals(self, winner: Candidate, others: Sequence[Candidate]) -> list[str]:
        equal = (other for other in others if other.score == winner.score and not other.hypothesis.is_guess)
        unrefuted = (other for other in islice(equal, _RIVALS) if not self._agreement.broken_by([other]))
        return [
            re.split("[,;] the spec says|, which the spec", other.hypothesis.summary)[0]
            for other in unrefuted
        ]

    def _accept(self, candidate: Candidate, shrunk: list[Witness], rivals: list[str]) -> None:
        reach, variant = candidate.reach, candidate.variant
        explained = [
            w for w in self.remaining if reach.indexes(w.op, w.mode, [w.item]) and reproduces(variant, w)
        ]
        # The most ordinary cases are shrunk too, since the sample was chosen for variety.
        ordinary = sorted(
            (w for w in explained[:5_000] if len(w.item) <= MAX_WITNESS_LENGTH), key=Witness.preference
        )
        tried = [*shrunk, *map(self._shrink, ordinary[:3])]
        examples = [w for w in tried if reproduces(variant, w) and not reproduces(self.current, w)]
        self.explanations.append(Explanation(candidate, examples or explained[:1], explained, rivals))
        self.remaining = list(filterfalse(set(explained).__contains__, self.remaining))
        self._update()

    def _retract_coincidences(self) -> None:
        left = self._shrunk_sample() if self.explanations else []
        for index, explanation in enumerate(self.explanations if left else ()):
            is_small = self._cases < MIN_CASES_FOR_GUESSES
            if is_coincidence(explanation, left, is_small) or self._controls_diverge_too(explanation):
                return self._retract(index)
        return None

    def _controls_diverge_too(self, explanation: Explanation) -> bool:
        """A cause is wrong if the engine errs as well where it has no say: on like characters, or further in."""
        candidate, example = explanation.candidate, explanation.examples[0]
        if example.is_decoding:
            return False
        op, mode, before, after = example.op, example.mode, candidate.before, candidate.variant
        controls = [control_texts(before, after, example.item)]
        for moved in ([word + example.item for word in _WORDS], [example.item + word for word in _WORDS]):
            controls.append([t for t in moved if before.answer(op, mode, t) == after.answer(op, mode, t)])
        return any(
            all(map(ne, ask(self._session, op, mode, texts), self.current.answers(op, mode, texts)))
            for texts in controls
            if len(texts) > 1
        )

    def _retract(self, index: int) -> None:
        self.remaining += (witness for later in self.explanations[index:] for witness in later.explained)
        del self.explanations[index:]
        self._update()

    def _update(self) -> None:
        self.remaining.sort(key=lambda witness: (len(witness.item), witness.op, witness.case))
        self._agreement.explained = {
            w.key for explanation in self.explanations for w in explanation.explained
        }
