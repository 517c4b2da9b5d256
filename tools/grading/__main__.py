"""The lecturer's commands. See chapters/grading.md."""

import csv
import subprocess
import sys
from pathlib import Path

import click
from nbgrader.converters.base import NbGraderException

from tools.grading import collecting, course

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group()
@click.option(
    "--course",
    "root",
    type=FOLDER,
    default=Path(__file__).parents[2] / "assignments",
    help="The folder with source/ and nbgrader_config.py; by default, assignments/.",
)
@click.pass_context
def main(context: click.Context, root: Path) -> None:
    """Release, collect and grade the assignments."""
    if not course.sources(root) or not (root / "nbgrader_config.py").exists():
        raise click.UsageError(f"{root} lacks source/ or nbgrader_config.py.")
    context.obj = root.resolve()


@main.command()
@click.pass_obj
def release(root: Path) -> None:
    """Write the students' versions."""
    for name in course.sources(root):
        click.echo(_release(root, name))


def _release(root: Path, name: str) -> Path:
    try:
        return course.release(root, name)
    except NbGraderException:
        raise click.ClickException(f"{name} cannot be released: see above.") from None


@main.command()
@click.argument("inbox", type=FOLDER)
@click.pass_obj
def collect(root: Path, inbox: Path) -> None:
    """Copy in the notebooks that students sent.

    Each is named after its student, or lies in a folder that is.
    """
    copied, refused = collecting.collect(root, inbox)
    click.echo("\n".join(copied) or "Nothing new.")
    if refused:
        raise click.ClickException("\n".join(["these were not collected.", *refused]))


@main.command()
@click.option("--again", is_flag=True, help="Also those that are graded already.")
@click.pass_obj
def autograde(root: Path, again: bool) -> None:
    """Run the tests on each new submission."""
    sent, failed = course.submissions(root), []
    waiting = [each for each in sent if again or not course.is_graded(root, *each)]
    for name in sorted({name for _, name in waiting}):
        _release(root, name)  # so that the tests are those now in the source
    for student, name in waiting:
        click.echo(f"Grading {student}, {name}", err=True)
        try:
            course.autograde(root, student, name)
        except NbGraderException:
            failed.append(f"{student}, {name}")
    click.echo(f"Graded {len(waiting) - len(failed)} of {len(waiting)}.", err=True)
    if failed:
        raise click.ClickException("\n".join(["these could not be run.", *failed]))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1)
@click.pass_obj
def by_hand(root: Path, options: tuple[str, ...]) -> None:
    """Mark the written answers in a browser. OPTIONS go to `jupyter notebook`."""
    page = "--JupyterNotebookApp.default_url=/formgrader/gradebook"
    sys.exit(
        subprocess.call([sys.executable, "-m", "notebook", page, *options], cwd=root)
    )


@main.command()
@click.pass_obj
def marks(root: Path) -> None:
    """Print a CSV table with a row for each submission."""
    rows = list(course.marks(root))
    csv.writer(sys.stdout, lineterminator="\n").writerows([course.Mark._fields, *rows])
    if unfinished := sum(row.status != "done" for row in rows):
        click.echo(
            f"Not finished: {unfinished} of {len(rows)}. See `status`.", err=True
        )


@main.command()
@click.pass_obj
def feedback(root: Path) -> None:
    """Write a page for each submission whose marking is done."""
    for mark in list(course.marks(root)):
        if mark.status == "done":
            click.echo(course.write_feedback(root, mark.student, mark.assignment))
        else:  # an earlier page would show marks that no longer hold
            page = course.feedback_page(root, mark.student, mark.assignment)
            page.unlink(missing_ok=True)
            click.echo(
                f"Skipped {mark.student}, {mark.assignment}: {mark.status}", err=True
            )


if __name__ == "__main__":
    main()
