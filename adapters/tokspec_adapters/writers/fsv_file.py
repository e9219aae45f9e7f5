"""Marian's factored vocabulary."""

from tokspec_reference.errors import UnsupportedError
from tokspec_reference.factors.escaping import escape_lemma
from tokspec_reference.factors.fsv_table import parse_fsv
from tokspec_reference.factors.table import FactorTable
from tokspec_reference.factors.tokenizer import FactoredTokenizer
from tokspec_reference.tokenizer import Tokenizer


def write(tokenizer: Tokenizer) -> bytes:
    return table_file(factor_table(tokenizer))


def factor_table(tokenizer: Tokenizer) -> FactorTable:
    if not isinstance(tokenizer, FactoredTokenizer):
        raise UnsupportedError(f"a .fsv file holds factors, and {tokenizer.spec.name} has no factors section")
    return tokenizer.table


def table_file(table: FactorTable) -> bytes:
    lines = ["_lemma"]
    for name, factors in table.groups:
        lines += ["", f"_{name}", *(f"{factor} : _{name}" for factor in factors)]
    lines.append("")
    for lemma, carried in zip(table.lemmas, table.carried, strict=True):
        flags = (f" _has_{group.name}" for group, has in zip(table.groups, carried, strict=True) if has)
        lines.append(f"{lemma} : _lemma{''.join(flags)}")
    return "".join(f"{line}\n" for line in lines).encode()


def checked_file(table: FactorTable) -> bytes:
    """For lemmas taken from a user's text, which nothing has escaped."""
    for lemma in table.lemmas:
        if lemma[0] in "#_" or "|" in lemma or "\t" in lemma:
            raise UnsupportedError(
                f"a .fsv file cannot hold the lemma {lemma}. Write it as {escape_lemma(lemma)}."
            )
    content = table_file(table)
    for fault in parse_fsv(content)[1]:
        if fault.fatal:
            raise UnsupportedError(f"Marian would refuse the vocabulary: {fault.message}. {fault.fix}")
    return content
