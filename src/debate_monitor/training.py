"""Trains, exports and calibrates each model, into a folder laid out like the shipped weights."""

import logging
from collections.abc import Collection
from pathlib import Path

import torch

from debate_monitor.export import graphs
from debate_monitor.models.runtime import Device
from debate_monitor.models.training import (
    calibration,
    embedder,
    entailment,
    inl,
    matcher,
    verifier,
    worthiness,
)
from debate_monitor.records.errors import Unavailable
from debate_monitor.settings import Trained

log = logging.getLogger(__name__)


def train(models: Collection[Trained], output: Path, device: Device) -> None:
    """`device` is PyTorch's. Calibration runs the exported graphs wherever they can run."""
    if device == "cuda" and not torch.cuda.is_available():
        raise Unavailable("PyTorch cannot use CUDA here. Use --device cpu.")
    where = "cuda" if device != "cpu" and torch.cuda.is_available() else "cpu"
    checkpoints = output / "checkpoints"
    checkpoints.mkdir(parents=True, exist_ok=True)
    if Trained.INL in models:
        inl.train_tagger(output)
        inl.train_factuality(output)
    if Trained.WORTHINESS in models:
        network = worthiness.train(checkpoints / "worthiness.pt", where)
        graphs.export_sentence_network(network, "logits", output / "worthiness.onnx")
        worthiness.train_phrases(output)
        calibration.calibrate_worthiness(output, "auto")
    if Trained.MATCHER in models:
        embedding = embedder.train(checkpoints / "embedding.pt", where)
        graphs.export_sentence_network(embedding, "vectors", output / "embedding.onnx")
        inference = entailment.train(checkpoints, where)
        graphs.export_entailment(inference, output / "entailment.onnx")
        matcher.train(output, "auto")
    if Trained.VERIFIER in models:
        reader = verifier.train(checkpoints / "verifier.pt", where)
        graphs.export_verifier(reader, output / "verifier.onnx")
        calibration.calibrate_verifier(output, "auto")
    log.info("The weights are in %s", output)
