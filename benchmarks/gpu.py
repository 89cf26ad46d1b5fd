"""The verifier's network on CUDA in float16, beside the same weights in eager PyTorch.

The first run writes a kit to build/gpu-kit, which takes the whole installation. With the kit,
`PYTHONPATH=src python -m benchmarks gpu` needs only ONNX Runtime, PyTorch and NumPy.
"""

import shutil
from pathlib import Path

import numpy as np
import onnxruntime
import torch

from benchmarks.peer import Eager
from benchmarks.timing import race
from debate_monitor.models.running.bound import CUDA, Bound

KIT = Path("build/gpu-kit")
BATCH = 16
LABELS = 3


def prepare() -> None:
    from benchmarks.models import packed, shipped_state
    from debate_monitor.models import packing
    from debate_monitor.models.datasets import politihop
    from debate_monitor.models.hub import MINILM
    from debate_monitor.models.networks.transformer_xh import TransformerXH
    from debate_monitor.models.running.runtime import WEIGHTS
    from debate_monitor.models.verifying.reading import Judge, Reader
    from debate_monitor.models.verifying.skimming import Skimmer

    read, cases = Reader("cpu"), [claim.case for claim in politihop.claims("test")]
    tools = Skimmer(WEIGHTS), MINILM.tokenizer(packing.NODE_TOKENS)
    shutil.copytree(read.model.built("float16").parent, KIT, dirs_exist_ok=True)
    state = shipped_state(TransformerXH(), "verifier.onnx")
    arrays = {f"state/0/{name}": tensor.half().numpy() for name, tensor in state.items()}
    arrays["judge/0/weights"] = np.array(Judge.load().verdict)
    arrays["judge/0/opinions"] = np.array([opinions.verdict for opinions in read(cases)])
    for kind, size in (("single", 1), ("batch", BATCH)):
        for at in range(0, len(cases) - size + 1, size):
            arrays |= {
                f"{kind}/{at}/{n}": a for n, a in packed(cases[at : at + size], *tools).items()
            }
    np.savez_compressed(KIT / "arrays.npz", allow_pickle=False, **arrays)


def main() -> None:
    if not (KIT / "arrays.npz").exists():
        prepare()
    kit: dict[str, dict[str, dict[str, np.ndarray]]] = {}
    for key, array in np.load(KIT / "arrays.npz").items():
        kind, number, name = key.split("/")
        kit.setdefault(kind, {}).setdefault(number, {})[name] = array
    on_gpu = CUDA in onnxruntime.get_available_providers() and torch.cuda.is_available()
    ours, singles = (
        Bound(KIT / "model.onnx", "cuda" if on_gpu else "cpu"),
        [*kit["single"].values()],
    )

    weights, on_cpu = kit["judge"]["0"]["weights"][:, :-1], kit["judge"]["0"]["opinions"]
    halved, bias = on_cpu.copy(), kit["judge"]["0"]["weights"][:, -1]
    halved[:, :LABELS] = np.log([ours(inputs)[1][0].clip(1e-6) for inputs in singles])
    same = np.equal(*((rows @ weights.T + bias).argmax(1) for rows in (on_cpu, halved)))
    print(f"float16 gives the CPU's verdict on {same.sum()} of {len(same)} test claims")
    if not on_gpu:
        print("There is no CUDA here, so that was the float16 graph on the CPU. Nothing is timed.")
        return
    state = {name: torch.from_numpy(a).float() for name, a in kit["state"]["0"].items()}
    rivals = {"Ours": ours.__call__, "Eager PyTorch": Eager(state, "cuda", torch.float16).verify}
    print(f"One claim, on {torch.cuda.get_device_name()}")
    race(rivals, singles)
    batches = [*kit["batch"].values()]
    list(map(ours, batches))
    print(f"{BATCH} claims at once")
    print(f"  Ours: {1000 * BATCH / race(rivals, 10 * batches)['Ours']:,.0f} claims a second")
