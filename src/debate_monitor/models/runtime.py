"""Runs the shipped ONNX graphs, on CUDA when it is there and otherwise on the CPU.

A shipped graph holds only what training changed. Its frozen tensors are filled in from the hub
on first use, and the completed, optimised model is cached.
"""

import hashlib
import logging
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import onnxruntime
from filelock import FileLock
from numpy.typing import NDArray

from debate_monitor.models.hub import Base
from debate_monitor.models.packing import Inputs
from debate_monitor.records import folders
from debate_monitor.records.errors import Unavailable

log = logging.getLogger(__name__)

Device = Literal["auto", "cpu", "cuda"]
WEIGHTS = Path(__file__).with_name("weights")
_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_NO_CUDA = (
    "ONNX Runtime cannot use CUDA here. Install the GPU build with `make gpu` on a machine "
    "with an NVIDIA driver, or use --device cpu."
)


class Model:
    """One graph, ready to run. `device` says where it runs: "cpu" or "cuda".

    `name` changes with the weights.
    """

    def __init__(self, graph: Path, base: Base, device: Device) -> None:
        providers = _providers(device)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # Stages share the cores, so an idle one must not spin. Shapes never repeat either.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False
        recipe = hashlib.sha256(graph.read_bytes() + base.revision.encode()).hexdigest()
        self.name = f"{graph.stem}-{recipe[:16]}"
        built = _built(graph, base, self.name)
        self._session = onnxruntime.InferenceSession(built, options, providers)
        self.device = "cuda" if _CUDA in self._session.get_providers() else "cpu"
        if device == "cuda" != self.device:
            raise Unavailable(_NO_CUDA)

    def __call__(self, inputs: Inputs) -> list[NDArray[np.float32]]:
        return list(self._session.run(None, inputs))


def require(device: Device) -> None:
    """Fail before any slow work if the device cannot be had."""
    if device == "cuda" and _CUDA not in onnxruntime.get_available_providers():
        raise Unavailable(_NO_CUDA)


@cache
def weights_version() -> str:
    """A digest of every shipped weight."""
    files = sorted(path for path in WEIGHTS.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]


def fitted(path: Path) -> dict[str, Any]:
    """The few numbers that were fitted on top of a network: weights and thresholds."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _providers(device: Device) -> list[str]:
    require(device)
    if device == "cpu" or _CUDA not in onnxruntime.get_available_providers():
        return [_CPU]
    onnxruntime.preload_dlls()
    return [_CUDA, _CPU]


def _built(graph: Path, base: Base, name: str) -> Path:
    model = folders.cache("models") / f"{name}-{onnxruntime.__version__}.onnx"
    with FileLock(model.with_suffix(".lock")):
        if not model.exists():
            log.info("Preparing the %s model from %s (first run only)", graph.stem, base.repository)
            with folders.atomically(model) as draft:
                options = onnxruntime.SessionOptions()
                options.log_severity_level = 3
                # Only the basic level is the same for every provider.
                level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
                options.graph_optimization_level = level
                options.optimized_model_filepath = str(draft)
                onnxruntime.InferenceSession(_completed(graph, base), options, [_CPU])
    return model


def _completed(graph: Path, base: Base) -> bytes:
    import onnx
    from safetensors import safe_open

    model = onnx.load(graph, load_external_data=False)
    with safe_open(base.weights(), framework="numpy") as pretrained:
        for tensor in model.graph.initializer:
            if tensor.data_location == onnx.TensorProto.EXTERNAL:
                values = pretrained.get_tensor(tensor.name)
                tensor.CopyFrom(onnx.numpy_helper.from_array(values, tensor.name))
    return bytes(model.SerializeToString())
