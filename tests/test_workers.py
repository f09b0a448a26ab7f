"""Each case runs in a process of its own, since only one with a single thread forks."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="no workers are started"
)
START = """
import multiprocessing, os, threading
from explainer.runtime.workers import each, each_with_help
from explainer.runtime.cancellation import Cancellation
from explainer.runtime.context import RunContext
stop = threading.Event()
context = RunContext(Cancellation(60, stop))
"""


def run(machine, code):
    command = [sys.executable, "-c", START + code]
    done = subprocess.run(
        command, env=machine.environment, capture_output=True, text=True, timeout=60
    )
    return done.stdout + "".join(done.stderr.splitlines()[-1:])


def test_results_come_in_order_from_other_processes(machine):
    code = "r = list(each(lambda n: (n, os.getpid()), range(1000), context, ''))\n"
    code += "print([n for n, _ in r] == list(range(1000)), os.getpid() in dict(r).values())"
    assert run(machine, code) == "True False\n"


def test_stopping_while_workers_write_ends_and_leaves_none(machine):
    code = """
for _ in range(20):
    results = each(lambda n: str(n) * 50_000, range(1000), context, "")
    next(results)
    results.close()
print(multiprocessing.active_children())
for _ in each(lambda n: str(n) * 50_000, range(1000), context, ""):
    stop.set()
"""
    assert run(machine, code) == "[]\nexplainer.runtime.cancellation.Stopped"


@pytest.mark.parametrize(
    ("work", "message"), [("os._exit(9)", "worker process died"), ("1 / 0", "ZeroDivisionError")]
)
def test_a_workers_failure_is_raised(machine, work, message):
    assert message in run(machine, f"list(each(lambda n: {work}, range(1000), context, ''))")


def test_a_process_with_threads_still_reads_in_parallel(machine):
    code = """
import time
from explainer.runtime.workers import Portable
threading.Thread(target=stop.wait, daemon=True).start()
ids = set()
for found in each(Portable(os.path.realpath), ["/proc/self"] * 3000, context, ""):
    ids.add(found)
    time.sleep(0.01 * (len(ids) == 1))
print(len(ids) > 1)
"""
    assert run(machine, code) == "True\n"


def test_what_a_helping_worker_leaves_undone_is_done_here(machine):
    code = """
import time
parent = os.getpid()
def work(n):
    if os.getpid() != parent and n < 97:
        os._exit(1)
    while n == 0 and multiprocessing.active_children():
        time.sleep(0.01)
    return n, os.getpid() == parent
done = each_with_help(work, range(100), context, "")
print(done == [(n, n < 97) for n in range(100)])
"""
    assert run(machine, code) == "True\n"
