import csv
import json
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import wsdlib
from wsdlib.all_words.methods import METHODS
from wsdlib.cli import main
from wsdlib.corpora import shipped

DOCS = Path(__file__).parents[2] / "docs"
COMMAND = [sys.executable, "-c", "from wsdlib.cli import main; main()", "disambiguate"]


@pytest.fixture(autouse=True)
def among_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DOCS / "examples", tmp_path / "examples"))


def run(command, given=None):
    return CliRunner().invoke(main, shlex.split(command), given, catch_exceptions=False)


def test_the_manual_gives_the_measured_figures():
    manual = (DOCS / "senses.md").read_text(encoding="utf-8")
    results = shipped.results("own_senses")
    row = "| {rows:,} | {runs} | {baseline} | {scikit_learn} | {wsdlib} |"
    for point in results["senseval"] + results["pseudoword"]:
        assert row.format(**point) in manual


def test_every_method_is_offered():
    assert f"[{'|'.join(METHODS)}]" in run("disambiguate --help").stdout


def test_json_lines_are_the_records_of_the_python_call():
    text = "“The café” gave\r\nup.\r\n"
    lines = run("disambiguate --format jsonl", text.encode()).stdout.splitlines()
    assert list(map(json.loads, lines)) == [
        r.as_dict() for r in wsdlib.disambiguate(text)
    ]


def test_an_empty_file_gives_no_records():
    result = run("disambiguate --format jsonl", "")
    assert (result.exit_code, result.output) == (0, "")


def test_keys_are_scored():
    Path("a.key").write_text("d0.s0.t1 goose%1:05:00::\nd0.s0.t2 bank%1:14:00::\n")
    report = run("evaluate keys story.gold.key a.key").stdout
    assert (
        " ".join(report.split()) == "answered 2 of 3 precision 50.0 recall 33.3 F1 40.0"
    )


def test_rows_go_to_standard_output_and_counts_to_standard_error():
    result = run(
        "disambiguate --from csv --glosses glosses.csv", Path("new.csv").read_text()
    )
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert [row["id"] for row in rows] == list("12345")
    assert [row["predicted_sense"] for row in rows[:2]] == ["money", "river"]
    assert "1 of 5 rows lack the target (standard input, line 6" in result.stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("disambiguate story.txt -o ./story.txt", "would replace an input"),
        ("train senses labelled.csv -o new.csv", "no name for a model"),
        ("disambiguate new.csv -o new.xls", "xls cannot be written"),
        ("disambiguate new.csv --model gone.npz", "gone.npz: No such file"),
        ("disambiguate story.txt --format key", "Only all-words XML"),
        ("disambiguate story.txt --from xml -o new.csv", "story.txt, line 1: bad XML"),
        ("disambiguate story.txt --target bank", "no header row names"),
        ("disambiguate new.csv --model story.txt", "not a wsdlib model"),
        ("disambiguate new.csv --glosses labelled.csv", "'sense' and 'gloss'"),
        ("evaluate keys story.gold.key story.txt", "story.txt, line 1"),
        ("evaluate senses new.csv", "column named 'sense'"),
    ],
)
def test_a_refusal_says_why_and_changes_no_file(command, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run(command)
    assert result.exit_code != 0
    assert message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_table_is_known_by_its_header_whatever_its_name():
    saved = "Text\tTarget\r\nThe bank lent money.\tbank\r\n".encode("utf-16")
    Path("unicode text.txt").write_bytes(saved)
    for command in "disambiguate 'unicode text.txt'", "disambiguate":
        [row] = csv.DictReader(run(command, saved).stdout.splitlines())
        assert row["predicted_sense"] == "bank%1:14:00::"


def test_a_table_as_json_has_numbers_and_truth_values():
    lines = run("disambiguate new.csv --format jsonl").stdout.splitlines()
    first, *_, last = map(json.loads, lines)
    assert (
        first["id"] == "1" and first["fallback"] is False and first["probability"] > 0
    )
    assert last["fallback"] is True and last["probability"] is None


def test_control_characters_do_not_reach_the_terminal():
    rows = "text,target\nA \x1b[2J bank\x07 \x9b,bank\nNone,\x1b]0;x\n"
    result = run("disambiguate --from csv --format table", rows)
    assert r"\x1b[2J" in result.stdout
    assert result.output.replace("\n", "").isprintable()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("interrupt", [False, True])
def test_a_closed_pipe_and_ctrl_c_end_without_a_traceback(interrupt):
    Path("long.txt").write_text("The geese slept. " * 50_000)
    with subprocess.Popen(
        [*COMMAND, "long.txt", "--method", "first-sense"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline().startswith(b"word")
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read().strip() == (b"Aborted!" if interrupt else b"")
