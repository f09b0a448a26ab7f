"""Compares the work at two sizes, which holds on a slow machine as on a fast one."""

import gc
import time

_FACTOR = 6
_NOISE = 0.02  # seconds of processor time


def assert_linear(work, size):
    """`work(n)` may take 2.5 times its share at six times the size. Quadratic work takes 6."""

    def cost(n):
        gc.collect()
        started = time.process_time()
        work(n)
        return time.process_time() - started

    work(size // _FACTOR)  # imports and caches
    for _ in range(3):
        small, large = cost(size // _FACTOR), cost(size)
        if large <= 2.5 * _FACTOR * small + _NOISE:
            return
    raise AssertionError(f"{_FACTOR} times the size took {large / small:.0f} times as long")
