import csv
import json
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner

from wsdlib import own_senses
from wsdlib.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::wsdlib.errors.InputWarning")

ROOT = Path(__file__).parents[2]
GLOSSES = "--glosses glosses.csv --target bank"


@pytest.fixture(autouse=True)
def among_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs/examples", tmp_path / "examples"))
    shutil.copy(ROOT / "tests/formats/workbooks/reviews.xlsx", "saved.xlsx")


def run(command, given=None, status=0):
    result = CliRunner().invoke(main, command.split(), given, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_a_workbook_comes_back_with_its_answers():
    for _ in range(2):
        run(f"disambiguate saved.xlsx --text-column Review {GLOSSES} -o out.xlsx")
    options = {"engine": "openpyxl", "dtype": object, "na_values": ["#DIV/0!"]}
    given = pd.read_excel("saved.xlsx", "Q1 & Q2", header=2, usecols="B:J", **options)
    found = pd.read_excel("out.xlsx", "Q1 & Q2", **options)
    given = given.dropna(how="all").reset_index(drop=True)
    pd.testing.assert_frame_equal(found[given.columns], given)
    assert list(found["predicted_sense"][2:]) == ["river", "money"]
    assert 0.5 < found["probability"][2] <= 1 and found["fallback"][2] is False


def test_a_missing_column_is_named_with_the_option_that_mends_it():
    said = run(f"disambiguate saved.xlsx {GLOSSES}", status=1).stderr
    assert "'Code', 'Review', 'When'" in said and "--text-column" in said


def test_training_and_evaluation_are_the_same_from_a_workbook():
    frame = pd.read_csv("labelled.csv").rename(columns={"text": "Review"})
    with pd.ExcelWriter("two.xlsx") as book:
        frame[:3].to_excel(book, sheet_name="Old")
        frame.to_excel(book, sheet_name="New", startrow=2)
    rows = "two.xlsx --sheet New --text-column review"
    expected = run("evaluate senses labelled.csv").stdout.splitlines()[:3]
    assert run(f"evaluate senses {rows}").stdout.splitlines()[:3] == expected
    run(f"train senses {rows} -o bank.npz")
    plain = own_senses.label("new.csv", model=own_senses.train("labelled.csv"))
    assert own_senses.label("new.csv", model="bank.npz").rows == plain.rows


def test_the_definitions_may_be_on_another_sheet():
    with pd.ExcelWriter("both.xlsx") as book:
        for name in "glosses", "new":
            pd.read_csv(f"{name}.csv").to_excel(book, sheet_name=name, index=False)
    expected = run("disambiguate new.csv --glosses glosses.csv").stdout
    assert run("disambiguate both.xlsx --glosses both.xlsx").stdout == expected


def test_a_workbook_can_come_through_a_pipe():
    command = f"disambiguate --text-column Review {GLOSSES} --format json"
    first = json.loads(run(command, Path("saved.xlsx").read_bytes()).stdout)[0]
    assert [first[c] for c in ("Code", "Zip", "Price")] == ["000", "00123", 1234.5]


def test_the_records_of_a_text_make_a_workbook():
    run("disambiguate -o out.xlsx", "Swans nest.")
    header, first, _ = openpyxl.load_workbook("out.xlsx").active.values
    record = dict(zip(header, first))
    assert (record["word"], record["start"], record["end"]) == ("Swans", 0, 5)


def test_semicolons_come_back_with_decimal_commas():
    Path("de.csv").write_text("text;Preis\nThe bank lends money;1,50", encoding="utf-8")
    run(f"disambiguate de.csv {GLOSSES} -o out.csv")
    lines = Path("out.csv").read_text(encoding="utf-8-sig").splitlines()
    [row] = csv.DictReader(lines, delimiter=";")
    assert row["Preis"] == "1,50" and row["probability"].startswith("0,")


@pytest.mark.parametrize("rows", [3, 0])
def test_a_data_frame_comes_back_with_its_index_and_types(rows):
    frame = pd.DataFrame(
        {
            "Review": ["The bank lends money.", None, "The bank of the river."],
            "stars": pd.array([1, None, 5], dtype="Int8"),
            "shop": pd.Categorical(["a", "b", "a"]),
            "day": pd.date_range("2024-03-01", periods=3, tz="UTC"),
            "note": ["x", "y", "z"],
        },
        index=pd.MultiIndex.from_tuples(
            [("b", 2), ("b", 2), ("a", 1)], names=["k", "n"]
        ),
    )[:rows]
    before = frame.copy()
    found = own_senses.label(frame, "bank", glosses="glosses.csv", text_column="Review")
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(found[frame.columns], before)
    assert list(found["predicted_sense"]) == ["money", "", "river"][:rows]
    assert list(found["probability"].isna()) == [False, True, False][:rows]
    assert found["fallback"].dtype == bool and "note_2" in found
