"""Times rivals in turn on the same inputs, so that a busy moment costs them all alike."""

import time
from collections.abc import Callable, Mapping, Sequence

import numpy as np


def race[Item](
    rivals: Mapping[str, Callable[[Item], object]],
    items: Sequence[Item],
    rest: float = 0.1,
    clock: Callable[[], float] = time.perf_counter,
) -> dict[str, float]:
    """Prints and returns each one's mean milliseconds. The first is ours.

    Between turns it rests for some seconds, so that the last rival's threads stop spinning.
    """
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for start in range(0, len(items), 10):
        for name, run in rivals.items():
            time.sleep(rest)
            if not start:
                run(items[0])
            for item in items[start : start + 10]:
                began = clock()
                run(item)
                times[name].append(1000 * (clock() - began))
    means = {name: float(np.mean(each)) for name, each in times.items()}
    for name, mean in means.items():
        print(f"  {name}: {mean:.2f} ms, {mean / next(iter(means.values())):.1f} times ours")
    return means


def spread(milliseconds: Sequence[float]) -> str:
    median, high = np.percentile(milliseconds, [50, 95])
    return f"median {median:.0f} ms, p95 {high:.0f} ms, of {len(milliseconds)}"
