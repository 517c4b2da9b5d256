from pathlib import Path

import pytest

import wsdlib
from wsdlib import own_senses
from wsdlib.all_words.choosing import choose_in_each, choose_senses
from wsdlib.all_words.methods import WITHOUT_DOWNLOAD
from wsdlib.english.terms import TaggedWord
from wsdlib.errors import InputError, InputWarning
from wsdlib.formats import model_file
from wsdlib.formats.tables import as_table, read_table
from wsdlib.own_senses.report import deal
from wsdlib.own_senses.rows import find_targets, labelled

HERE = Path(__file__).parent
LABELLED = list(read_table(HERE.parents[1] / "docs/examples/labelled.csv"))
NEW = [
    {"text": "The bank refused my loan."},
    {"text": "We fished from the river banks."},
]
BASS = [
    {"text": "We caught two bass in the lake.", "target": "bass", "sense": "fish"},
    {"text": "She plays the bass in a band.", "target": "Bass", "sense": "music"},
]


@pytest.fixture(scope="module")
def model():
    return own_senses.train(LABELLED + BASS)


def find(text, target, **more):
    return find_targets(as_table([{"text": text, **more}]), target)[0]


@pytest.mark.parametrize(
    ("text", "target", "word"),
    [
        ("The BANKS’ fees", "bank", "BANKS"),
        ("A bank", "banks", "bank"),
        ("A\u00a0bank fee", " Ｂank. ", "bank"),
        ("She gave\nup.", "give_up", "gave_up"),
        ("An interest-rate cut", "interest rate", "interest_rate"),
        ("A hard-working man", "hard", "hard"),
        ("It is harder", "hard", "harder"),
        ("They vlogged it", "vlog", "vlogged"),
        ("Two cafés", "cafe", "cafes"),
        ("I write C++ code", "c++", "C_+_+"),
    ],
)
def test_a_target_is_found_in_any_form(text, target, word):
    assert find(text, target).instance.word == word


def test_part_of_a_word_is_not_the_target():
    assert find("The banker went bankrupt on the embankment.", "bank").instance is None


def test_the_rule_for_two_occurrences_shows_in_the_row_and_start_overrides_it():
    text = "Banks by a bank by a bank"
    assert (
        find(text, "bank").note
        == "3 occurrences: took the first spelt as the target, at 11"
    )
    assert find(text, "bank", start=21).instance.position == 6
    assert find(text, "bank", start=7).note == "'bank' is not at character 7"
    with pytest.raises(InputError, match="row 1: start"):
        find(text, "bank", start="-1")


def test_every_row_and_column_comes_back(model):
    rows = [
        {"note": "mine", "text": NEW[0]["text"], "target": "banks"},
        {"note": "", "text": "Nothing here.", "target": "bank"},
        {"note": "", "text": "A band needs a bass.", "target": "bass"},
        {"note": "", "text": "A line.", "target": "line"},
        {"note": "", "text": "", "target": ""},
    ]
    table = own_senses.label(rows, model=model)
    assert [{key: row[key] for key in rows[0]} for row in table] == rows
    assert table.column("predicted_sense") == ["money", "", "music", "", ""]
    assert table.column("fallback") == ["false", "true", "false", "true", "true"]
    assert "loan" in table[0]["evidence"]
    assert table[3]["note_2"] == "the model was not trained on 'line'"
    assert table.notes[0].startswith("2 of 5 rows lack the target (the table, row 2")


def test_without_evidence_a_model_gives_the_commonest_sense(model):
    [row] = own_senses.label([{"text": "The bank."}], "bank", model=model)
    assert (row["predicted_sense"], row["fallback"]) == ("money", "true")
    assert row["probability"] == f"{17 / 30:.3f}"


def test_a_model_finds_its_words_in_running_text(model):
    text = " ".join(row["text"] for row in NEW)
    found = [
        (text[r.start : r.end], r.sense) for r in wsdlib.disambiguate(text, model=model)
    ]
    assert found == [("bank", "money"), ("banks", "river")]


def test_a_saved_model_answers_as_before(model, tmp_path):
    model.save(tmp_path / "m.npz")
    before, after = (
        own_senses.label(NEW, "bank", model=m) for m in (model, tmp_path / "m.npz")
    )
    assert before.rows == after.rows


def test_a_model_in_format_1_still_loads():
    table = own_senses.label(NEW, model=HERE / "bank-format-1.npz")
    assert table.column("predicted_sense") == ["money", "river"]


def test_a_damaged_model_is_refused(tmp_path):
    state = model_file.load(HERE / "bank-format-1.npz", "senses")
    model_file.save(tmp_path / "m.npz", "senses", state | {"0_features": ["word=loan"]})
    with pytest.raises(InputError, match="damaged"):
        own_senses.SenseModel.load(tmp_path / "m.npz")


def test_labels_that_differ_in_capitals_or_spaces_are_one_sense():
    rows = [*LABELLED, LABELLED[0] | {"sense": " Ｍoney."}, LABELLED[0] | {"sense": ""}]
    assert own_senses.train(rows).notes == [
        "bank: learnt from 31 rows (money 18, river 13)"
    ]


def test_one_sense_trains_and_evaluation_says_what_it_cannot_estimate():
    rows = [row for row in LABELLED if row["sense"] == "river"]
    table = own_senses.label(NEW, model=own_senses.train(rows))
    assert table.column("predicted_sense") == ["river", "river"]
    assert "only one sense, so accuracy cannot be" in repr(own_senses.evaluate(rows))


