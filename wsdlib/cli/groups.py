"""The command groups, and how they report bad input."""

import atexit
import gc
from typing import Any

import click

from wsdlib.errors import InputError
from wsdlib.garbage import seldom_collected


class Commands(click.Group):
    @seldom_collected()
    def invoke(self, context: click.Context) -> Any:
        atexit.register(gc.freeze)  # or Python ends by searching every model for cycles
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise  # click ends quietly, as `wsdlib ... | head` expects
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            named = f"{error.filename}: {error.strerror}" if error.filename else error
            raise click.ClickException(str(named)) from None


def example(command: str) -> str:
    """The end of a command's help, which click must not fold."""
    return f"\b\nExample:\n  {command}"


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=example('echo "The bank raised its rates." | wsdlib disambiguate'),
)
@click.version_option(package_name="wsdlib")
def main() -> None:
    """Word senses and dependency trees."""


@main.group(epilog=example("wsdlib evaluate senses labelled.csv"))
def evaluate() -> None:
    """Score answers against a gold standard."""


@main.group(epilog=example("wsdlib train senses labelled.csv -o bank.npz"))
def train() -> None:
    """Make a model from your own data."""
