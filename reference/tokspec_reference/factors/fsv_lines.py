"""The first pass over a .fsv file: what each line declares. A faulty line is noted, and reading goes on."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tokspec_reference.errors import suggestion
from tokspec_reference.factors.escaping import escape_lemma

_FIELDS = re.compile("[^ \t]+").findall
# Marian mends these two lines, which an old segmenter wrote wrongly.
_PATCHED = {f"{mark} : _lemma _has_wb": f"{mark} : _lemma _has_gl _has_gr" for mark in "\ufe0e\ufe0f"}


class Fault(NamedTuple):
    line: int | None
    check: str
    message: str
    fix: str
    fatal: bool = True
    """Whether Marian refuses the file. Otherwise it goes on, and does what the author did not mean."""


class Lemma(NamedTuple):
    line: int
    examples: tuple[str, ...]
    """A factor of each group that it has. Marian works out the groups from these."""


class Factor(NamedTuple):
    line: int
    group: str


@dataclass
class Declarations:
    groups: dict[str, int] = field(default_factory=dict)
    """The line of each group, `lemma` included."""
    lemmas: dict[str, Lemma] = field(default_factory=dict)
    factors: dict[str, Factor] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)


class LineReader:
    def __init__(self) -> None:
        self._found = Declarations()
        self._examples: dict[str, str] = {}
        self._line = 0

    def read(self, content: bytes) -> Declarations:
        for self._line, data in enumerate(content.split(b"\n"), 1):
            line = self._decode(data.removesuffix(b"\r"))
            fields = _FIELDS(_PATCHED.get(line, line))
            if not fields or fields[0][0] == "#":
                self._comment(fields)
            elif fields[0][0] == "_" and fields[1:2] != [":"]:
                self._group_line(self._without_comment(fields))
            else:
                self._member_line(self._without_comment(fields))
        return self._found

    def _fault(self, check: str, message: str, fix: str, *, fatal: bool = True) -> None:
        self._found.faults.append(Fault(self._line, check, message, fix, fatal))

    def _decode(self, data: bytes) -> str:
        try:
            line = data.decode()
        except UnicodeDecodeError:
            self._fault("not-utf8", "this line is not UTF-8", "Save the file as UTF-8.")
            line = data.decode(errors="backslashreplace")
        if self._line == 1 and line.startswith("\ufeff"):
            self._fault("bom", "Marian cannot read a byte order mark (BOM)", "Save the file without one.")
            return line[1:]
        return line

    def _comment(self, fields: list[str]) -> None:
        if fields[1:3] == [":", "_lemma"]:
            fix = f"Write it as {escape_lemma(fields[0])}, here and in the text."
            message = f"Marian reads this line as a comment, so the lemma {fields[0]} vanishes"
            self._fault("comment-lemma", message, fix, fatal=False)

    def _without_comment(self, fields: list[str]) -> list[str]:
        for index, text in enumerate(fields):
            if text[0] == "#":
                self._fault("trailing-comment", "a comment follows a declaration", "Give it its own line.")
                return fields[:index]
        return fields

    def _group_line(self, fields: list[str]) -> None:
        head, name = fields[0], fields[0][1:]
        if head.startswith("_has_"):
            self._is_declared(head.removeprefix("_has_"))
        elif fields[1:2] == ["<->"]:
            wanted = [head, "<->"] if name == "lemma" else [head, "<->", f"_has{head}"]
            if fields != wanted:
                self._fault("syntax", "Marian allows no other condition", f"Write `{' '.join(wanted)}`.")
            return
        elif name in self._found.groups:
            self._twice(f"the group {head}", self._found.groups[name])
        else:
            if not self._found.groups and name != "lemma":
                self._fault("lemma-first", f"the first group is {head}", "Start the file with `_lemma`.")
            self._found.groups[name] = self._line
        if len(fields) > 1:
            self._fault("syntax", f"{fields[1]} follows {head}", f"Put {head} on a line by itself.")

    def _member_line(self, fields: list[str]) -> None:
        if len(fields) > 1 and fields[0].endswith(":") and fields[1][0] == "_":
            fields[:1] = [fields[0][:-1] or ":", ":"]
            self._fault("syntax", "the colon is not a field of its own", f"Write `{' '.join(fields)}`.")
        if len(fields) < 3 or fields[1] != ":" or fields[2][0] != "_" or fields[2].startswith("_has_"):
            fix = "Write `NAME : _GROUP`, or `NAME : _lemma` and its `_has_GROUP` flags."
            self._fault("syntax", "this line declares nothing that Marian knows", fix)
            return
        name, group, flags = fields[0], fields[2][1:], fields[3:]
        if name[0] == "_":
            self._fault("underscore", f"{name} starts with _", f"Write it as {escape_lemma(name)}.")
        # A missing `_lemma` is one fault, not one for each lemma.
        if group == "lemma" and group not in self._found.groups:
            self._is_declared(group)
            self._found.groups[group] = self._line
        if not self._is_declared(group):
            return
        if earlier := (self._found.lemmas if group == "lemma" else self._found.factors).get(name):
            self._twice(name, earlier.line)
        self._examples[group] = min(name, self._examples.get(group, name))
        if group == "lemma":
            examples = tuple(filter(None, map(self._example, flags)))
            self._found.lemmas.setdefault(name, Lemma(self._line, examples))
            return
        self._found.factors.setdefault(name, Factor(self._line, group))
        if flags:
            self._fault("syntax", f"{flags[0]} follows a factor", "Remove it: only lemmas have flags.")

    def _example(self, flag: str) -> str | None:
        group = flag.removeprefix("_has_")
        if group == flag:
            self._fault("syntax", f"{flag} is not a flag", f"Write _has_{flag.lstrip('_')}, or remove it.")
        elif self._is_declared(group) and group not in self._examples:
            fix = f"Declare the factors of _{group} above this line."
            self._fault("empty-group", f"the group _{group} has no factors yet", fix)
        return self._examples.get(group)

    def _is_declared(self, group: str) -> bool:
        if group not in self._found.groups:
            known = [f"_{name}" for name in self._found.groups if name != "lemma"]
            hint = f" {suggestion(f'_{group}', known)}" if known else ""
            fix = f"Declare it with a line `_{group}` above this one.{hint}"
            self._fault("undeclared-group", f"the group _{group} is not declared", fix)
        return group in self._found.groups

    def _twice(self, what: str, first_line: int) -> None:
        self._fault("duplicate", f"{what} is already declared on line {first_line}", "Remove one of the two.")
