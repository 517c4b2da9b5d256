"""Splitting and joining a pool's words, and labelling its arcs."""

import random
import shutil
from pathlib import Path

import pytest

import wsdlib
from wsdlib import own_words, parsing
from wsdlib.annotating import FileChanged, Pool
from wsdlib.errors import InputError, InputWarning
from wsdlib.formats import conllu

pytestmark = pytest.mark.filterwarnings("ignore::wsdlib.errors.InputWarning")
TEXT = (
    "薄く切った大根と人参を加え、柔らかくなるまで煮る。舌下錠を使う。この舌下錠は苦い。"
)


def pool_of(path, text=TEXT):
    wsdlib.parse(text).save(path)
    return Pool(path)


@pytest.fixture
def pool(tmp_path):
    return pool_of(tmp_path / "pool.conllu")


def rows_in(path):
    """Each sentence's rows, read without the library."""
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    return [[r.split("\t") for r in b.split("\n") if "\t" in r] for b in blocks]


def words_in(path):
    return [" ".join(row[1] for row in rows) for rows in rows_in(path)]


def answers_in(path, index=0):
    """Each answered word's form, with its head's."""
    rows = rows_in(path)[index]
    forms = ["root", *(row[1] for row in rows)]
    given = (row for row in rows if f"Guess={row[6]}" not in row[9].split("|"))
    return {row[1]: forms[int(row[6])] for row in given}


def join_the_term(pool):
    question = pool.question(1, 1)
    while question.sentence.words[0] != "舌下錠":
        question = pool.join(question, 1)


def test_a_split_is_tagged_and_parsed_and_keeps_the_other_answers(pool):
    for word, head in (1, 12), (2, 5), (6, 7):
        pool.answer(pool.question(0, word), head)
    pool.label(pool.question(0, 6), "obj")
    before = pool.path.read_bytes()
    question = pool.split(pool.question(0, 8), 3, 1)
    assert words_in(pool.path)[0].startswith("薄く 切った 大 根 と")
    assert (question.word, question.sentence.words[8]) == (9, "、")
    assert answers_in(pool.path) == {"薄く": "煮る", "切った": "人参", "を": "加え"}
    rows = rows_in(pool.path)[0]
    assert rows[3][4].startswith("名詞") and rows[3][6] == "5" and rows[6][7] == "obj"
    assert (0, 4) in [(q.index, q.word) for q in pool.questions(100)]
    assert conllu.read(pool.path).text == TEXT
    pool.undo()
    assert pool.path.read_bytes() == before


def test_a_joined_word_keeps_its_arcs_but_for_the_one_inside_it(pool):
    for word, head in (2, 3), (3, 4), (4, 5):
        pool.answer(pool.question(0, word), head)
    with pytest.warns(InputWarning, match="Answers dropped.*: 1"):
        pool.join(pool.question(0, 3), 3)
    assert answers_in(pool.path) == {"切った": "大根と", "大根と": "人参"}
    pool.undo()
    assert pool.annotated == 3


def test_a_join_corrects_other_sentences_and_teaches_the_analyzer(pool):
    unseen = "医師が舌下錠を出した。"
    assert "舌下錠" not in wsdlib.parse(unseen)[0].words
    join_the_term(pool)
    assert words_in(pool.path)[1:] == ["舌下錠 を 使う 。", "この 舌下錠 は 苦い 。"]
    analyzer, _ = own_words.train([pool.path], start_from="default")
    taught = wsdlib.parse(unseen, analyzer=analyzer)[0]
    assert taught.words == ("医師", "が", "舌下錠", "を", "出した", "。")


def test_a_word_with_an_answer_is_not_changed_unseen(pool):
    pool.answer(pool.question(2, 1), 2)
    before, question = rows_in(pool.path)[2], pool.question(1, 1)
    pool.join(question, 1)
    assert rows_in(pool.path)[2] == before and pool.followed == 0


