import pytest

from debate_monitor.models.datasets import politihop
from debate_monitor.models.evaluation import reports
from debate_monitor.models.evaluation.metrics import average_precision, politihop_measures


def test_average_precision():
    assert average_precision([True, False, True], [3, 2, 1]) == pytest.approx((1 + 2 / 3) / 2)
    assert average_precision([False, True], [0, 0]) == 0.5


def test_fever_needs_the_label_and_one_whole_chain():
    chains = [[frozenset({0, 1}), frozenset({2})], [frozenset({5})]]
    claims = [politihop.Claim("", "", [], "false", chains)] * 2
    measures = politihop_measures(claims, ["false", "true"], [{1, 2}, {5}])
    assert (measures["FEVER, any chain"], measures["FEVER, last chain"]) == (50, 0)
    assert measures["Evidence F1"] == pytest.approx(100 * (4 / 6 + 2 / 5) / 2)


def column(table, number):
    rows = [[cell.strip() for cell in row.split("|")] for row in table.splitlines() if "|" in row]
    return {row[1]: float(row[number + 1].split()[0]) for row in rows[2:]}


@pytest.mark.mirror
def test_the_shipped_verifier_finds_evidence_as_well_as_the_paper():
    table = reports.verifier("cpu")
    assert column(table, 1)["Evidence F1"] >= 47.2
    baseline = column(table, 2)
    assert (baseline["Label F1"], baseline["Accuracy"]) == (28.6, 75.0)
