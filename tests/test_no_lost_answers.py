"""Whatever is done to a pool, in whatever order, an acknowledged answer stays in it."""

import multiprocessing
import os
import random
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import wsdlib
from wsdlib import own_words, parsing
from wsdlib.annotating import FileChanged, Pool
from wsdlib.errors import InputError, InputWarning
from wsdlib.formats import conllu
from wsdlib.formats.treebank import DEPREL, HEAD, XPOS, given_label, tree_fault

pytestmark = pytest.mark.filterwarnings(
    "ignore::wsdlib.errors.InputWarning", "ignore:.*fork:DeprecationWarning"
)
forks = pytest.mark.skipif(sys.platform != "linux", reason="forks")
EXAMPLES = Path(__file__).parents[1] / "docs/examples"
TEXT = (EXAMPLES / "recipe.txt").read_text(encoding="utf-8") + "猫が寝る。\n猫が寝る。"
SAVING = ("files.py", "output.py", "in_place.py", "pool_file.py")


@pytest.fixture
def path(tmp_path):
    wsdlib.parse(TEXT).save(tmp_path / "pool.conllu")
    return tmp_path / "pool.conllu"


def answers_in(path):
    """Read without the library: the heads that differ from their marks."""
    found = {}
    for index, block in enumerate(path.read_text(encoding="utf-8").split("\n\n")):
        for row in (line.split("\t") for line in block.split("\n") if "\t" in line):
            if f"Guess={row[6]}" not in row[9].split("|"):
                found[index, int(row[0])] = int(row[6])
    return found


def edit(path, index, word, column, value):
    """As a text editor would."""
    blocks = [block.split("\n") for block in path.read_bytes().decode().split("\n\n")]
    [at] = [n for n, line in enumerate(blocks[index]) if line.startswith(f"{word}\t")]
    row = blocks[index][at].split("\t")
    row[column] = value
    blocks[index][at] = "\t".join(row)
    path.write_bytes("\n\n".join(map("\n".join, blocks)).encode())


def killed(work, after_lines):
    """Do the work in a process that is killed at some line of the code that saves."""

    def trace(frame, event, _):
        nonlocal after_lines
        if not frame.f_code.co_filename.endswith(SAVING):
            return None
        if (after_lines := after_lines - 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    def child():
        sys.settrace(trace)
        with suppress(InputError):
            work()

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)


class Annotators:
    """Two people with the pool open, an editor, and the answers that must be there."""

    def __init__(self, path, seed):
        self.path, self.rng, self.text = path, random.Random(seed), TEXT
        self.expected, self.first_parse = {}, wsdlib.parse(TEXT)
        self.open = [(Pool(path), []), (Pool(path), [])]

    def ask(self, pool):
        question = self.rng.choice(pool.questions(10))
        head = self.rng.choice(question.candidates)[0]
        return question, (question.index, question.word), head

    def answer(self):
        pool, done = self.rng.choice(self.open)
        question, place, head = self.ask(pool)
        if self.rng.random() < 0.3:  # something happens while the question is on screen
            self.rng.choice([self.answer, self.edit, self.parse])()
        with suppress(InputError):
            pool.answer(question, head)
            done.append((place, self.expected.get(place)))
            self.expected[place] = head

    def undo(self):
        pool, done = self.rng.choice(self.open)
        if done:
            place, earlier = done.pop()
            with suppress(FileChanged):
                pool.undo()
                self.expected[place] = earlier
                if earlier is None:
                    del self.expected[place]

    def edit(self):
        index = self.rng.randrange(6)
        sentence = conllu.read(self.path)[index]
        word = self.rng.randrange(1, len(sentence))
        heads = list(sentence.tree.heads)
        heads[word - 1] = head = self.rng.randrange(word + 1, len(sentence) + 1)
        guessed = f"Guess={head}" in sentence.word_rows[word - 1][9].split("|")
        if not tree_fault(heads) and not guessed:
            edit(self.path, index, word, HEAD, str(head))
            self.expected[index, word] = head

    def parse(self):
        self.text += self.rng.choice(["", "", "\n犬が走る。"])
        wsdlib.parse(self.text).save(self.path)

    def parse_other_text(self):
        if any(index < 4 for index, _ in self.expected):
            with pytest.raises(InputError, match="left as it is"):
                wsdlib.parse("猫が寝る。").save(self.path)

    def save_a_stale_copy(self):
        if self.text == TEXT:
            self.first_parse.save(self.path)

    def restart(self):
        self.open[self.rng.randrange(2)] = Pool(self.path), []

    def kill_a_parse(self):
        parsed = wsdlib.parse(self.text)
        killed(lambda: parsed.save(self.path), self.rng.randrange(150, 450))

    def kill_an_answer(self):
        pool = self.rng.choice(self.open)[0]
        question, place, head = self.ask(pool)
        killed(lambda: pool.answer(question, head), self.rng.randrange(1, 220))
        if place in answers_in(self.path):  # it was not acknowledged, but may be saved
            self.expected[place] = head


