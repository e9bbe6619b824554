# SPDX-License-Identifier: MIT
"""Usage: ping.py SCANOUT. Times `ping` on the control socket while the command is hard at work."""
import os
import re
import select
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image


def connect():
    client = socket.socket(socket.AF_UNIX)
    deadline = time.monotonic() + 60
    while client.connect_ex("control"):
        assert time.monotonic() < deadline, "the command does not listen"
        time.sleep(0.001)
    return client


@contextmanager
def running(*arguments, **how):
    with subprocess.Popen([*arguments, "--device", "memory"], stderr=subprocess.DEVNULL, **how,
                          env={**os.environ, "SCANOUT_SOCKET": "control",
                               "PSPLASH_FIFO_DIR": "."}) as process:
        try:
            yield process
        finally:
            process.terminate()


def mebibytes(process, field="VmRSS"):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024


def report(name, goes_on):
    times, began = [], time.monotonic()
    with connect() as client:
        while goes_on(time.monotonic() - began):
            start = time.monotonic()
            client.sendall(b"ping\n")
            assert client.recv(9) == b"ok 0\n"
            times.append((time.monotonic() - start) * 1000)
            time.sleep(0.002)
    print(f"ping {name}: median {statistics.median(times):.2f} ms, slowest {max(times):.1f} ms, "
          f"of {len(times)} in {time.monotonic() - began:.1f} s")


def main(scanout):
    Image.radial_gradient("L").resize((12000, 10000)).convert("RGB").save("large.png",
                                                                          compress_level=1)
    with running(scanout, "splash"), connect() as loader:
        report("at rest", lambda seconds: seconds < 1)
        loader.sendall(b"load large.png\n")
        report("through a load of 120 megapixels",
               lambda _: not select.select([loader], [], [], 0)[0])
        assert loader.recv(9) == b"ok 0\n"
        with open("psplash_fifo", "w") as fifo:
            flood = subprocess.Popen(["yes", "PROGRESS 1\nPROGRESS 99"], stdout=fifo)
        report("through a flood on psplash's FIFO", lambda seconds: seconds < 2)
        flood.kill()
    os.mkfifo("endless")
    with running(scanout, "show", "endless", "--listen"), open("endless", "wb", 0) as fifo:
        report("through a picture from a FIFO that never ends",
               lambda seconds: fifo.write(bytes(65536)) and seconds < 2)


if __name__ == "__main__":
    command = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(command)
