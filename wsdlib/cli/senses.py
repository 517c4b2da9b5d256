"""`wsdlib disambiguate`, `discover`, `train senses`, `evaluate senses` and `evaluate keys`.

A command imports its models when it runs, so that `--help` and the others stay quick.
"""

from typing import Any

import click

from wsdlib.all_words.methods import METHODS
from wsdlib.cli.groups import evaluate, example, main, tell, train
from wsdlib.cli.options import (
    SOURCE,
    encoding_option,
    glosses_option,
    learner_option,
    model_output_option,
    output_option,
    sheet_option,
    target_option,
    text_column_option,
)
from wsdlib.formats.output import is_standard, write
from wsdlib.formats.records import FORMATS

KINDS = ("text", "xml", "csv", "tsv")


@main.command(epilog=example('echo "The bank raised its rates." | wsdlib disambiguate'))
@click.argument("file", type=SOURCE, default="-")
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    help="For WordNet's senses. The encoder serves --glosses too.",
)
@click.option("--model", metavar="FILE", help="From `wsdlib train senses`.")
@glosses_option
@target_option
@text_column_option
@sheet_option
@click.option("--from", "kind", type=click.Choice(KINDS), help="The input's format.")
@click.option("--format", type=click.Choice(FORMATS), help="The output's format.")
@encoding_option
@output_option
def disambiguate(file: str, **options: Any) -> None:
    """Find the senses of English words.

    FILE is text, all-words XML, or a table (CSV, TSV or a workbook) with the columns text
    and target.
    """
    from wsdlib.disambiguation import disambiguate_file

    disambiguate_file(file, **options)


@main.command(epilog=example("wsdlib discover new.csv --target bank -o found.xlsx"))
@click.argument("rows", type=SOURCE)
@click.option(
    "--senses",
    metavar="K",
    type=click.IntRange(min=1),
    help="How many to find. By default, a number is proposed.",
)
@learner_option
@target_option
@text_column_option
@sheet_option
@encoding_option
@output_option
def discover(rows: str, output: str | None, **options: Any) -> None:
    """Cluster the uses of a word, with no labels.

    ROWS is CSV, TSV or a workbook, with the columns text and target. They come back with
    their clusters, and each cluster's telling words and typical rows are shown.
    """
    from wsdlib import own_senses

    found = own_senses.discover(rows, output=output or "-", **options)
    summary = f"{found.clusters}\n"
    if is_standard(output):  # the rows are there
        click.echo(summary, err=True, nl=False)
    else:
        write(None, [summary])


@train.command("senses", epilog=example("wsdlib train senses labelled.csv -o bank.npz"))
@click.argument("rows", type=SOURCE)
@learner_option
@glosses_option
@target_option
@text_column_option
@sheet_option
@encoding_option
@model_output_option
def train_senses(rows: str, **options: Any) -> None:
    """Learn your own senses from a table.

    ROWS is CSV, TSV or a workbook, with the columns text, target and sense.
    """
    from wsdlib import own_senses

    tell(own_senses.train(rows, **options).notes)


@evaluate.command("senses", epilog=example("wsdlib evaluate senses labelled.csv"))
@click.argument("rows", type=SOURCE)
@learner_option
@glosses_option
@target_option
@text_column_option
@sheet_option
@encoding_option
def evaluate_senses(rows: str, **options: Any) -> None:
    """Cross-validate training on a table's labelled rows."""
    from wsdlib import own_senses

    write(None, [f"{own_senses.evaluate(rows, **options)}\n"])


@evaluate.command(
    "keys", epilog=example("wsdlib evaluate keys story.gold.key story.key")
)
@click.argument("gold", type=SOURCE)
@click.argument("predicted", type=SOURCE)
@encoding_option
def evaluate_keys(gold: str, predicted: str, encoding: str | None) -> None:
    """Score a key file: precision, recall and F1, in percent."""
    from wsdlib.formats import keys

    click.echo(keys.evaluate_keys(gold, predicted, encoding))
