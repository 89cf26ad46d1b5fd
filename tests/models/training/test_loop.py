import pytest
import torch

from models.training.calibration import NEVER, threshold_for
from models.training.loop import fit


def trained(checkpoint, stop_at=None):
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Dropout(0.2), torch.nn.Linear(1, 1))

    def loss(step):
        if step == stop_at:
            raise KeyboardInterrupt
        return (network(torch.ones(1)) - 3).square().sum()

    def validate():
        return -float(loss(-1))

    fit(network, range(90), loss, validate, rate=lambda _: 0.1, rounds=3, checkpoint=checkpoint)
    return network(torch.ones(1)).item()


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path):
    whole = trained(tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "broken", stop_at=45)
    assert trained(tmp_path / "broken", stop_at=10) == whole == pytest.approx(3, abs=0.5)


def test_a_threshold_is_the_lowest_that_is_precise_enough():
    scores, right = [0.9, 0.8, 0.7, 0.6, 0.5], [True, False, True, True, False]
    assert threshold_for(0.75, scores, right, fewest=2) == 0.6
    assert threshold_for(0.9, scores, right, fewest=2) == NEVER
