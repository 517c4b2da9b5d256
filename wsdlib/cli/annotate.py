"""`wsdlib annotate`: it opens a pool, and hands it to the dialogue for its kind."""

import click

from wsdlib.cli.groups import example, main
from wsdlib.cli.options import encoding_option, parser_option
from wsdlib.formats.output import write


@main.command(epilog=example("wsdlib annotate pool.conllu"))
@click.argument("file", metavar="POOL", type=click.Path(exists=True, dir_okay=False))
@parser_option
@click.option(
    "--suggest",
    metavar="N",
    type=click.IntRange(min=1),
    help="Only list the N most doubtful words.",
)
@encoding_option
def annotate(
    file: str, model: str | None, suggest: int | None, encoding: str | None
) -> None:
    """Give heads to the words that the parser is least sure of. Saves in place.

    Type the head's number, or Enter to accept the guess, or ? for help.
    """
    from wsdlib.annotating import Pool
    from wsdlib.cli.heads_dialogue import HeadsDialogue, suggestion

    pool = Pool(file, model, encoding)
    if suggest:
        write(None, map(suggestion, pool.questions(suggest)))
    else:
        HeadsDialogue(pool).run()
