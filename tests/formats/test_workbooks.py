"""openpyxl writes what wsdlib reads, and reads what it writes.

The files in workbooks/ were saved by LibreOffice.
"""

import csv
import io
import zipfile
from datetime import date, datetime, time, timedelta
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from wsdlib.errors import InputError, InputWarning
from wsdlib.formats.tables import Table, as_table, read_table

SAVED = Path(__file__).with_name("workbooks")
CLEAN = [["text", "n"], ["The bank", 1], ["A café", 2.5]]
VALUES = [
    7, -2.5, 1e-9, 123456789012345, True, False, datetime(2024, 3, 1),
    datetime(2024, 3, 1, 14, 30), time(9, 5), timedelta(hours=26), "007", "1.50", "true",
    "2024-03-01", " two\nlines 猫 ", "https://example.org", None,
]  # fmt: skip


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def read(book, needed=("text",), **options):
    book.save("in.xlsx")
    return read_table("in.xlsx", needed, **options)


def saved(table):
    """The rows of cells under the header."""
    table.save("out.xlsx")
    return list(openpyxl.load_workbook("out.xlsx").active.rows)[1:]


def with_types(values):
    return [(type(value), value) for value in values]


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (CLEAN, [2, 3]),
        ([["Reviews, 2024"], [], CLEAN[0], [], CLEAN[1], [" "], CLEAN[2]], [5, 7]),
        ([["text"], *CLEAN], [3, 4]),
        ([[]] * 30 + [[None, a, None, b] for a, b in CLEAN], [32, 33]),
    ],
)
def test_a_table_is_found_wherever_it_lies_on_its_sheet(rows, lines):
    table = read(book_of(Notes=[["Read me"]], Empty=[], Rows=rows))
    assert list(table) == [
        {"text": "The bank", "n": "1"},
        {"text": "A café", "n": "2.5"},
    ]
    assert table.place(1) == f"in.xlsx, sheet 'Rows', row {lines[1]}"


def test_a_sheet_or_a_column_is_never_guessed_at():
    book = book_of(May=CLEAN, June=CLEAN[:2])
    with pytest.raises(InputError, match="'May', 'June' each have.*`sheet=`"):
        read(book)
    assert len(read(book, sheet="june")) == 1
    with pytest.raises(InputError, match="no sheet 'July', only 'May', 'June'"):
        read(book, sheet="July")
    book["May"].sheet_state = "hidden"
    assert read(book).sheet == "June"
    with pytest.raises(InputError, match="'June' has 'text', 'n'; 'May' is hidden"):
        read(book, ["Review"])


def test_a_merged_cell_counts_for_each_of_its_rows():
    rows = [["text", "Source"], [None, "shop", "town"], ["a", "x", 1], ["b", None, 2]]
    book = book_of(Rows=rows)
    for cells in "A1:A2", "B1:C1", "B3:B4":
        book.active.merge_cells(cells)
    table = read(book)
    assert table.columns == ["text", "shop", "town"]
    assert table.rows == [["a", "x", "1"], ["b", "x", "2"]]


def test_values_stay_what_they_are_from_workbook_to_workbook():
    table = read(book_of(Rows=[["text", "value"], *(["a", v] for v in VALUES)]))
    assert with_types(row[1].value for row in saved(table)) == with_types(VALUES)


def test_values_stay_what_they_are_from_a_data_frame():
    frame = pd.DataFrame(
        {
            "text": ["a", "b"],
            "count": pd.array([3, None], dtype="Int64"),
            "share": [0.5, float("nan")],
            "paid": pd.array([True, False], dtype="boolean"),
            "day": pd.to_datetime(["2024-03-01", None]),
            "id": [2**60, 1],  # a spreadsheet would round it
            "born": [date(1850, 1, 2), None],  # and has no such date
        }
    )
    first, second = ([c.value for c in row] for row in saved(as_table(frame)))
    expected = ["a", 3, 0.5, True, datetime(2024, 3, 1), str(2**60), "1850-01-02"]
    assert with_types(first) == with_types(expected)
    assert second == ["b", None, None, False, None, 1, None]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("12,1,-3,2.50,007," + "9" * 16, ["12", "1", -3, 2.5, "007", "9" * 16]),
        ("12;1;-3;2,50;007;1.234", ["12", "1", -3, 2.5, "007", "1.234"]),
    ],
)
def test_only_plain_numbers_of_a_csv_become_numbers(line, expected):
    header = line[2].join(["text", "sense", *"abcd"])
    [row] = saved(as_table(io.StringIO(f"{header}\n{line}")))
    assert with_types(cell.value for cell in row) == with_types(expected)


def test_text_is_never_run_and_never_changed():
    texts = [
        "=1+1",
        "{=A1}",
        "-a",
        "'=x",
        "#N/A",
        "<r>a</r>",
        "a\x01b",
        "_x0041_",
        "a\r\nb",
    ]
    table = Table(["text"], [[text] for text in texts])
    cells = [cell for [cell] in saved(table)]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells[:6]] == texts[:6]
    assert read_table("out.xlsx").rows == table.rows


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_what_a_spreadsheet_saved_gives_its_values(kind):
    table = read_table(SAVED / f"reviews.{kind}", ["review"])
    assert table.sheet == "Q1 & Q2" and list(table.lines) == [4, 5, 7, 8]
    assert table.texts[1] == "=1+1 said the bank clerk"
    assert table.texts[3] == "Two lines:\nthe bank lent money 猫"
    assert table["Code"] == ["000", "001", "003", "004"]
    assert table["When"][:2] == ["2024-03-01 14:30:00", "2024-03-02"]
    assert table["Twice"] == ["2469", "2471", "#DIV/0!", "2477"]  # formulas


