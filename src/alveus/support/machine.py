"""What this process may use of its machine, which in a Linux container is less than there is."""

from __future__ import annotations

import contextlib
import math
import mmap
import os
import sys

HUGE_PAGE = 2 << 20  # bytes


def cores() -> int:
    if sys.platform != "linux":
        return os.cpu_count() or 1
    import proclimits  # slow to import, and most commands do without it

    return math.ceil(min(len(os.sched_getaffinity(0)), proclimits.get_cpu_limit() or math.inf))


def free_memory() -> int:
    """In bytes."""
    import psutil

    free = int(psutil.virtual_memory().available)
    if sys.platform != "linux":
        return free
    import proclimits

    budget = proclimits.get_memory_budget()
    return free if budget is None else min(free, budget.available)


def large_block(size: int) -> bytearray | mmap.mmap:
    """Zeros that will be read all over, which is far quicker in huge pages, if there are any."""
    if size < HUGE_PAGE:
        return bytearray(size)
    try:
        block = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    with contextlib.suppress(AttributeError, OSError):
        block.madvise(mmap.MADV_HUGEPAGE)
    return block
