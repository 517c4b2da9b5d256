import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import wsdlib
from wsdlib.cli import main
from wsdlib.errors import InputError, InputWarning
from wsdlib.evaluation.cluster_scores import one_to_one
from wsdlib.formats.tables import read_table
from wsdlib.own_senses.clusters import merged
from wsdlib.senses.word_vectors import unit_rows

LABELLED = Path(__file__).parents[2] / "docs/examples/labelled.csv"
TEXTS, GOLD = (read_table(LABELLED)[column] for column in ("text", "sense"))
ENCODER = pytest.param("encoder", marks=pytest.mark.models("roberta-base"))


@pytest.mark.parametrize("k", [None, 3])
def test_merging_finds_rare_groups_beside_a_common_one(k):
    groups = np.repeat([0, 1, 2], [400, 30, 20])
    noise = np.random.default_rng(0).standard_normal((450, 20)) / 8
    clusters = merged(unit_rows(np.eye(20)[groups] + noise), k, 0.5, 0)
    assert len(set(clusters)) == 3 and one_to_one(groups, clusters).all()


@pytest.mark.parametrize("method", ["linear", ENCODER])
def test_the_two_banks_are_found_and_described(method):
    found = wsdlib.discover(TEXTS, "bank", senses=2, method=method)
    assert one_to_one(GOLD, found["predicted_sense"]).mean() >= 0.9
    for cluster, word in zip(found.clusters, ["loan", "river"], strict=True):
        assert cluster.rows == found["predicted_sense"].count(cluster.name)
        assert word in cluster.words and "[bank" in cluster.typical[0].lower()


def test_the_order_of_rows_and_copies_of_them_change_nothing():
    once = wsdlib.discover(TEXTS, "bank")["predicted_sense"]
    again = wsdlib.discover(TEXTS[::-1] + TEXTS[:1] * 40, "bank")["predicted_sense"]
    assert again[:30][::-1] == once


@pytest.mark.parametrize("method", ["linear", ENCODER])
@pytest.mark.parametrize("texts", [["bank"], ["A bank."] * 5, TEXTS[:2], TEXTS[:4]])
def test_a_few_rows_make_one_cluster(texts, method):
    found = wsdlib.discover(texts, "bank", method=method)
    assert [cluster.rows for cluster in found.clusters] == [len(texts)]


def test_each_word_has_its_own_clusters_and_other_rows_stay():
    rows = [{"text": text, "target": "bank"} for text in [*TEXTS, "A shop."]]
    rows.append({"text": "We caught a bass.", "target": "bass"})
    with pytest.warns(InputWarning, match="1 of 32 rows lack the target"):
        found = wsdlib.discover(rows)
    assert found.clusters[-1][::2] == ("bass", 1, ["We caught a [bass]."])
    assert found[30]["predicted_sense"] == "" and "not in the text" in found[30]["note"]


def test_a_data_frame_comes_back_as_one():
    frame = pd.DataFrame({"Review": TEXTS, "stars": 3}, index=range(60, 0, -2))
    found = wsdlib.discover(frame, "bank", 2, text_column="Review")
    pd.testing.assert_frame_equal(found[["Review", "stars"]], frame)
    sizes = {cluster.name: cluster.rows for cluster in found.attrs["clusters"]}
    assert found["predicted_sense"].value_counts().to_dict() == sizes


@pytest.mark.parametrize(
    ("texts", "senses", "cause"),
    [
        (TEXTS[:2] * 3, 3, "2 different uses, which cannot make 3"),
        (TEXTS, 101, "the limit is 100"),
        (TEXTS, 0, "senses="),
        (["A shop."], None, "no row has its target"),
    ],
)
def test_refusals_name_the_cause(texts, senses, cause):
    with pytest.raises(InputError, match=cause):
        wsdlib.discover(texts, "bank", senses)


def test_the_command_keeps_rows_and_summary_apart(tmp_path):
    def run(*more):
        return CliRunner().invoke(main, ["discover", str(LABELLED), *more])

    piped, saved = run(), run("-o", str(tmp_path / "found.xlsx"))
    rows = list(csv.DictReader(io.StringIO(piped.stdout)))
    names = read_table(tmp_path / "found.xlsx")["predicted_sense"]
    assert [row["predicted_sense"] for row in rows] == names
    assert [row["sense"] for row in rows] == GOLD
    assert saved.stdout == piped.stderr and "proposed, in 30 rows" in saved.stdout
    assert "would replace an input" in run("-o", str(LABELLED)).stderr
