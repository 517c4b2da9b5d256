"""`wsdlib annotate`: it opens a pool, and hands it to the dialogue for its kind."""

from typing import Any

import click

from wsdlib.all_words.methods import LEARNERS
from wsdlib.cli.groups import example, main
from wsdlib.cli.options import (
    encoding_option,
    glosses_option,
    parser_option,
    sheet_option,
    target_option,
    text_column_option,
)
from wsdlib.formats.output import write


@main.command(epilog=example("wsdlib annotate new.csv --target bank"))
@click.argument("file", metavar="POOL", type=click.Path(exists=True, dir_okay=False))
@click.option(
    "--suggest",
    metavar="N",
    type=click.IntRange(min=1),
    help="Only list the N questions most worth asking.",
)
@parser_option
@click.option(
    "--method",
    type=click.Choice(LEARNERS),
    help="For a table. The encoder needs far fewer labels, and a download.",
)
@glosses_option
@target_option
@text_column_option
@sheet_option
@encoding_option
def annotate(file: str, suggest: int | None, **options: Any) -> None:
    """Give the labels most worth having. Saves in place.

    POOL is a CoNLL-U file, whose words get heads, or a table, whose rows get senses.
    Type an answer, or Enter to accept the guess, or ? for help.
    """
    from wsdlib.annotating import Pool
    from wsdlib.annotating.opening import open_pool
    from wsdlib.cli import heads_dialogue, senses_dialogue

    pool = open_pool(file, **{k: v for k, v in options.items() if v is not None})
    if suggest:
        line: Any = (
            heads_dialogue.suggestion
            if isinstance(pool, Pool)
            else senses_dialogue.suggestion
        )
        write(None, map(line, pool.questions(suggest)))
    elif isinstance(pool, Pool):
        heads_dialogue.HeadsDialogue(pool).run()
    else:
        senses_dialogue.SensesDialogue(pool).run()
