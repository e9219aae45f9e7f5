"""A spec's `factors` section: the groups, and what each factor means."""

from collections.abc import Mapping
from typing import Any

from tokspec_reference.factors.casing import casing
from tokspec_reference.factors.table import FactorTable, Group, owner
from tokspec_reference.spec import Spec

_ROLES = {"case": ("lower", "capitalized", "upper"), "joining": ("spaced", "joined")}

Fields = Mapping[str, Any]


class Scheme:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.takes_factored_text = spec["factors"].get("input") == "factored"
        self.declared: list[Fields] = spec["factors"].get("groups", [])
        self.groups = [Group(fields["name"], _factors(fields)) for fields in self.declared]
        self.case, self.joining = self._only("case"), self._only("joining")
        self.annotations = [fields for fields in self.declared if fields["means"] == "annotation"]
        self.casing = casing(spec.semantics().version)
        if not spec.get("model"):
            raise spec.error(("factors",), "factors need a model, whose tokens are the lemmas. Add one.")
        if not self.takes_factored_text:
            self._check_meanings()

    def error(self, index: int, message: str) -> Exception:
        return self.spec.error(("factors", "groups", index), message)

    def check_names(self) -> None:
        """Refuses groups that Marian would not read back as they are declared."""
        names = [group.name for group in self.groups]
        for index, (name, factors) in enumerate(self.groups):
            if name in ("lemma", *names[:index]) or name.startswith("has_"):
                raise self.error(index, f"the name {name} is taken. Choose another.")
            if len(set(factors)) < len(factors):
                raise self.error(index, "a factor is named twice. Give each its own name.")
            for factor in factors:
                if not factor.startswith(name) or "|" in factor:
                    raise self.error(index, f"the factor {factor} must start with {name}, and hold no bar")
                if (taker := owner(factor, names) or 0) != index:
                    fix = f"Put {names[taker]} first, or rename one of them."
                    raise self.error(index, f"Marian would move {factor} to the group {names[taker]}. {fix}")

    def check_against(self, table: FactorTable) -> None:
        """Refuses a .fsv file whose groups are not the declared ones."""
        in_file = {group.name: group.factors for group in table.groups}
        for index, (name, factors) in enumerate(self.groups):
            if set(factors) != set(in_file.get(name, ())):
                found = " ".join(in_file.get(name, ())) or "no factors"
                raise self.error(
                    index, f"the vocabulary has {found} in this group. Match it, or fit another."
                )
        declared = {group.name for group in self.groups}
        for index, name in enumerate(in_file):
            if not self.takes_factored_text and name not in declared and any(c[index] for c in table.carried):
                raise self.spec.error(("factors",), f"the vocabulary uses the group {name}. Declare it here.")

    def _only(self, meaning: str) -> Fields | None:
        found = [index for index, fields in enumerate(self.declared) if fields["means"] == meaning]
        if len(found) > 1:
            raise self.error(found[1], f"only one group can mean {meaning}")
        return self.declared[found[0]] if found else None

    def _check_meanings(self) -> None:
        for index, fields in enumerate(self.declared):
            if fields["means"] == "annotation" and not self.joining:
                raise self.error(index, "annotations belong to words. Add a group that means joining.")
            if "default" in fields and fields["default"] not in fields["factors"]:
                raise self.error(index, f"the default, {fields['default']}, is not one of its factors")
        if self.spec["added_tokens"]:
            fix = "Move them to special_tokens, or remove them."
            raise self.spec.error(("added_tokens",), f"factors are not defined for added tokens. {fix}")
        for path, step in self.spec.steps():
            if self.case and "show_bytes" in step:
                raise self.spec.error(path, "this step hides case from the factors. Use model.units: bytes.")


def _factors(fields: Fields) -> tuple[str, ...]:
    roles = _ROLES.get(fields["means"])
    return tuple(fields[role] for role in roles) if roles else tuple(fields["factors"])
