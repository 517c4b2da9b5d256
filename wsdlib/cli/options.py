"""What the commands share: their kinds of file, their options, and their notes."""

import click

from wsdlib.all_words.methods import LEARNERS, LINEAR

SOURCE = click.Path(exists=True, dir_okay=False, allow_dash=True)


encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of the input, if it is not UTF-8."
)
target_option = click.option(
    "--target", metavar="WORD", help="For rows with no target of their own."
)
learner_option = click.option(
    "--method",
    type=click.Choice(LEARNERS),
    default=LINEAR,
    help="The encoder needs far fewer labels, and a download.",
)
glosses_option = click.option(
    "--glosses", type=SOURCE, help="A table of your senses: sense, gloss."
)
text_column_option = click.option(
    "--text-column", metavar="NAME", help="The column of texts, if it is not 'text'."
)
sheet_option = click.option(
    "--sheet", metavar="NAME", help="Of a workbook, if several have that column."
)
output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="In place of standard output.",
)
model_output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    required=True,
    help="Where to save the model.",
)
start_option = click.option(
    "--start-from", metavar="FILE|default", help="A model to go on training."
)
parser_option = click.option(
    "--model", metavar="FILE", help="From `wsdlib train parser`."
)
