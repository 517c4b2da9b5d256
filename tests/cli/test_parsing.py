import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import wsdlib
from wsdlib.cli import main
from wsdlib.corpora import shipped
from wsdlib.formats import conllu

DOCS = Path(__file__).parents[2] / "docs"
COMMAND = [sys.executable, "-c", "from wsdlib.cli import main; main()"]
TEXT = "猫が寝る。犬が走る。\r\n３\u3000卵を割る"


@pytest.fixture(autouse=True)
def among_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DOCS / "examples", tmp_path / "examples"))
    wsdlib.parse(TEXT).save("cats.conllu")


def run(command, given=None):
    return CliRunner().invoke(main, shlex.split(command), given, catch_exceptions=False)


def annotated():
    return [
        h for s in conllu.read("cats.conllu") for h in s.tree.heads if h is not None
    ]


def test_the_manual_gives_the_measured_figures():
    manual = (DOCS / "parsing.md").read_text(encoding="utf-8")
    results = shipped.results("annotation")
    for point in results["wikipedia"]["curve"]:
        assert (
            "| {answers:,} | {uas:.1f} | {share_of_gap:.0%} |".format(**point) in manual
        )
    for name in "ja_gsd", "en_ewt":
        assert "| {uas:.1f} | {las:.1f} |".format(**results[name]) in manual


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp932", "euc-jp", "utf-16"]
)
def test_japanese_encodings_give_the_result_of_the_python_call(encoding):
    result = run("parse", TEXT.encode(encoding))
    assert result.stdout == wsdlib.parse(TEXT).conllu()
    assert result.stdout.count("# text") == 3


def test_conllu_is_known_by_its_name_or_its_look_and_passes_through():
    rich = (
        "# note\n1-2\t猫が\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "1\t猫\tねこ\tNOUN\t名詞-普通名詞-*\tA=B\t_\tnsubj\t3:x\tMine=1\n"
        "2\tが\t_\tADP\t助詞-格助詞-*\t_\t0\troot\t_\t_\n"
        "2.1\t寝る\t_\t_\t_\t_\t_\t_\t0:root\t_"
    )
    filled = rich.replace("_\tnsubj", "2\tnsubj").replace("Mine=1", "Mine=1|Guess=2")
    saved = rich.replace("\n", "\r\n").encode("utf-8-sig")
    Path("a.CONLLU").write_bytes(saved)
    for command in "parse a.CONLLU", "parse", "parse --from conllu":
        assert run(command, saved).stdout == filled + "\n\n"
    assert "# text = # note" in run("parse --from text", saved).stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("parse cats.conllu -o cats.conllu", "would replace an input"),
        ("parse recipe.txt --model recipe.txt", "recipe.txt: not a wsdlib model"),
        ("parse recipe.txt --model nowhere", "nowhere"),
        ("parse recipe.txt --from conllu -o kept", "recipe.txt, line 1"),
        ("parse cats.conllu --analyzer a", "for raw text"),
        ("train parser cats.conllu -o kept", "cats.conllu: no head is annotated"),
        ("train parser recipe-gold.conllu --start-from kept -o kept", "would replace"),
        ("evaluate trees recipe-gold.conllu cats.conllu", "the texts differ"),
        ("annotate recipe.txt", "recipe.txt, line 1"),
    ],
)
def test_a_refusal_names_its_cause_and_spares_the_output(command, cause):
    Path("kept").write_text("earlier")
    result = run(command)
    assert result.exit_code and cause in result.stderr
    assert Path("kept").read_text() == "earlier"


def test_annotations_among_the_predicted_heads_are_pointed_out():
    run("parse recipe.txt -o pool.conllu")
    run("annotate pool.conllu", "5\nq\n")
    report = run("evaluate trees recipe-gold.conllu pool.conllu").stdout
    assert "1 predicted heads are annotations" in report


def test_suggest_only_lists():
    before = Path("cats.conllu").read_bytes()
    lines = run("annotate cats.conllu --suggest 4").stdout.splitlines()
    assert len(lines) == 4 and all(x.startswith("cats.conllu, line ") for x in lines)
    assert Path("cats.conllu").read_bytes() == before


def test_replies_that_are_not_answers_annotate_nothing():
    before = Path("cats.conllu").read_bytes()
    result = run("annotate cats.conllu", b"x\n99\n-1\n\xff\nu\ns\nu\n4\nu\n")
    assert result.exit_code == 0 and result.stderr.count("Not taken") == 5
    assert Path("cats.conllu").read_bytes() == before


def test_enter_accepts_the_guess_that_is_shown_and_the_count_follows():
    shown = run("annotate cats.conllu", "?\n\nq\n").stdout
    listed = re.search(r"% +(\d+):", shown)[1]
    assert f"Enter for {listed}," in shown and annotated() == [int(listed)]
    assert re.findall(r"(\d+) of \d+ heads annotated", shown) == ["0", "0", "1"]
    assert "Heads lie to the right" in shown and "Undo the last answer" in shown


def test_annotation_ends_when_every_word_is_done():
    result = run("annotate cats.conllu", "４\n" + "s\n" * 20)
    assert "no more words" in result.stderr and annotated() == [4]


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_answer_survives_an_interruption(name):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A job in the background inherits an order to ignore Ctrl-C.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, "annotate", "cats.conllu"], **pipes) as process:
        process.stdin.write(b"4\n")
        process.stdin.flush()
        questions = (line for line in process.stdout if line.startswith(b"Which"))
        assert next(questions) and next(questions)
        process.send_signal(getattr(signal, name))
        assert process.wait() and b"Traceback" not in process.stderr.read()
    assert annotated() == [4]
    assert "cats.conllu: 1." in run("annotate cats.conllu", "q\n").stderr
