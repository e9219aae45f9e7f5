"""The option of every command that reads a corpus."""

import click

field_option = click.option(
    "--field", metavar="NAME", help="The text's field in JSON Lines or Parquet.  [default: text]"
)
