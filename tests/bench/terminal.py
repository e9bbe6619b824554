# SPDX-License-Identifier: MIT
"""Usage: terminal.py SCANOUT PARSE    Times a flood of log, and one new line, at 1080p."""
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from data import cpu_seconds
from ping import connect, mebibytes, running
from show import ask

MEGABYTES, CHANGES = 100, 100
GRIDS = (101, 29), (240, 67)


def log_line():
    level = random.choice(("32mINFO", "1;33mWARN", "1;31mFAIL", "38;5;244mNOTE"))
    words = " ".join(random.choices("request served in from cache größe → queue 200 503 retry "
                                    "upstream connection closed".split(), k=random.randint(3, 9)))
    return (f"Jan 01 12:{random.randrange(60):02}:{random.randrange(60):02} \033[{level}\033[0m "
            f"\033[36mworker[{random.randrange(99999)}]\033[0m: {words}\r\n").encode()


@contextmanager
def terminal(scanout, grid):
    with running(scanout, "terminal", "--listen", "--set", "columns=%d" % grid[0], "--set",
                 "rows=%d" % grid[1], stdin=subprocess.PIPE, bufsize=0) as process, \
            connect() as client:
        ask(client, "set background=black")
        yield process, client


def pour(pipe, megabyte, count):
    start = time.monotonic()
    for _ in range(count):
        pipe.write(megabyte)
    return time.monotonic() - start


def report_flood(scanout, parse, grid, megabyte):
    with subprocess.Popen([parse, *map(str, grid)], stdin=subprocess.PIPE, bufsize=0) as process:
        alone = pour(process.stdin, megabyte, MEGABYTES)
    with terminal(scanout, grid) as (process, _):
        seconds, early = pour(process.stdin, megabyte, MEGABYTES // 5), mebibytes(process)
        seconds += pour(process.stdin, megabyte, MEGABYTES - MEGABYTES // 5)
        late = mebibytes(process)
    print(f"{MEGABYTES} MB of log in {grid[0]}x{grid[1]} cells: {MEGABYTES / seconds:.0f} MB/s, "
          f"{alone / seconds:.2f} of libvterm's alone; {early:.1f} MiB after a fifth of it, "
          f"and {late:.1f} at the end.")


def cost_of(process, change):
    before = cpu_seconds(process)
    for number in range(CHANGES):
        change(number)
        time.sleep(0.025)
    return (cpu_seconds(process) - before) * 1000 / CHANGES


def report_line(scanout, grid):
    """A new background repaints every cell, and changes none."""
    with terminal(scanout, grid) as (process, client):
        process.stdin.write(b"".join(log_line() for _ in range(grid[1])))
        repaint = cost_of(process, lambda number: ask(client, f"set background=#00000{number % 2}"))
        line = cost_of(process, lambda _: process.stdin.write(log_line()))
    print(f"A line that scrolls those cells takes {line:.2f} ms of CPU, and a repaint "
          f"{repaint:.2f}.")


if __name__ == "__main__":
    command, parser = map(os.path.abspath, sys.argv[1:])
    random.seed(1)
    log = b"".join(log_line() for _ in range(20000))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for cells in GRIDS:
            report_flood(command, parser, cells, log[:log.index(b"\n", 1000000) + 1])
            report_line(command, cells)
