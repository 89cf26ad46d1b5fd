import shutil

import pytest

from models.matcher.equivalence import Equivalence
from models.matcher.statement import Statement
from records.folders import WEIGHTS


def equivalent(equivalence, one, other):
    return equivalence.equivalent(Statement(one, "Ana"), Statement(other, "Ana"))


def test_a_sentence_that_says_more_is_no_repeat_in_either_order():
    less, more = "Rents rose in Avenmark.", "Rents rose in Avenmark because the mills closed."
    equivalence = Equivalence("cpu")
    assert equivalent(equivalence, more, more)
    assert not equivalent(equivalence, less, more)
    assert not equivalent(equivalence, more, less)


@pytest.mark.parametrize(
    ("thresholds", "repeats"),
    [("same = 99\nrepeat = 1", True), ("same = 1\nrepeat = 99", False), ("same = 1", True)],
)
def test_repeats_have_a_threshold_of_their_own(tmp_path, thresholds, repeats):
    shutil.copy(WEIGHTS / "entailment.onnx", tmp_path)
    (tmp_path / "matcher.toml").write_text(f"[thresholds]\n{thresholds}")
    text = "Avenmark has lost 900 dairy farms."
    assert equivalent(Equivalence("cpu", tmp_path), text, text) == repeats
