"""Times rivals in turn on the same inputs, so that a busy moment costs them all alike."""

import time
from collections.abc import Callable, Mapping, Sequence

import numpy as np


def race[Item](
    rivals: Mapping[str, Callable[[Item], object]], items: Sequence[Item]
) -> dict[str, float]:
    """Prints and returns each one's mean milliseconds. The first is ours."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for start in range(0, len(items), 10):
        for name, run in rivals.items():
            time.sleep(0.1)  # The last rival's threads stop spinning.
            if not start:
                run(items[0])
            for item in items[start : start + 10]:
                began = time.perf_counter()
                run(item)
                times[name].append(1000 * (time.perf_counter() - began))
    means = {name: float(np.mean(each)) for name, each in times.items()}
    for name, mean in means.items():
        print(f"  {name}: {mean:.1f} ms, {mean / next(iter(means.values())):.1f} times ours")
    return means


def spread(milliseconds: Sequence[float]) -> str:
    median, high = np.percentile(milliseconds, [50, 95])
    return f"median {median:.0f} ms, p95 {high:.0f} ms, of {len(milliseconds)}"
