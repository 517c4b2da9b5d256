import csv
import io
import random
import re
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

from wsdlib.base import files
from wsdlib.errors import InputError
from wsdlib.formats.table_file import TableFile
from wsdlib.formats.tables import Table, read_table

SAVED = Path(__file__).with_name("workbooks")
SHEET = "Q1 & Q2"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAVED, tmp_path / "workbooks"))


def label(file, row, sense, old=""):
    return file.replace(row, {"sense": old}, {"sense": sense})


@pytest.mark.filterwarnings("ignore::wsdlib.errors.InputWarning")
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            'Title\r\n"text";Sense;n\r\n\r\n"a\r\nb";;007\r\n"café";;"1,50"',
            'Title\r\n"text";Sense;n\r\n\r\n"a\r\nb";;007\r\n"café";"\'=x;y";"1,50"',
        ),
        ("text,n\na\n\ncafé,2\n", "text,n,sense\na,,\n\ncafé,2,'=x;y\n"),
        ("text\nYes, a\ncafé\n", 'text;sense\nYes, a;\ncafé;"\'=x;y"\n'),
        ('text\tsense\n"a\t\ncafé\n', "text\tsense\n\"a\t\ncafé\t'=x;y\n"),
    ],
    ids=range(4),
)
def test_nothing_else_in_a_csv_changes(before, after, codec):
    Path("a.csv").write_bytes(before.encode(codec))
    file = TableFile("a.csv")
    assert label(file, 1, "=x;y")
    assert Path("a.csv").read_bytes() == after.encode(codec)
    assert file.table.rows == read_table("a.csv").rows


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_any_labels_among_any_cells_are_read_back_by_others(delimiter):
    rng = random.Random(0)
    rows = [["text", "n"]]
    rows += [["".join(rng.choices('a ,;|"\r\n', k=5)), str(n)] for n in range(30)]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    Path("a.csv").write_bytes(text.getvalue().encode())
    file, senses = TableFile("a.csv"), ["sense", *[""] * 30]
    for row in rng.choices(range(30), k=20):
        old, senses[row + 1] = senses[row + 1], "".join(rng.choices('a ,;|"', k=3))
        assert label(file, row, senses[row + 1], old)
    with Path("a.csv").open(newline="") as saved:
        found = list(csv.reader(saved, delimiter=delimiter))
    assert found == [[*row, sense] for row, sense in zip(rows, senses)]


def cells_of(path, **options):
    return {
        (sheet.title, c.coordinate): (c.value, c.number_format, c.fill.fgColor.rgb)
        for sheet in openpyxl.load_workbook(path, **options)
        for row in sheet.rows
        for c in row
        if c.value is not None
    }


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_nothing_else_in_a_workbook_changes():
    file = TableFile("reviews.xlsx", text_column="review")
    assert label(file, 0, "money") and label(file, 2, "=a <&> 岸")
    assert label(file, 1, "x") and label(file, 1, "", old="x")
    for stored in False, True:  # the formulas, and their values
        before = cells_of(SAVED / "reviews.xlsx", data_only=stored)
        after = cells_of("reviews.xlsx", data_only=stored)
        assert after.pop((SHEET, "K3")) == ("sense", *before[SHEET, "J3"][1:])
        added = [after.pop((SHEET, at))[0] for at in ("K4", "K7")]
        assert added == ["money", "=a <&> 岸"] and after == before
    sheet = openpyxl.load_workbook("reviews.xlsx")[SHEET]
    assert sheet["K7"].data_type == "s"
    [table] = sheet.tables.values()  # or sorting it would leave the labels behind
    assert table.ref == "B3:K8" and table.column_names[-1] == "sense"
    old, new = parts_of(SAVED / "reviews.xlsx"), parts_of("reviews.xlsx")
    assert old.keys() == new.keys() >= {"xl/charts/chart1.xml", "xl/comments2.xml"}
    changed = {Path(part).stem for part in old if old[part] != new[part]}
    assert changed == {"sheet2", "table1", "workbook"}
    assert file.table.rows == read_table("reviews.xlsx", ["review"]).rows


def test_a_filter_takes_in_the_new_column():
    Table(["text"], [['row r="3"'], ["b"]]).save("a.xlsx")
    assert label(TableFile("a.xlsx"), 1, "x")
    sheet = openpyxl.load_workbook("a.xlsx", read_only=True).active
    assert list(sheet.values) == [("text", "sense"), ('row r="3"', None), ("b", "x")]
    assert openpyxl.load_workbook("a.xlsx").active.auto_filter.ref == "A1:B3"


@pytest.mark.filterwarnings("error")
def test_a_formula_whose_value_is_0_keeps_it():
    with zipfile.ZipFile("zero.xlsx", "w") as archive:
        for part, xml in parts_of("reviews.xlsx").items():
            archive.writestr(
                part, re.sub(rb"</f><v>[^<]*", b"</f><v>0", xml).replace(b't="e"', b"")
            )
    assert label(TableFile("zero.xlsx", text_column="review"), 0, "x")
    assert read_table("zero.xlsx", ["review"])["Twice"] == ["0"] * 4


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_what_another_program_saved_is_kept(name):
    def save(*rows):
        if name == "a.csv":
            Path(name).write_text("\n".join(map(",".join, rows)))
        else:
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            book.save(name)

    save(["text", "sense"], ["a", ""], ["b", ""])
    file = TableFile(name)
    save(["text", "sense"], ["a", "theirs"], ["b", ""], ["c", ""])
    assert not label(file, 0, "ours") and not label(file, 3, "ours")
    assert not file.replace(1, {"text": "c"}, {"sense": "ours"})
    assert label(file, 1, "ours")
    assert read_table(name)["sense"] == ["theirs", "ours", ""]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_save_that_failed_does_not_ride_along_with_the_next(name, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    Table(["text"], [["a"], ["b"]]).save(name)
    file = TableFile(name)
    with monkeypatch.context() as patch, pytest.raises(OSError, match=name):
        patch.setattr(files, "publish", full_disk)
        label(file, 0, "x")
    assert label(file, 1, "y")
    assert file.table.rows == read_table(name).rows == [["a", ""], ["b", "y"]]


@pytest.mark.parametrize(
    ("name", "lock", "new", "cause"),
    [
        ("reviews.xlsx", "", {"Twice": "x"}, "F4: this cell holds a formula"),
        ("reviews.xlsx", "", {"sense": "a\0"}, "control character"),
        ("reviews.xlsx", "~$reviews.xlsx", {"sense": "x"}, "open in a spreadsheet"),
        ("reviews.xlsx", ".~lock.reviews.xlsx#", {"sense": "x"}, "open in a spread"),
        ("reviews.xls", "", {"sense": "x"}, "Save it as .xlsx"),
        ("reviews.ods", "", {"sense": "x"}, "Save it as .xlsx"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(name, lock, new, cause):
    Path(lock or name).touch()
    with pytest.raises(InputError, match=cause):
        TableFile(name, text_column="review").replace(0, {}, new)
    assert Path(name).read_bytes() == (SAVED / name).read_bytes()
