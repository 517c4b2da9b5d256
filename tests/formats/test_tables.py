import csv
import json
import random

import pandas as pd
import pytest

from wsdlib.errors import InputError
from wsdlib.formats.tables import Table, as_table, parse_table, read_table

CLEAN = [["A café, “shut”.", "café"], ["The bank", "bank"]]
CSV = 'text,target\n"A café, “shut”.",café\nThe bank,bank\n'


@pytest.mark.filterwarnings("ignore::wsdlib.errors.InputWarning")
@pytest.mark.parametrize(
    "data",
    [
        CSV.encode(),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace("\n", "\r").encode("windows-1252"),
        "text\ttarget\nA café, “shut”.\tcafé\nThe bank\tbank".encode("utf-16"),
        "sep=;\n Text ;TARGET\nA café, “shut”.;café\n;\n\nThe bank;bank;;\n".encode(),
        ("My data, 2024\n,\n" + CSV + ",\n").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, data):
    (tmp_path / "a.csv").write_bytes(data)
    table = read_table(tmp_path / "a.csv")
    assert table.rows == CLEAN
    assert table.column("target") == ["café", "bank"]


def test_unquoted_text_survives_where_there_is_one_way_to_read_it():
    assert parse_table("text\nYes, a bank\n", "a").rows == [["Yes, a bank"]]
    rows = [['"Yes," he said', "1"], ['"Open', "2"], ['shut"', "3"]]
    for part in (rows, rows[1:]):
        text = "\n".join(map("\t".join, [["text", "id"], *part]))
        assert parse_table(text, "a").rows == part


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a.csv is empty: no header row names 'text'"),
        ("sentence,target\nA bank,bank", "are 'sentence', 'target'.*text_column"),
        (
            'title\ntext,id\n"two\nlines",1\nYes, a bank,2',
            "a.csv, line 5: 3 cells under 2",
        ),
        ('text,id\nfine,1\n"open,2\nlost,3', "a.csv, line 3: a cell that begins with"),
        ("text,id\n" + "a" * 200_000 + ",1", "line 2: a cell is over the limit"),
    ],
    ids=range(5),
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_table(text, "a.csv")


def test_a_column_named_twice_is_not_guessed_at():
    with pytest.raises(InputError, match="one column named 'text'"):
        parse_table("text,Text\na,b", "a.csv").column("text")


NUMBERS = [
    "-3.5",
    "-1e-05",
    "-5%",
    "-$5",
    "-1 234,50 €",
    "-3 °C",
    "-1.5 km/h",
    "-inf",
    "-",
    "a=b",
]
NUMBERS += ["+44 20 7946 0958", "+1 (555) 010-0199"]
FORMULAS = [
    "=1+1",
    "@x",
    "-a",
    " +b",
    "-2+3",
    "-5 cmd|' /C calc'!A0",
    "+SUM(A1)",
    "\t=1",
]


def as_others_read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_formula_is_written_as_text_and_a_number_as_a_number(tmp_path):
    Table(["=a"], [[cell] for cell in NUMBERS + FORMULAS]).save(tmp_path / "a.csv")
    written = [cell for [cell] in as_others_read(tmp_path / "a.csv")]
    assert written == ["'=a", *NUMBERS, *("'" + cell for cell in FORMULAS)]


def test_an_offset_fits_a_guarded_text_in_the_file_and_when_read_again(tmp_path):
    rows = [["- the bank", "6"], ["=a bank", "1"], ["@a bank", "5"], ["-bank", ""]]
    Table(["text", "start"], rows).save(path := tmp_path / "a.csv")
    found = [text[int(start) :] for text, start in as_others_read(path)[1:4]]
    assert found == ["bank", "a bank", "nk"]
    assert read_table(path).rows == rows
    assert parse_table("text,start\n'- the bank,6", "a").rows == rows[:1]


@pytest.mark.parametrize(
    ("cell", "start"), [("café", b"\xef\xbb\xbf"), ("cafe", b"tex")]
)
def test_excel_is_told_of_utf_8_where_that_matters(tmp_path, cell, start):
    Table(["text"], [[cell]]).save(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(start)


def test_the_name_gives_the_format_and_json_keeps_every_cell(tmp_path):
    table = Table(["a", "a", "", "a_2", ""], [list("vwxyz")] * 2)
    row = {"a": "v", "a_3": "w", "column_3": "x", "a_2": "y", "column_5": "z"}
    table.save(tmp_path / "a.jsonl")
    table.save(tmp_path / "a.JSON")
    lines = (tmp_path / "a.jsonl").read_bytes().splitlines()
    assert list(map(json.loads, lines)) == [row, row] == list(table)
    assert json.loads((tmp_path / "a.JSON").read_bytes()) == [row, row]
    for name in "a.ods", "a.parquet", "a.conllu":
        with pytest.raises(InputError, match="cannot be written"):
            table.save(tmp_path / name)
        assert not (tmp_path / name).exists()


def test_a_table_gives_a_row_some_rows_or_a_column():
    table = parse_table("text,id\na,1\nb,2\nc,3", "a.csv")
    assert table[-1] == {"text": "c", "id": "3"} and table["ID"] == ["1", "2", "3"]
    assert list(table[1:]) == [table[1], table[2]]
    assert table[1:].place(0) == "a.csv, line 3"


def test_a_data_frame_keeps_its_repeated_columns():
    frame = pd.DataFrame([["a", 1, None]], columns=["text", "n", "n"], index=[7])
    assert as_table(frame).rows == [["a", "1", ""]]
    assert as_table({"text": ["a", "b"]}).rows == [["a"], ["b"]]
    with pytest.raises(InputError, match="list of rows"):
        as_table({"text": "a"})


def test_senses_typed_into_a_file_are_not_saved_over(tmp_path):
    path, blank = tmp_path / "a.csv", Table(["text", "sense"], [["a", ""], ["b", "x"]])
    for _ in range(2):
        blank.save(path)
    path.write_bytes(typed := "Text;Sense\na;岸\nb;x\n".encode("utf-16"))
    for table in blank, Table(["id"], [["1"]]), read_table(path)[:1]:
        with pytest.raises(InputError, match="senses would be lost"):
            table.save(path)
    assert path.read_bytes() == typed
    table = read_table(path)
    for sense in "é", "z":  # whoever has read the senses may change them
        table.rows[0][1] = sense
        table.save(path)
        assert read_table(path)["sense"] == [sense, "x"]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
def test_any_cells_survive_a_round_trip(tmp_path, name):
    rng = random.Random(0)
    letters = "a1 ,;\"'=-\n\ré猫" + "\t" * (name == "a.csv")
    rows = [
        [str(n), *("".join(rng.choices(letters, k=rng.randrange(6))) for _ in "ab")]
        for n in range(2000)
    ]
    Table(["id", "text", "more"], rows).save(tmp_path / name)
    assert read_table(tmp_path / name).rows == rows


def test_dicts_become_a_table():
    table = as_table(
        [{"text": "a", "start": 2.0}, {"text": "b", "start": float("nan")}]
    )
    assert list(table) == [{"text": "a", "start": "2"}, {"text": "b", "start": ""}]
    with pytest.raises(InputError, match="must be a dict"):
        as_table(["a sentence"])


def test_markup_in_a_cell_stays_text():
    assert "&lt;script&gt;" in Table(["text"], [["<script>"]])._repr_html_()
