import numpy as np
import onnxruntime
import pytest

from debate_monitor import demo
from debate_monitor.models.archive.article import reasoning
from debate_monitor.models.packing import Case
from debate_monitor.models.verifier import Confidence, Reader, Reading, Verifier
from debate_monitor.records.errors import Unavailable
from debate_monitor.records.messages import Progress
from support import match, result

CHECK = demo.fact_checks()[0]
HAS_CUDA = "CUDAExecutionProvider" in onnxruntime.get_available_providers()


def test_a_related_match_gets_evidence_in_article_order_and_no_verdict(archive):
    related = match(CHECK.claim, url=CHECK.url, relation="related")
    (verified,) = Verifier(archive, "cpu")([result(text=CHECK.claim, matches=(related,))])
    evidence = verified.matches[0].evidence
    assert len(evidence) == 6
    assert list(evidence) == [s for s in reasoning(CHECK.text) if s in evidence]
    assert (verified.verdict, verified.progress) == (None, Progress.DONE)


def test_without_an_article_there_is_no_evidence_and_no_verdict(archive):
    (verified,) = Verifier(archive, "cpu")([result(matches=(match(),))])
    assert (verified.matches[0].evidence, verified.verdict) == ((), None)


@pytest.mark.parametrize("shares", [[0.4, 0.3, 0.3], [0.3, 0.4, 0.3], [0.3, 0.3, 0.4]])
def test_an_unsure_verdict_is_withheld(shares):
    assert Confidence.load().verdict(Reading([], np.array(shares)), "false") is None


@pytest.mark.parametrize(
    ("rating", "review"),
    [("pants-fire", False), ("barely-true", False), ("true", True), ("?", True)],
)
def test_a_verdict_needs_review_unless_the_rating_agrees(rating, review):
    verdict = Confidence.load().verdict(Reading([], np.array([0.998, 0.001, 0.001])), rating)
    assert (verdict.label, verdict.needs_review) == ("false", review)


def test_auto_takes_cuda_only_if_it_is_there():
    assert Reader("auto").device == ("cuda" if HAS_CUDA else "cpu")
    if not HAS_CUDA:
        with pytest.raises(Unavailable, match="--device cpu"):
            Reader("cuda")


@pytest.mark.gpu
@pytest.mark.skipif(not HAS_CUDA, reason="No CUDA")
def test_cuda_agrees_with_the_cpu():
    case = Case(CHECK.claim, CHECK.speaker, reasoning(CHECK.text))
    expected = Reader("cpu")(case).probabilities
    assert Reader("cuda")(case).probabilities == pytest.approx(expected, abs=0.01)