@forks
@pytest.mark.parametrize("seed", range(6))
def test_random_sequences_lose_no_answer(path, seed):
    people = Annotators(path, seed)
    steps = "answer answer answer undo edit parse parse_other_text save_a_stale_copy "
    steps += "restart kill_a_parse kill_an_answer"
    for step in people.rng.choices(steps.split(), k=40):
        getattr(people, step)()
        assert answers_in(path) == people.expected, step
    people.parse()
    assert answers_in(path) == people.expected and len(people.expected) > 3
    assert list(path.parent.iterdir()) == [path]


@forks
def test_answers_given_at_the_same_moment_are_all_kept(path):
    context = multiprocessing.get_context("fork")
    together, lengths = context.Barrier(4), [len(s) for s in conllu.read(path)]

    def annotate(index):
        pool = Pool(path)
        mine = [q for q in pool.questions(100) if q.index == index]
        for question in sorted(mine, key=lambda q: q.word)[:6]:
            together.wait(60)
            pool.answer(question, lengths[index])

    processes = [context.Process(target=annotate, args=[i]) for i in range(4)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert answers_in(path) == {
        (i, w): lengths[i] for i in range(4) for w in range(1, 7)
    }


def test_the_same_text_keeps_answers_labels_and_corrected_tags(path):
    edit(path, 0, 2, HEAD, "14")
    edit(path, 1, 1, DEPREL, "acl")
    edit(path, 2, 3, XPOS, "名詞-固有名詞-*")
    path.write_bytes(
        path.read_bytes().replace(b"# sent_id = 4\n", b"# ask\n# sent_id = 4\n")
    )
    edited = path.read_bytes()
    with pytest.warns(InputWarning, match="annotations are kept"):
        wsdlib.parse(TEXT).save(path)
    assert path.read_bytes() == edited
    wsdlib.parse(longer := f" 犬が走る。{TEXT.replace(chr(10), '  ')}").save(path)
    found = conllu.read(path)
    assert found.text == longer and "# ask" in found[4].comments
    assert (found[1].tree.heads[1], found[2].tree.labels[0]) == (14, "acl")
    assert found[3].tags[2] == "名詞-固有名詞-*"
    ids = [c for s in found for c in s.comments if "sent_id" in c]
    assert ids == [f"# sent_id = {n}" for n in range(1, 8)]


def test_a_new_model_makes_new_guesses_around_the_answers(path):
    model = parsing.train(EXAMPLES / "recipe-gold.conllu", start_from="default")
    assert conllu.read(path)[2].heads[3] == 7
    edit(path, 2, 1, HEAD, "3")
    wsdlib.parse(TEXT, model=model).save(path)
    assert answers_in(path) == {(2, 1): 3} and conllu.read(path)[2].heads[3] == 5


def test_a_new_analyzer_changes_the_words_of_unanswered_sentences_only(path):
    text = "舌下錠を使う。舌下錠を飲む。"
    analyzer, _ = own_words.train(partial=EXAMPLES / "terms.txt", start_from="default")
    wsdlib.parse(text).save(path)
    edit(path, 0, 1, HEAD, "4")
    wsdlib.parse(text, analyzer=analyzer).save(path)
    assert [s.words[0] for s in conllu.read(path)] == ["舌下", "舌下錠"]
    assert answers_in(path) == {(0, 1): 4}


def test_a_file_without_checksums_keeps_its_answers(path):
    gold = conllu.read(EXAMPLES / "recipe-gold.conllu")
    path.write_bytes((EXAMPLES / "recipe-gold.conllu").read_bytes())
    wsdlib.parse(TEXT).save(path)
    assert [s.tree for s in conllu.read(path)[:4]] == [s.tree for s in gold]


def test_only_sentences_read_from_the_file_as_it_is_can_change_an_answer(path):
    stale = conllu.read(path)
    edit(path, 0, 2, HEAD, "14")
    stale[0].rows[1][HEAD] = "9"
    with pytest.raises(InputError, match="differs from that of .*, line 5"):
        stale.save(path)
    fresh = conllu.read(path)
    for head in 10, 11:
        fresh[0].rows[1][HEAD] = str(head)
        fresh.save(path)
        assert answers_in(path) == {(0, 2): head}
    with pytest.raises(InputError, match="lacks 1 of its annotated"):
        fresh[1:].save(path)


def test_annotations_made_in_memory_and_on_disk_add_up(path):
    mine = conllu.read(path)
    mine[0].rows[1][DEPREL], mine[0].rows[2][HEAD] = "obl", "7"
    edit(path, 0, 2, HEAD, "14")
    mine.save(path)
    assert answers_in(path) == {(0, 2): 14, (0, 3): 7}
    assert given_label(conllu.read(path)[0].rows[1]) == "obl"


@pytest.mark.parametrize(
    ("old", "new"), [(b"\t", b"    "), (b"\t", b","), (b"\t7\t", b"\t77\t")]
)
def test_a_pool_that_an_editor_damaged_is_not_replaced(path, old, new):
    path.write_bytes(damaged := path.read_bytes().replace(old, new))
    with pytest.raises(InputError, match="left as it is: .*line"):
        wsdlib.parse(TEXT).save(path)
    assert path.read_bytes() == damaged


def test_a_question_of_another_pool_is_refused(path):
    (copy := path.with_name("copy.conllu")).write_bytes(path.read_bytes())
    pool, [question] = Pool(path), Pool(copy).questions()
    with pytest.raises(InputError, match="about .*copy.conllu"):
        pool.answer(question, 5)
    pool.answer(Pool(path).questions()[0], "５\n")  # asked before a restart, and typed
    assert list(answers_in(path).values()) == [5]


def test_an_answer_that_one_has_not_seen_is_not_overruled(path):
    mine, theirs = Pool(path), Pool(path)
    [question] = mine.questions()
    theirs.answer(question, 5)
    for _ in range(2):
        with pytest.raises(FileChanged, match="not saved"):
            mine.answer(question, 7)
    theirs.answer(question, 6)
    assert list(answers_in(path).values()) == [6]
    assert question not in mine.questions(100)


@pytest.mark.parametrize(
    ("saved_as", "named"),
    [
        ("latin-1", "latin-1"),
        ("utf-8-sig", None),
        ("utf-16", None),
        ("utf-16", "utf-16"),
        ("utf-8", "utf-8-sig"),
    ],
)
def test_a_pool_keeps_its_encoding_and_line_ends(path, saved_as, named):
    rows = "1\tle\t_\tDET\t_\t_\t{}\t_\t_\t_\r\n2\tcafé\t_\tNOUN\t_\t_\t{}\t_\t_\t_\r\n\r\n"
    model = parsing.train(conllu.read(rows.format(2, 0)))
    path.write_bytes(rows.format("_", "_").encode(saved_as))
    for _ in range(2):
        [question] = (pool := Pool(path, model, named)).questions()
        pool.answer(question, 2 if question.word == 1 else 0)
    assert path.read_bytes() == rows.format(2, 0).encode(saved_as)


@pytest.mark.parametrize(("end", "encoding"), [("\r", "utf-8"), ("\r\n", "cp932")])
def test_a_pool_that_an_editor_saved_in_its_own_way_keeps_its_answers(
    path, end, encoding
):
    edit(path, 0, 2, HEAD, "14")
    path.write_bytes(path.read_bytes().decode().replace("\n", end).encode(encoding))
    wsdlib.parse(TEXT).save(path)
    assert answers_in(path) == {(0, 2): 14}


def test_a_correction_is_kept_in_a_sentence_without_a_checksum(path):
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(line for line in lines if b"checksum" not in line))
    edit(path, 1, 2, XPOS, "名詞-固有名詞-*")
    wsdlib.parse(TEXT).save(path)
    assert conllu.read(path)[1].tags[1] == "名詞-固有名詞-*"


def test_an_unedited_copy_of_a_pool_follows_the_pool(path):
    copy = path.with_name("copy.conllu")
    for head in "14", "9", "_":
        edit(path, 0, 2, HEAD, head)
        parsing.parse_file(path, copy)
        assert answers_in(copy) == ({} if head == "_" else {(0, 2): int(head)})
    edit(copy, 1, 1, HEAD, "6")
    for _ in range(2):
        parsing.parse_file(path, copy)
        assert answers_in(copy) == {(1, 1): 6}


def test_undo_spares_what_another_has_answered_in_the_sentence(path):
    mine, theirs = Pool(path), Pool(path)
    first, second = [q for q in mine.questions(100) if q.index == 0][:2]
    mine.answer(first, 14)
    theirs.questions()
    theirs.answer(second, 15)
    mine.undo()
    assert answers_in(path) == {(0, second.word): 15}


def test_answers_that_an_editors_older_copy_removes_are_reported(path):
    older, pool = path.read_bytes(), Pool(path)
    pool.answer(pool.questions()[0], 5)
    path.write_bytes(older)
    with pytest.warns(InputWarning, match="1 of your answers are no longer"):
        pool.questions()
