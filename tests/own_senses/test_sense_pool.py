import csv
import shlex
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner

from wsdlib import own_senses
from wsdlib.cli import main
from wsdlib.errors import FileChanged, InputError
from wsdlib.formats.tables import read_table
from wsdlib.own_senses import SensePool, asking

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
GOLD = {row["text"]: row["sense"] for row in read_table(EXAMPLES / "labelled.csv")}


def save(rows, header=("text", "target"), path="rows.csv"):
    with Path(path).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def senses(path="rows.csv"):
    return {row["text"]: row["sense"] for row in read_table(path) if row.get("sense")}


def give(pool, count, gold=GOLD):
    asked = []
    for _ in range(count):
        asked += pool.questions()
        pool.answer(asked[-1], gold[asked[-1].text])
    return asked


def run(command, given=None):
    return CliRunner().invoke(main, shlex.split(command), given, catch_exceptions=False)


@pytest.fixture(autouse=True)
def unlabelled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save([text, "bank"] for text in GOLD)


def test_typical_rows_come_first_and_then_doubtful_and_random_ones():
    asked = give(SensePool("rows.csv"), 25)
    assert {q.reason for q in asked[:10]} == {asking.TYPICAL}
    assert {q.reason for q in asked[10:]} == {asking.DOUBTFUL, asking.RANDOM}
    assert all(bool(q.candidates) == (q.reason != asking.RANDOM) for q in asked[10:])
    assert {q.text[slice(*q.span)] for q in asked} <= {"bank", "banks", "Banks"}
    assert senses() == {q.text: GOLD[q.text] for q in asked}


def test_it_resumes_where_it_stopped_even_after_sorting():
    pool = SensePool("rows.csv")
    give(pool, 13)
    expected = [q.text for q in pool.questions(4)]
    table = read_table("rows.csv")
    save(sorted(table.rows), table.columns)
    assert [q.text for q in SensePool("rows.csv").questions(4)] == expected
    assert [q.text for q in pool.questions(4)] == expected


def test_every_row_with_its_target_is_asked_once():
    save([text, "bank"] for text in [*GOLD, *GOLD, "No such word.", ""])
    pool = SensePool("rows.csv")
    assert sorted(q.text for q in pool.questions(100)) == sorted(GOLD)
    give(pool, len(GOLD))
    assert pool.questions() == []


def test_the_score_is_that_of_a_model_trained_without_the_scored_rows():
    pool = SensePool("rows.csv")
    assert pool.score() is None
    give(pool, 26)
    labels = senses()
    order = sorted(pool._uses, key=pool._lot)
    tests = [use.text for use in order[:6]]
    model = own_senses.train(
        [
            {"text": use.text, "sense": labels[use.text]}
            for use in order[6:]
            if use.text in labels
        ],
        "bank",
    )
    given = own_senses.label(tests, model=model)["predicted_sense"]
    right = sum(labels[text] == sense for text, sense in zip(tests, given))
    assert pool.score().value == pytest.approx(right / 6)
    assert f"Right on {right} of 6 random rows" in pool.status()


def test_labels_that_are_noise_do_not_get_a_good_score():
    rng = np.random.default_rng(0)
    words = [
        "red",
        "green",
        "blue",
        "old",
        "new",
        "far",
        "near",
        "big",
        "low",
        "wet",
        "dry",
        "hot",
    ]
    texts = {f"The {' '.join(rng.choice(words, 4))} bank." for _ in range(150)}
    gold = {text: rng.choice(["a", "b"]) for text in sorted(texts)}
    save(
        ([text, "bank", sense] for text, sense in gold.items()),
        ["text", "target", "sense"],
    )
    score = SensePool("rows.csv").score()
    assert score.low < 0.5 < score.high


def test_undo_takes_back_answers_skips_and_senses():
    pool = SensePool("rows.csv")
    [first] = pool.questions()
    pool.answer(first, "moeny")
    [second] = pool.questions()
    pool.skip(second)
    assert pool.questions()[0].text != second.text and second.senses == ["moeny"]
    assert (pool.undo(), pool.undo()) == (second, first)
    assert pool.questions() == [first] and senses() == {}
    with pytest.raises(InputError, match="nothing to undo"):
        pool.undo()


