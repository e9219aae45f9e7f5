"""`--against`: another engine's answers take the place of the reference's."""

from dataclasses import replace

from tokspec.cases.model import ANY_MODE, CaseGroup
from tokspec.running.trial import Trial, subset
from tokspec_adapters.protocol import Failure


def answered_by(trial: Trial) -> list[CaseGroup]:
    """The cases that the baseline answered, with its answers as the expected ones."""
    groups = []
    for seen in trial.observed:
        # Ids that come with the baseline's frame can be compared only with framed ones.
        mode = "framed" if (seen.mode, seen.group.mode) == ("framed", ANY_MODE) else seen.group.mode
        answered = [index for index, answer in enumerate(seen.actual) if not isinstance(answer, Failure)]
        groups.append(subset(replace(seen.group, mode=mode, expected=seen.actual), answered))
        if failed := len(seen.actual) - len(answered):
            trial.not_tested["failures"] = f"it failed on {failed:,} or more cases, which were left out"
    return groups
