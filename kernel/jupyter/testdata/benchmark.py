"""Measures sharkbook beside ipykernel, through jupyter_client."""

import statistics
import subprocess
import time
from typing import NamedTuple

import psutil
import zmq
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import KernelManager

STARTS = 7
CELLS = 200
TIMEOUT = 60


class Figures(NamedTuple):
    start_ms: float
    cell_ms: float
    memory_mb: float


def run_cell(client: BlockingKernelClient) -> None:
    """Runs a trivial cell, and waits for its result, the idle status and the reply."""
    request = client.execute("1 + 1")
    result = None
    while True:
        message = client.get_iopub_msg(timeout=TIMEOUT)
        if message["parent_header"].get("msg_id") != request:
            continue
        if message["msg_type"] == "execute_result":
            result = message["content"]["data"]["text/plain"]
        if message["content"].get("execution_state") == "idle":
            break
    client.get_shell_msg(timeout=TIMEOUT)
    if result != "2":
        raise RuntimeError(f"1 + 1 gave {result!r}")


def measure(kernel: str) -> Figures:
    context = zmq.Context()
    context.setsockopt(zmq.RECONNECT_IVL, 2)  # the default, 100 ms, would hide a fast start
    manager = KernelManager(kernel_name=kernel, context=context)

    began = time.perf_counter()
    manager.start_kernel(stderr=subprocess.DEVNULL)
    try:
        client = manager.client(context=context)
        client.start_channels(hb=False)
        client.get_iopub_msg(timeout=TIMEOUT)  # the welcome: no output can be missed now
        run_cell(client)
        start = time.perf_counter() - began

        cells = []
        for _ in range(CELLS):
            began = time.perf_counter()
            run_cell(client)
            cells.append(time.perf_counter() - began)

        process = psutil.Process(manager.provisioner.pid)
        memory = sum(p.memory_info().rss for p in [process, *process.children(recursive=True)])
        client.stop_channels()
    finally:
        manager.shutdown_kernel()
        context.destroy(linger=0)
    return Figures(start * 1e3, statistics.median(cells) * 1e3, memory / 1e6)


def main() -> None:
    # The kernels take turns, so that a busy moment falls on both.
    ours, theirs = zip(*[(measure("sharkbook"), measure("python3")) for _ in range(STARTS)])
    print(f"{'':28}{'sharkbook':>10}{'ipykernel':>11}{'ratio':>7}{'target':>8}")
    rows = [("start to first result, ms", 1 / 3), ("a trivial cell, ms", 1 / 2), ("resident memory, MB", 2)]
    for i, (label, target) in enumerate(rows):
        a, b = (statistics.median(run[i] for run in runs) for runs in (ours, theirs))
        print(f"{label:28}{a:10.1f}{b:11.1f}{a / b:7.2f}{target:8.2f}")


if __name__ == "__main__":
    main()
