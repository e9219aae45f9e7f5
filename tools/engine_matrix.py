"""Runs published tokenizers on every built-in engine, and writes the matrix into docs/engines.md."""

import sys
from pathlib import Path

import click

import tokspec
from tokspec.reports.model import Result
from tokspec_adapters.engine import parse_engine

PAGE = Path(__file__).parent.parent / "docs" / "engines.md"
START, END = "<!-- matrix: written by tools/engine_matrix.py -->\n", "<!-- end of matrix -->"
SPECS = ["gpt2", "cl100k_base", "qwen3", "mistral-v1", "t5", "bert-base-uncased"]
ENGINES = [
    "tiktoken==0.14.0",
    "tokenizers==0.23.3",
    "tokenizers==1.0.1",
    "sentencepiece==0.2.3",
    "transformers==5.27.1",
    "tokie==0.1.4",
    "fastokens==0.3.5",
    "gigatoken==0.10.0",
    "js-tiktoken==1.0.21",
    "gpt-tokenizer==4.1.2",
    "@huggingface/tokenizers==0.2.0",
    "llama.cpp",
]


def cell(result: Result) -> str:
    if result.verdict == "unsupported":
        return "–"
    of_ids = {finding.cause for finding in result.findings if finding.op in ("encode", "split")}
    of_text = {finding.cause for finding in result.findings if finding.op in ("decode", "stream")}
    return ", ".join([*sorted(of_ids), *(f"*{cause}*" for cause in sorted(of_text))]) or "agrees"


def row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


@click.command(help=__doc__)
@click.option("--depth", default="standard", show_default=True)
@click.option("--llama-python", envvar="LLAMA_CPP_PYTHON", help="An interpreter that has llama-cpp-python.")
def main(depth: str, llama_python: str | None) -> None:
    table = row(["Engine", *SPECS]) + row(["---"] * (len(SPECS) + 1))
    for name in ENGINES:
        report = tokspec.check(SPECS, parse_engine(name, llama_python), depth=depth)
        print(report, file=sys.stderr)
        for result in report.results:
            if result.verdict in ("missing", "error"):
                raise click.ClickException(f"{result.spec} on {name}: {result.reason}")
        table += row([f"{name.partition('==')[0]} {report.results[0].version}", *map(cell, report.results)])
    before, _, rest = PAGE.read_text("utf-8").partition(START)
    made_by = f"Made by `python tools/engine_matrix.py --depth {depth}`."
    PAGE.write_text(f"{before}{START}\n{table}\n{made_by}\n\n{rest[rest.index(END) :]}", "utf-8")


if __name__ == "__main__":
    main()
