import shutil

import pytest

from models.matcher.equivalence import Equivalence
from models.matcher.statement import Statement
from records.folders import WEIGHTS


def equivalent(equivalence, one, other):
    return equivalence.equivalent(Statement(one, "Ana"), Statement(other, "Ana"))


def with_thresholds(folder, thresholds):
    shutil.copy(WEIGHTS / "entailment.onnx", folder)
    (folder / "matcher.toml").write_text(f"[thresholds]\n{thresholds}")
    return Equivalence("cpu", folder)


def test_a_quotation_is_no_repeat_whatever_the_network_says(tmp_path):
    claim, lenient = "Avenmark has lost 900 dairy farms.", with_thresholds(tmp_path, "repeat = -99")
    assert equivalent(lenient, claim, claim)
    assert not equivalent(lenient, claim, f"They say {claim}")


def test_a_sentence_that_says_more_is_no_repeat_in_either_order(tmp_path):
    less, more = "Rents rose in Avenmark.", "Rents rose and evictions soared in Avenmark."
    equivalence = with_thresholds(tmp_path, "repeat = 1")
    assert equivalent(equivalence, more, more)
    assert not equivalent(equivalence, less, more)
    assert not equivalent(equivalence, more, less)


@pytest.mark.parametrize(
    ("thresholds", "repeats"),
    [("same = 99\nrepeat = 1", True), ("same = 1\nrepeat = 99", False), ("same = 1", True)],
)
def test_repeats_have_a_threshold_of_their_own(tmp_path, thresholds, repeats):
    text = "Avenmark has lost 900 dairy farms."
    assert equivalent(with_thresholds(tmp_path, thresholds), text, text) == repeats
