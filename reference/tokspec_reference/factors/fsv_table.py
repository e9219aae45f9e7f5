"""The second pass over a .fsv file: the table that Marian builds, and the faults that span lines."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from tokspec_reference.factors.escaping import escape_lemma
from tokspec_reference.factors.fsv_lines import Declarations, Fault, LineReader
from tokspec_reference.factors.table import END, MAX_INDEX_SPACE, UNKNOWN, FactorTable, Group, owner


def parse_fsv(content: bytes) -> tuple[FactorTable, list[Fault]]:
    """The table, as far as it can be made out, and every fault in the order of the lines."""
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return FactorTable((), (), ()), [Fault(1, "not-utf8", "the file is UTF-16", "Save it as UTF-8.")]
    if b"\r" in content and b"\n" not in content:
        fault = Fault(1, "line-ends", "lines end with CR alone", "Save the file with LF or CRLF.")
        return FactorTable((), (), ()), [fault]
    found = LineReader().read(content)
    names = [name for name in found.groups if name != "lemma"]
    owners = {factor: owner(factor, names) for factor in found.factors}

    @cache
    def carried(examples: tuple[str, ...]) -> tuple[bool, ...]:
        return tuple(index in map(owners.get, examples) for index in range(len(names)))

    groups = [Group(name, tuple(f for f in owners if owners[f] == index)) for index, name in enumerate(names)]
    table = FactorTable(groups, list(found.lemmas), [carried(x.examples) for x in found.lemmas.values()])
    faults = [*found.faults, *_factor_faults(found, names, owners), *_lemma_faults(found, table, names)]
    if table.index_space > MAX_INDEX_SPACE:
        message = f"lemmas and factors span {table.index_space:,} ids, and Marian's ids have 32 bits"
        faults.append(Fault(None, "index-space", message, "Use fewer lemmas, factors or groups."))
    return table, sorted(faults, key=lambda fault: (fault.line is None, fault.line))


def _factor_faults(found: Declarations, names: list[str], owners: dict[str, int | None]) -> Iterator[Fault]:
    for factor, (line, declared) in found.factors.items():
        if (index := owners[factor]) is None:
            message = f"{factor} does not start with the name of its group, so Marian takes it for a lemma"
            yield Fault(line, "factor-prefix", message, f"Rename it {declared}{factor}.")
        elif names[index] != declared:
            message = (
                f"{factor} starts with {names[index]}, so Marian moves it from _{declared} to _{names[index]}"
            )
            fix = f"Declare _{names[index]} before _{declared}, or rename one of the groups."
            fix = fix if factor.startswith(declared) else f"Rename it {declared}{factor}."
            yield Fault(line, "captured-factor", message, fix, fatal=False)
    seen = set()
    for index, run in groupby((f for f in owners if owners[f] is not None), owners.__getitem__):
        if index is not None and index in seen:
            first = next(run)
            message = f"{first} is apart from the other factors of _{names[index]}"
            yield Fault(found.factors[first].line, "scattered-group", message, "Move it next to them.")
        seen.add(index)


def _lemma_faults(found: Declarations, table: FactorTable, names: list[str]) -> Iterator[Fault]:
    for name in (END, UNKNOWN):
        if name not in found.lemmas:
            yield Fault(None, "required-lemma", f"the lemma {name} is missing", f"Add `{name} : _lemma`.")
        elif found.lemmas[name].examples:
            line = found.lemmas[name].line
            yield Fault(line, "required-lemma", f"{name} cannot have factors", "Remove its _has_ flags.")
    for number, (name, (line, examples)) in enumerate(found.lemmas.items()):
        if not all(map(found.factors.__contains__, examples)):
            yield Fault(line, "syntax", "_has_lemma is not a flag", "Remove it.")
        if name in found.factors:
            fix = f"Write it as {escape_lemma(name, found.factors)}, here and in the text."
            yield Fault(line, "reserved-name", f"the lemma {name} is also a factor", fix, fatal=False)
        if "|" in name:
            fix = f"Write it as {escape_lemma(name)}, here and in the text."
            first_token = table.spell(number, next(table.combinations(number), (None,) * len(names)))
            is_factor = name[0] == "|" and owner(name[1:], names) is not None
            if is_factor or len(list(table.exact_readings(first_token))) > 1:
                yield Fault(line, "bar-in-lemma", f"Marian reads part of the lemma {name} as a factor", fix)
            else:
                message = f"the lemma {name} holds a bar, so Marian finds it only with its factors in order"
                yield Fault(line, "bar-in-lemma", message, fix, fatal=False)
