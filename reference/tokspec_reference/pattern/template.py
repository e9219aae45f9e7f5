r"""Builds a split step's pattern from its contraction list and digit cap.

`{digits}+` with a cap of 3 is `\p{N}{1,3}+`, so a publisher's possessive spelling survives.
"""

import re
from collections.abc import Mapping
from typing import Any

from tokspec_reference.errors import PatternError


def escape(literal: str) -> str:
    """A pattern that matches the literal text in every dialect."""
    return re.sub(r"[\\.^$|?*+()\[\]{}]", r"\\\g<0>", literal)


def build_pattern(step: Mapping[str, Any]) -> str:
    pattern: str = step["pattern"]
    for field, placeholder in (("contractions", "{contractions}"), ("digit_group", "{digits}")):
        if step.get(field) and placeholder not in pattern:
            raise PatternError(f"{field} is set, but the pattern has no {placeholder} for it to fill")
    cap = step.get("digit_group")
    pattern = pattern.replace("{digits}", r"\p{N}" + (f"{{1,{cap}}}" if cap else "+"))
    if "{contractions}" not in pattern:
        return pattern
    if "contractions" not in step:
        raise PatternError("the pattern has {contractions}. Add `contractions: {list: [...]}` to the step.")
    choices = "|".join(map(escape, step["contractions"]["list"]))
    if not choices:
        unused = r"^\{contractions\}\||\|\{contractions\}(?=\||$)|\{contractions\}\?\+?"
        return re.sub(unused, "", pattern).replace("{contractions}", r"[^\s\S]")
    if step["contractions"].get("case_fold"):
        return pattern.replace("{contractions}", f"(?i:{choices})")
    # As a branch of its own the list needs no group, and each contraction is then a branch.
    pattern = re.sub(r"(?:^|(?<=[^\\]\|))\{contractions\}(?=\||$)", lambda _: choices, pattern)
    return pattern.replace("{contractions}", f"(?:{choices})")