def test_a_report_agrees_with_itself_and_names_a_wrong_label():
    odd = {"text": "The pilot made the jet bank.", "target": "bank", "sense": "tilt"}
    wrong = odd | {"text": "The bank pays a loan into my account.", "sense": "river"}
    report = own_senses.evaluate([*LABELLED, odd, wrong])
    score = report.scores["bank"]
    assert score.confusions.sum(axis=1).tolist() == [17, 14, 1]
    assert score.baseline.value == 17 / 32
    assert (
        score.accuracy.value
        == score.confusions.trace() / 32
        == 1 - len(score.mistakes) / 32
    )
    assert score.mistakes[0].text == wrong["text"]
    assert "'tilt' has one example" in repr(report)


def test_copies_of_a_sentence_share_a_fold():
    table = as_table(LABELLED * 2)
    folds = deal(labelled(table, find_targets(table, None))["bank"], seed=0).tolist()
    assert folds[:30] == folds[30:]
    assert [folds.count(fold) for fold in range(5)] == [12] * 5


def test_definitions_match_by_inflection_and_by_association():
    glosses = {"tree": "a tree with hard timber", "residue": "what is left when burned"}
    texts = [
        "It burns to ash.",
        "Fire turns it to ash.",
        "An oak and an ash.",
        "The ash.",
    ]
    table = own_senses.label([{"text": text} for text in texts], "ash", glosses=glosses)
    assert table.column("predicted_sense") == ["residue", "residue", "tree", "tree"]
    assert table.column("fallback") == ["false", "false", "false", "true"]
    assert table[0]["evidence"] == "burn"


def test_wordnet_gives_a_sense_of_the_target_itself():
    pairs = [
        ("Interest rates rose.", "interest", "interest%1"),
        ("Interest rates rose.", "interest rates", "interest_rate%1"),
        ("She banked the cheque.", "bank", "bank%2"),
        ("He gave up.", "gave up", "give_up%2"),
        ("A zorblat.", "zorblat", ""),
    ]
    table = own_senses.label(
        [{"text": text, "target": word} for text, word, _ in pairs]
    )
    assert [key.split(":")[0] for key in table.column("predicted_sense")] == [
        p[2] for p in pairs
    ]
    assert table[4]["note"] == "WordNet has no 'zorblat'"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (NEW, "one column named 'sense'"),
        ([{"text": "A bank", "sense": "x"}], "which word"),
        ([{"text": "A bank", "target": "line", "sense": "x"}], "no row has both"),
        (
            [{"text": "bank", "target": "bank", "sense": n} for n in range(101)],
            "limit is 100",
        ),
    ],
)
def test_rows_that_cannot_train_are_refused(rows, message):
    with pytest.raises(InputError, match=message):
        own_senses.train(rows)


def test_a_definition_can_use_words_that_wordnet_lacks():
    glosses = {"animal": "a large snake", "language": "as in numpy"}
    [row] = own_senses.label([{"text": "Python with numpy"}], "python", glosses=glosses)
    assert (row["predicted_sense"], row["evidence"]) == ("language", "numpy")


def test_a_pronoun_may_divide_the_target_and_2_0_is_sense_2():
    uses = {"She gave it up.": "2", "They give up.": "2.0", "He gave up smoking.": "2"}
    rows = [{"text": text, "sense": sense} for text, sense in uses.items()]
    assert own_senses.train(rows, "give up").notes == [
        "give up: learnt from 3 rows (2 3)"
    ]


@pytest.mark.parametrize("method", WITHOUT_DOWNLOAD)
def test_rows_scored_together_get_the_answers_that_they_get_alone(method):
    texts = ["bank", "river bank", "bank loan money bank", "the bank", "aardvark bank"]
    texts += [row["text"].lower() for row in LABELLED[:8]]
    sentences = [[TaggedWord(v, v, "n") for v in text.split()] for text in texts]
    for end in 0, -1:  # beside the row before, and beside the row after
        positions = [end % len(words) for words in sentences]
        together = choose_in_each(sentences, positions, method)
        for words, answer in zip(sentences, together, strict=True):
            alone = choose_senses([words], method)[0][end]
            assert answer == alone._replace(
                probability=pytest.approx(alone.probability)
            )


@pytest.mark.parametrize("cafe", ["caf\u00e9", "cafe\u0301"])
def test_an_accent_in_a_gloss_changes_nothing(cafe):
    def answer(word):
        glosses = {"law": "lawyers", "place": word}
        return own_senses.label([{"text": "A caf\u00e9 bar."}], "bar", glosses=glosses)[
            0
        ]

    assert answer(cafe) == answer("cafe")
    assert answer(cafe)["predicted_sense"] == "place"


def test_training_reads_only_the_labelled_rows():
    rows = [
        {"text": "The bank lends money.", "sense": "money"},
        {"text": "No such word here.", "sense": ""},
        {"text": "Nor here.", "sense": "river"},
        {"text": "Reeds grow on the bank.", "sense": "river"},
    ]
    with pytest.warns(InputWarning, match="1 of 4 rows lack the target .*row 3"):
        model = own_senses.train(rows, "bank")
    assert model.notes[-1] == "bank: learnt from 2 rows (money 1, river 1)"
