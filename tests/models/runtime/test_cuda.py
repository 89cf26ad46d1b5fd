"""Why a GPU is not used, against a stand-in for NVIDIA's driver library."""

import subprocess
from functools import partial
from importlib import metadata
from types import SimpleNamespace

import onnxruntime
import pytest

from dashboard import health
from debate_monitor import doctor
from models.runtime import cuda, serving
from models.runtime.bound import CPU, CUDA
from models.verifier.reading import Reader
from records.board import Board
from records.errors import Unavailable
from records.store import Store
from support import EVENT, runner

DRIVER = """
#include <stdio.h>
int cuInit(unsigned flags) { return STATUS; }
int cuGetErrorString(int code, const char **words) { *words = "no device is detected"; return 0; }
int cuDriverGetVersion(int *version) { *version = VERSION; return 0; }
int cuDeviceGet(int *device, int ordinal) { *device = ordinal; return 0; }
int cuDeviceGetName(char *name, int room, int device) { snprintf(name, room, "Card"); return 0; }
int cuDeviceGetAttribute(int *value, int which, int device) {
    *value = which == 75 ? CAPABILITY / 10 : CAPABILITY % 10;
    return 0;
}
"""
MISSING = "Failed to load libcublas.so.13: libcublas.so.13: cannot open shared object file"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Sets up a machine on which all is well, but for what is named."""

    def set_up(driver=True, status=0, version=13000, capability=75, build="gpu", said=""):
        library = tmp_path / "libcuda.so"
        facts = [f"-DSTATUS={status}", f"-DVERSION={version}", f"-DCAPABILITY={capability}"]
        if driver:
            command = ["cc", "-shared", "-fPIC", *facts, "-o", library, "-xc", "-"]
            subprocess.run(command, input=DRIVER, text=True, check=True)
        monkeypatch.setattr(cuda, "_LIBRARY", str(library))
        if build != "cpu":
            (tmp_path / "onnxruntime_gpu-1.32.0.dist-info").mkdir()
        distributions = partial(metadata.distributions, path=[str(tmp_path)])
        monkeypatch.setattr(cuda, "metadata", SimpleNamespace(distributions=distributions))
        providers = [CUDA, CPU] if build == "gpu" else [CPU]
        monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: providers)
        monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: print(said))

    monkeypatch.setattr(serving.hardware, "device", "cpu")
    monkeypatch.setattr(serving.hardware, "fault", None)
    return set_up


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"driver": False}, "No NVIDIA driver"),
        ({"status": 100}, "offers no GPU: no device is detected"),
        ({"capability": 70}, "The Card is too old"),
        ({"version": 12080}, "supports CUDA 12, and the GPU build needs CUDA 13"),
        ({"build": "overwritten"}, "written over the GPU one"),
        ({"said": MISSING}, "did not load: libcublas.so.13"),
    ],
)
def test_the_strip_the_doctor_and_a_refusal_give_the_reason(
    machine, archive, home, capsys, facts, reason
):
    machine(**facts)
    with pytest.raises(Unavailable, match=f"{reason}.*--device cpu"):
        serving.require("cuda")
    (store := Store(home)).announce(runner("verify", home, device="auto").status(), 0)
    (sign,) = [sign for sign in health.strip(store, Board(EVENT), 0) if "GPU" in sign.text]
    assert sign.trouble
    assert reason in sign.detail
    state, detail = doctor._gpu("auto")
    assert state == "warning"
    assert reason in detail
    assert not capsys.readouterr().out


def test_nothing_is_in_the_way_on_a_sound_machine(machine):
    machine()
    serving.require("cuda")
    assert doctor._gpu("auto") == ("ok", "The Card is ready")


def test_a_gpu_that_nobody_set_up_is_no_fault_but_the_doctor_says_how(machine):
    machine(build="cpu")
    assert not Reader("auto").model.on_gpu
    assert serving.hardware.fault is None
    state, detail = doctor._gpu("auto")
    assert state == "ok"
    assert "The Card needs the GPU build" in detail


def test_a_failure_is_told_by_its_cause_and_not_by_its_source_file():
    signature = "onnxruntime::CudaCall(ERRTYPE, const char*, SUCCTYPE, const char*) " * 4
    error = RuntimeError(f"cuda_call.cc:129 {signature} CUDA failure 2: out of memory ; GPU=0 ;")
    assert cuda.cause(error) == "CUDA failure 2: out of memory"
