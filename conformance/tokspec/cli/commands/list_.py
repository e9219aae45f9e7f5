import click


@click.command("list")
@click.argument("what", type=click.Choice(["specs", "engines", "causes"]), default="specs")
@click.option("--format", "format_name", type=click.Choice(["text", "json"]), default="text")
def command(what: str, format_name: str) -> None:
    """List the catalogue's specs, the engines, or the causes."""
    import json

    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from tokspec import listing

    rows = getattr(listing, what)()
    if format_name == "json":
        click.echo(json.dumps(rows, indent=2))
        return
    table = Table(*rows[0], box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*map(Text, row.values()))
    Console().print(table)