def test_two_annotators_never_overwrite_each_other():
    one, other = SensePool("rows.csv"), SensePool("rows.csv")
    first, second = one.questions(2)
    other.answer(first, "money")
    with pytest.raises(FileChanged, match="has given this row the sense 'money'"):
        one.answer(first, "river")
    assert one.answer(second, " Money. ") == "money"
    assert senses() == {first.text: "money", second.text: "money"}


def test_an_answer_follows_its_row_when_the_file_is_sorted():
    pool = SensePool("rows.csv")
    [question] = pool.questions()
    save([text, "bank"] for text in sorted(GOLD))
    pool.answer(question, "money")
    assert senses() == {question.text: "money"}
    save([["A new bank.", "bank"]])
    with pytest.raises(FileChanged, match="does not have that question's row"):
        pool.undo()


def test_glosses_give_the_senses_and_a_guess_from_the_start():
    pool = SensePool("rows.csv", glosses=EXAMPLES / "glosses.csv")
    asked = pool.questions(6)
    assert all(q.senses == ["money", "river"] for q in asked)
    assert [q.candidates[0][0] for q in asked] == [GOLD[q.text] for q in asked]
    assert senses() == {}


def test_words_take_turns_and_keep_their_own_senses():
    save([*([text, "bank"] for text in GOLD), ["We caught a bass.", "bass"]])
    asked = give(SensePool("rows.csv"), 12, GOLD | {"We caught a bass.": "fish"})
    assert [q.target for q in asked] == ["bank"] * 10 + ["bass", "bank"]
    assert asked[10].senses == [] and "fish" not in asked[11].senses


@pytest.mark.parametrize("sense", ["", "  ", None, ["money"]])
def test_a_sense_must_be_a_name(sense):
    pool = SensePool("rows.csv")
    with pytest.raises(InputError, match="a sense is a name"):
        pool.answer(pool.questions()[0], sense)


def test_the_terminal_takes_names_numbers_and_enter():
    result = run("annotate rows.csv", "\nmoney\n7\nriver\n1\n\n?\n=x\nu\nq\n")
    for said in "no guess to accept", "from 1 to 1", "river, a new sense", "Skip a row":
        assert said in result.output
    assert len(senses()) == 4 and {*senses().values()} == {"money", "river"}
    assert "4 of 30 rows labelled" in result.stderr.splitlines()[-1]


def test_senses_named_by_numbers_mean_themselves():
    run("annotate rows.csv", "2\n1\n1\n")
    assert sorted(senses().values()) == ["1", "1", "2"]


def test_suggestions_leave_the_file_alone():
    before = Path("rows.csv").read_bytes()
    lines = run("annotate rows.csv --suggest 3").stdout.splitlines()
    places = [q.place for q in SensePool("rows.csv").questions(3)]
    assert [line.split("\t")[0] for line in lines] == places
    assert Path("rows.csv").read_bytes() == before


def test_a_workbook_is_labelled_in_place():
    book = openpyxl.Workbook()
    for row in [["Stars", "Review"], *enumerate(GOLD)]:
        book.active.append(row)
    book.save("rows.xlsx")
    run("annotate rows.xlsx --text-column Review --target bank", "=money\n")
    header, *rows = openpyxl.load_workbook("rows.xlsx").active.rows
    assert [cell.value for cell in header] == ["Stars", "Review", "sense"]
    assert [(c.value, c.data_type) for *_, c in rows if c.value] == [("=money", "s")]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("rows.csv --model a.npz", "read as a table, which takes no --model"),
        (
            f"{EXAMPLES}/recipe-gold.conllu --target a",
            "CoNLL-U, which takes no --target",
        ),
        ("rows.csv --suggest 5000", "At most 2,000"),
        ("none.csv --target bank", "no row has its target"),
    ],
)
def test_refusals_name_the_cause(command, cause):
    save([["A river."]], ["text"], "none.csv")
    result = run(f"annotate {command}")
    assert result.exit_code == 1 and cause in result.stderr
