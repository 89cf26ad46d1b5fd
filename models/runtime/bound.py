"""Runs a graph at a few fixed shapes, each with buffers of its own on the device.

With its shapes fixed, a graph has no shape arithmetic left for the CPU, and CUDA can replay it
as one captured graph.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path
from typing import Literal

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnxruntime import OrtValue

from models.runtime import buckets
from models.runtime.packing import Inputs

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
# A CUDA graph belongs to the thread that captured it, and no other may use the device meanwhile.
_DEVICE = ThreadPoolExecutor(1, "device")
_ALIGNMENT = 256


class Bound:
    """On "cpu" this is slow, and serves to test the path where there is no GPU."""

    def __init__(self, model: Path, device: Literal["cpu", "cuda"]) -> None:
        self._model, self._device = model, device
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        inputs = onnxruntime.InferenceSession(model, options, [CPU]).get_inputs()
        self._dimensions = {given.name: given.shape for given in inputs}
        self._shapes: dict[object, _Shape] = {}

    def run(self, inputs: Inputs) -> list[NDArray[np.float32]]:
        fixed = buckets.padded(inputs)
        return buckets.trimmed(_DEVICE.submit(self._run, fixed).result(), inputs)

    def _run(self, fixed: Inputs) -> list[NDArray[np.float32]]:
        key = tuple(array.shape for array in fixed.values())
        if key not in self._shapes:
            self._shapes[key] = _Shape(self.session(fixed), fixed, self._device)
        return self._shapes[key].run(fixed)

    def session(
        self, fixed: Inputs, options: onnxruntime.SessionOptions | None = None
    ) -> onnxruntime.InferenceSession:
        """It fails, rather than leave an operator on the CPU."""
        options = options or onnxruntime.SessionOptions()
        options.log_severity_level = 3
        for name, sides in self._dimensions.items():
            for side, size in zip(sides, fixed[name].shape, strict=True):
                if isinstance(side, str):
                    options.add_free_dimension_override_by_name(side, size)
        if self._device == "cpu":
            return onnxruntime.InferenceSession(self._model, options, [CPU])
        # ScatterND warns at each shape about repeated indices, and ours never repeat.
        onnxruntime.set_default_logger_severity(3)
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
        providers = [(CUDA, {"enable_cuda_graph": "1"})]
        session = onnxruntime.InferenceSession(self._model, options, providers, enable_fallback=0)
        if CUDA not in session.get_providers():
            raise RuntimeError("the CUDA provider did not start")
        return session


class _Shape:
    """The inputs share one buffer, because each copy to the device has a fixed cost."""

    def __init__(self, session: onnxruntime.InferenceSession, fixed: Inputs, device: str) -> None:
        self._session, self._binding = session, session.io_binding()
        arrays = {given.name: fixed[given.name] for given in session.get_inputs()}
        spans = [-(-array.nbytes // _ALIGNMENT) * _ALIGNMENT for array in arrays.values()]
        self._staged = np.zeros(sum(spans), np.uint8)
        self._buffer = OrtValue.ortvalue_from_numpy(self._staged.copy(), device)
        self._inputs: Inputs = {}
        for (name, array), start in zip(arrays.items(), accumulate(spans, initial=0), strict=False):
            self._inputs[name] = np.ndarray(array.shape, array.dtype, self._staged, start)
            address = self._buffer.data_ptr() + start
            self._binding.bind_input(name, device, 0, array.dtype, array.shape, address)
        self._outputs = []
        for output in session.get_outputs():
            buffer = OrtValue.ortvalue_from_shape_and_type(output.shape, np.float32, device)
            self._binding.bind_ortvalue_output(output.name, buffer)
            self._outputs.append(buffer)

    def run(self, fixed: Inputs) -> list[NDArray[np.float32]]:
        for name, staged in self._inputs.items():
            staged[...] = fixed[name]
        self._buffer.update_inplace(self._staged)
        self._session.run_with_iobinding(self._binding)
        return [np.array(buffer.numpy()) for buffer in self._outputs]
