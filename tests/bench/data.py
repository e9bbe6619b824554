# SPDX-License-Identifier: MIT
"""Usage: data.py SCANOUT    Times a screen that is driven by JSON, and watches its memory."""
import json
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from ping import connect, mebibytes, running
from show import FAST, ask

RATE, SECONDS, DOCUMENTS = 60, 5, 100000


@contextmanager
def board(scanout, cells, columns, *arguments):
    """Each cell has a number and a bar, which are two values."""
    Path("board.scene").write_text(f"""background #101828
group 0 0 100% 100% each=cells columns={columns} rows={cells // columns}
text ${{item.reading}} 8% 15% white size=30%
progress 8% 65% 84% 8% #5ac8fa value=${{item.share}} track=#ffffff30 radius=4%
end
""")
    with running(scanout, "draw", "board.scene", "--data", "data", *arguments) as process, \
            open("data", "wb", 0) as pipe, connect() as client:
        ask(client, "status")
        yield process, pipe, client


def document(cells, **more):
    return json.dumps({"cells": [{"reading": round(random.uniform(0, 999), 1),
                                  "share": random.randrange(100)} for _ in range(cells)], **more})


def cpu_seconds(process):
    """The clock of another process counts its threads that have ended too."""
    return time.clock_gettime(~process.pid << 3 | 2)


def report_rate(scanout):
    documents = [document(25).encode() + b"\n" for _ in range(RATE * SECONDS)]
    with board(scanout, 25, 5, "--listen") as (process, pipe, client):
        ask(client, "data " + document(25))
        start, before = time.monotonic(), cpu_seconds(process)
        for number, text in enumerate(documents):
            time.sleep(max(start + number / RATE - time.monotonic(), 0))
            pipe.write(text)
        share = (cpu_seconds(process) - before) / (time.monotonic() - start)
        time.sleep(0.2)
        counts = json.loads(ask(client, "status"))["documents"]
    print(f"{RATE} documents a second of 50 values, at 1080p: {counts['shown']} of "
          f"{counts['received']} had a frame of their own, on {share:.1%} of a core.")


def time_documents(scanout, cells, columns):
    """The reply comes once the frame is on screen."""
    times = []
    with board(scanout, cells, columns, *FAST) as (process, _, client):
        ask(client, "data " + document(cells))
        before = cpu_seconds(process)
        for text in [document(cells) for _ in range(100)]:
            start = time.monotonic()
            ask(client, "data " + text)
            times.append(time.monotonic() - start)
        return statistics.median(times) * 1000, (cpu_seconds(process) - before) * 1000 / len(times)


def report_times(scanout):
    (wait, few), (_, more), (_, most) = (time_documents(scanout, *grid)
                                         for grid in ((25, 5), (250, 10), (2500, 50)))
    print(f"From such a document to its frame: {wait:.1f} ms. Ten times the rows take "
          f"{more / few:.1f} times the CPU, and ten times those {most / more:.1f} times that.")


def report_memory(scanout):
    """Each document brings a name that no other has."""
    sizes = []
    with board(scanout, 5, 5, "--mode", "320x240@1000", "--listen") as (process, pipe, client):
        for number in range(1, DOCUMENTS + 1):
            pipe.write(document(5, ids={f"id{number}": 1}).encode())
            if number % 8 == 0:
                ask(client, "status")
            if number in (DOCUMENTS // 10, DOCUMENTS):
                sizes.append(mebibytes(process))
    print(f"Memory after {DOCUMENTS // 10:,} documents and after {DOCUMENTS:,}: "
          f"{sizes[0]:.1f} and {sizes[1]:.1f} MiB.")


if __name__ == "__main__":
    command = os.path.abspath(sys.argv[1])
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.mkfifo("data")
        report_rate(command)
        report_times(command)
        report_memory(command)