def test_decided_words_outlive_a_new_parse_and_reach_the_text_that_it_adds(pool):
    join_the_term(pool)
    wsdlib.parse(TEXT + "舌下錠が溶ける。").save(pool.path)
    Pool(pool.path).follow_decisions()
    assert ["舌下錠 " in line for line in words_in(pool.path)] == [
        False,
        True,
        True,
        True,
    ]


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_keeps_the_text_and_is_undone_to_the_byte(tmp_path, seed):
    text = "３　卵を割る。 ｶﾞｽを 消した👨‍👩‍👧。\n卵を割って a|b と書く。\n"
    pool, rng, history = pool_of(tmp_path / "p.conllu", text), random.Random(seed), []
    while len(history) < 20:
        before, question = pool.path.read_bytes(), rng.choice(pool.questions(30))
        deeds = [
            (pool.split, question.word, 1),
            (pool.join, question.word),
            (pool.answer, rng.choice(question.candidates)[0]),
            (pool.label, "obl"),
        ]
        deed, *arguments = rng.choice(deeds)
        try:
            deed(question, *arguments)
            history.append(before)
        except InputError:
            assert pool.path.read_bytes() == before
        assert conllu.read(pool.path).text == text
    while history:
        pool.undo()
        assert pool.path.read_bytes() == history.pop()


def test_what_cannot_be_cut_is_refused_with_its_cause(tmp_path):
    pool = pool_of(tmp_path / "pool.conllu", "ｶﾞｽを 消した")
    before, question = pool.path.read_bytes(), pool.question(0, 1)
    for deed, arguments, cause in [
        (pool.split, (1, 1), "only at 2"),
        (pool.split, (2, 1), "nowhere"),
        (pool.split, (4, 1), "from 1 to 3"),
        (pool.join, (2,), "white space"),
        (pool.join, (3,), "last word"),
        (pool.label, ("two words",), "one word"),
        (pool.label, ("root",), "no other word"),
    ]:
        with pytest.raises(InputError, match=cause):
            deed(question, *arguments)
    assert pool.path.read_bytes() == before


def test_words_are_fixed_where_the_analyzer_has_other_tags(tmp_path):
    path = tmp_path / "en.conllu"
    path.write_text(
        "1\tCats\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tsleep\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
    )
    pool = Pool(path, parsing.train(path))
    with pytest.raises(InputError, match="analyzer="):
        pool.split(pool.question(0, 1), 1, 3)


def test_a_question_about_words_that_another_has_cut_anew_is_refused(pool):
    other, question = Pool(pool.path), pool.question(0, 5)
    other.split(other.question(0, 3), 3, 1)
    theirs = pool.path.read_bytes()
    for deed in pool.answer, pool.join:
        with pytest.raises(FileChanged):
            deed(question, 6)
    assert pool.path.read_bytes() == theirs


def test_a_label_confirms_no_head_and_is_trained_on(pool):
    question = pool.label(pool.question(0, 6), " ｏｂｊ ")
    assert pool.annotated == 0 and "obj" in pool.labels
    pool.answer(question, 7)
    wsdlib.parse(TEXT).save(pool.path)
    assert rows_in(pool.path)[0][5][6:8] == ["7", "obj"]
    notes = parsing.train(pool.path, start_from="default").notes
    assert notes[0] == "Annotated arcs used: 1. Labels: 1."


def test_a_pool_of_the_first_release_opens_whole_and_can_be_cut(tmp_path):
    """The file was made by `parse` and `annotate` at commit 0c58c44.

    It has no checksums, so any word may be a person's, and no sentence follows another.
    """
    path = Path(shutil.copy(Path(__file__).with_name("pool-0.1.conllu"), tmp_path))
    before, pool = path.read_bytes(), Pool(path)
    pool.follow_decisions()
    assert path.read_bytes() == before and pool.annotated == 1
    join_the_term(pool)
    wsdlib.parse(TEXT).save(path)
    assert answers_in(path) == {"切った": "人参"}
    assert words_in(path)[1:] == ["舌下錠 を 使う 。", "この 舌 下 錠 は 苦い 。"]
