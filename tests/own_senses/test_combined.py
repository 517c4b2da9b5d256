from pathlib import Path

import numpy as np
import pytest

from wsdlib import own_senses
from wsdlib.errors import InputError
from wsdlib.formats.tables import read_table
from wsdlib.own_senses.combined import trust

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
ROWS, GLOSSES = list(read_table(EXAMPLES / "labelled.csv")), EXAMPLES / "glosses.csv"
MODELS = pytest.mark.models("roberta-base", "all-MiniLM-L6-v2")
METHODS = ["linear", pytest.param("encoder", marks=MODELS)]


def right(**source):
    given = own_senses.label(ROWS[4:], **source)
    return sum(row["predicted_sense"] == row["sense"] for row in given)


@pytest.mark.parametrize("method", METHODS)
def test_both_together_are_no_worse_than_either_and_survive_saving(method, tmp_path):
    alone = own_senses.train(ROWS[:4], method=method)
    both = own_senses.train(ROWS[:4], method=method, glosses=GLOSSES)
    by_glosses = right(glosses=GLOSSES, method=method if method == "encoder" else None)
    assert right(model=both) >= max(right(model=alone), by_glosses)
    both.save(tmp_path / "both.npz")
    before, after = (
        own_senses.label(ROWS, model=m) for m in (both, tmp_path / "both.npz")
    )
    assert after["predicted_sense"] == before["predicted_sense"]
    assert np.array(after["probability"], float) == pytest.approx(
        np.array(before["probability"], float), abs=0.002
    )


def test_a_sense_or_a_word_may_have_only_a_definition(tmp_path):
    glosses = {
        "bank": {"Money": "a business that lends", "river": "land by a river or lake"},
        "bass": {"fish": "a fish of lakes", "music": "a guitar with low notes"},
    }
    own_senses.train(ROWS[:1], glosses=glosses, output=tmp_path / "m.npz")
    rows = {
        "text": [
            "Ducks swam to the bank of the river.",
            "A bank loan.",
            "A bass guitar.",
        ],
        "target": ["bank", "bank", "bass"],
    }
    given = own_senses.label(rows, model=tmp_path / "m.npz")
    assert given["predicted_sense"] == ["river", "Money", "music"]


def test_definitions_that_the_labels_contradict_are_not_trusted():
    membership = np.eye(2)[[0, 1] * 30]
    assert trust(2 * membership, membership) > 1
    assert trust(-2 * membership, membership) < 0.1


def test_glosses_that_name_other_senses_are_refused():
    for work in own_senses.train, own_senses.evaluate:
        with pytest.raises(
            InputError, match=r"\(money, river\).*\(a, b\) share no sense"
        ):
            work(ROWS, glosses={"a": "cash", "b": "shore"})


def test_cross_validation_uses_the_glosses():
    def accuracy(**more):
        return own_senses.evaluate(ROWS[:3], **more).scores["bank"].accuracy.value

    assert accuracy(glosses=GLOSSES) > accuracy()
