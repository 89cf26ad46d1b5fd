"""Finds out why CUDA cannot be used. ONNX Runtime's own errors seldom name the cause."""

import ctypes
import io
import re
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib import metadata

import onnxruntime

from models.runtime.bound import CUDA
from records.errors import Unavailable

# What the pinned onnxruntime-gpu needs.
_CUDA, _DRIVER, _CAPABILITY = 13, 580, (7, 5)
_LIBRARY = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"
_CAPABILITY_ATTRIBUTES = 75, 76
_CAUSE = re.compile(
    r"(CUDA|CUBLAS|CUDNN\w*) (failure|error) [^;]*|(Failed to allocate|cuDNN is unavailable) .*"
)


@dataclass(frozen=True)
class Gpu:
    """`cuda` is the latest major version that its driver supports."""

    name: str
    capability: tuple[int, ...]
    cuda: int


def is_installed() -> bool:
    """Whether someone has installed the GPU build, though it may have been written over."""
    return _has_provider() or any(metadata.distributions(name="onnxruntime-gpu"))


def obstacle() -> str | None:
    """The first thing to put right, or None once CUDA's libraries are loaded."""
    try:
        gpu = first_gpu()
    except Unavailable as error:
        return str(error)
    if gpu.capability < _CAPABILITY:
        return f"The {gpu.name} is too old for CUDA {_CUDA}."
    if gpu.cuda < _CUDA:
        return (
            f"The NVIDIA driver supports CUDA {gpu.cuda}, and the GPU build needs CUDA {_CUDA}. "
            f"Install driver {_DRIVER} or later."
        )
    if not is_installed():
        return f"The {gpu.name} needs the GPU build of ONNX Runtime. Run `make gpu`."
    if not _has_provider():
        return "The CPU build of ONNX Runtime was written over the GPU one. Run `make gpu` again."
    with redirect_stdout(io.StringIO()) as said:  # It reports there, among a command's results.
        onnxruntime.preload_dlls()
    if missing := re.findall(r"^Failed to load ([\w.]+):", said.getvalue(), re.MULTILINE):
        return f"CUDA's libraries did not load: {', '.join(missing)}. Run `make gpu` again."
    return None


def first_gpu() -> Gpu:
    """Asks the driver, and takes no memory on the GPU."""
    try:
        driver = ctypes.CDLL(_LIBRARY)
    except OSError as error:
        raise Unavailable("No NVIDIA driver was found.") from error

    def ask(function: str, *arguments: object) -> None:
        if code := getattr(driver, function)(*arguments):
            driver.cuGetErrorString(code, ctypes.byref(words := ctypes.c_char_p()))
            reason = words.value.decode() if words.value else f"error {code}"
            raise Unavailable(f"The NVIDIA driver offers no GPU: {reason}.")

    def number(function: str, *arguments: int) -> int:
        ask(function, ctypes.byref(answer := ctypes.c_int()), *arguments)
        return answer.value

    ask("cuInit", 0)
    device, name = number("cuDeviceGet", 0), ctypes.create_string_buffer(256)
    ask("cuDeviceGetName", name, len(name), device)
    capability = (number("cuDeviceGetAttribute", part, device) for part in _CAPABILITY_ATTRIBUTES)
    return Gpu(name.value.decode(), tuple(capability), number("cuDriverGetVersion") // 1000)


def cause(error: Exception) -> str:
    """ONNX Runtime puts it after a source file and a C++ signature, which can fill a screen."""
    text = " ".join(str(error).split())
    return (found[0].strip() if (found := _CAUSE.search(text)) else text)[:200]


def _has_provider() -> bool:
    return CUDA in onnxruntime.get_available_providers()