def test_a_number_is_shown_as_it_was():
    table = read_table(SAVED / "reviews.xlsx", ["review"])
    assert (table["Zip"][0], table["Took"][0]) == ("00123", "26:00:00")
    row = dict(zip(table.columns, saved(table)[0]))
    assert (row["Zip"].value, row["Zip"].number_format) == (123, "00000")
    assert (row["Share"].value, row["Share"].number_format) == (0.256, "0%")


def test_long_text_has_room():
    short, long = (row[0] for row in saved(Table(["text"], [["a"], ["word " * 30]])))
    heights = [cell.parent.row_dimensions[cell.row].height for cell in (short, long)]
    assert long.alignment.wrap_text and heights == [None, 45]


def test_a_formula_that_was_never_calculated_is_named():
    with pytest.raises(InputError, match="formula in A3 was never calculated"):
        read(book_of(Rows=[["text"], ["a"], ['="b"']]))
    with pytest.warns(InputWarning, match="formula in B2 was never calculated"):
        assert read(book_of(Rows=[["text", "n"], ["a", "=1+1"]])).rows == [["a", ""]]
    with xlsxwriter.Workbook("zero.xlsx") as book:  # which stores 0 for any formula
        book.add_worksheet().write_column(0, 0, ["text", '="b"'])
    with pytest.raises(InputError, match="formula in A2 was never calculated"):
        read_table("zero.xlsx")


def test_an_error_is_no_sense():
    with pytest.warns(InputWarning, match="#N/A in B2"):
        table = read(book_of(Rows=[["text", "sense", "n"], ["a", "#N/A", "#REF!"]]))
    assert table.rows == [["a", "", "#REF!"]]


def zipped(name):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, "<a/>")
    return content.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((SAVED / "reviews.xlsx").read_bytes()[:-200], "cut short"),
        ((SAVED / "reviews.xls").read_bytes()[:3000], "cut short"),
        ((SAVED / "locked.xlsx").read_bytes(), "is protected by a password"),
        ((SAVED / "locked.ods").read_bytes(), "is protected by a password"),
        (zipped("word/document.xml"), "not a workbook"),
        (zipped("xl/workbook.xml"), "damaged"),
        (b"<html><table><tr><td>text", "HTML or XML"),
        (b"", "empty"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    Path("in.xlsx").write_bytes(data)
    with pytest.raises(InputError, match=f"in.xlsx.*{cause}"):
        read_table("in.xlsx")


def test_the_content_decides_and_not_the_name():
    book_of(Rows=CLEAN).save("book.csv")
    Path("plain.xlsx").write_text("text,n\nThe bank,1\nA café,2.5", encoding="utf-8")
    opened = io.BytesIO(Path("book.csv").read_bytes())
    assert read_table("book.csv").rows == read_table("plain.xlsx").rows
    assert as_table(opened).rows == read_table("plain.xlsx").rows


def test_what_excel_cannot_hold_is_refused():
    book = book_of(Rows=CLEAN)
    book.active["ZZ90000"] = "stray"
    with pytest.raises(InputError, match="stray value"):
        read(book)
    with pytest.raises(InputError, match="row 2, column 'text'.*32,767"):
        Table(["text"], [["a" * 40_000]]).save("out.xlsx")
    assert not Path("out.xlsx").exists()


def test_only_a_workbook_as_we_left_it_is_written_over():
    table = read(book_of(Rows=CLEAN, Budget=[["=1+1"]]))
    for _ in range(2):
        table.save("out.xlsx")
    edited = openpyxl.load_workbook("out.xlsx")
    edited.active["C2"] = "my note"
    edited.save("out.xlsx")
    for path in Path("in.xlsx"), Path("out.xlsx"):
        before = path.read_bytes()
        with pytest.raises(InputError, match="left as it is"):
            table.save(path)
        assert path.read_bytes() == before


def test_our_own_workbook_keeps_its_senses():
    Table(["text", "sense"], [["a", "x"]]).save("out.xlsx")
    with pytest.raises(InputError, match="senses would be lost"):
        Table(["text", "sense"], [["a", ""]]).save("out.xlsx")


def test_a_csv_made_from_a_workbook_says_what_a_double_click_would_change():
    rows = [["text", "id", "day", "n"], ["-a", "007", date(2024, 3, 1), 0.5]]
    table = read(book_of(Rows=rows))
    with pytest.warns(InputWarning, match="'007' in the column 'id'.*xlsx"):
        table.save("out.csv")
    lines = Path("out.csv").read_text(encoding="utf-8").splitlines()
    assert list(csv.reader(lines))[1] == ["'-a", "007", "2024-03-01", "0.5"]
    assert read_table("out.csv").rows == table.rows
