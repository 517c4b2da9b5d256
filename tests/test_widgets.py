"""What the widget does without a browser. tests/book/test_widget.py drives it in one."""

import pytest

import wsdlib
from wsdlib.annotating import Pool
from wsdlib.errors import InputError

ROWS = [
    f"the bank {verb} the {noun}"
    for verb in ("held", "hid")
    for noun in ("gold", "oar")
]


@pytest.fixture
def path(tmp_path):
    wsdlib.parse("猫や犬が寝る。<script>と書く。").save(tmp_path / "pool.conllu")
    return tmp_path / "pool.conllu"


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "rows.csv").write_text("\n".join(["text", *ROWS, ""]))
    return wsdlib.annotate(tmp_path / "rows.csv", target="bank")


def order(widget, **content):
    """As the page sends it."""
    widget._handle_custom_msg({"turn": widget.shown["turn"]} | content, [])


def keys(widget):
    return {key: sense for key, sense, _ in widget.shown["senses"]}


def test_of_two_tabs_that_answer_one_question_only_the_first_counts(path):
    widget = wsdlib.annotate(path)
    for _ in range(2):
        order(widget, action="answer", head=0, turn=0)
    assert Pool(path).annotated == 1 and not widget.shown["refused"]


def test_an_unforeseen_error_still_gets_a_reply(path, monkeypatch):
    widget = wsdlib.annotate(path)
    monkeypatch.setattr(Pool, "skip", lambda *_: 1 / 0)
    order(widget, action="skip")
    assert widget.shown["turn"] == 1 and widget.shown["refused"]


def test_a_new_sense_moves_no_key(rows):
    for sense in "shore", "money", "aircraft":
        order(rows, action="answer", sense=sense)
    assert list(keys(rows).items())[:2] == [("1", "shore"), ("2", "money")]


def test_a_digit_means_the_sense_of_that_name(rows):
    for sense in "2", "10", "1":
        order(rows, action="answer", sense=sense)
    assert keys(rows) == {"2": "2", "a": "10", "1": "1"}


def test_the_last_answer_can_be_undone(rows):
    for _ in ROWS:
        order(rows, action="answer", sense="money")
    assert rows.question is None and "no more rows" in repr(rows)
    order(rows, action="undo")
    assert rows.pool.annotated == 3 and "done" not in rows.shown


def test_the_picture_follows_the_pool_and_keeps_text_as_text(path):
    widget = wsdlib.annotate(path)
    widget.pool.answer(widget.pool.question(0, 1), 2)
    data, _ = widget.ask(widget.pool.question(1, 1))._repr_mimebundle_()
    assert "1 of " in data["text/html"] and "head of word 1, &lt;" in data["text/html"]
    assert "<script" not in data["text/html"]


def test_what_cannot_be_opened_is_refused_with_its_cause(path):
    for source, options, cause in [
        (wsdlib.parse("猫"), {}, "saved in a file"),
        (Pool(path), {"encoding": "utf-8"}, "already open"),
        (path, {"target": "bank"}, "takes no `target=`"),
    ]:
        with pytest.raises(InputError, match=cause):
            wsdlib.annotate(source, **options)
