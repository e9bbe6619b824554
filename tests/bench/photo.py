# SPDX-License-Identifier: MIT
"""Usage: photo.py SCANOUT    A 12-megapixel JPEG to a 1080p PPM, as a process, beside djpeg."""

import subprocess
import sys
import tempfile
import time

import numpy as np
from PIL import Image

RUNS = 15


def make_photo(path):
    """Detail at every scale, so that it compresses as a camera's picture does: to 2.6 MB."""
    random = np.random.default_rng(1)
    photo = Image.new("RGB", (4000, 3000))
    for width, share in (8, 1), (60, 0.4), (500, 0.2), (2000, 0.1):
        noise = Image.fromarray(random.integers(0, 256, (width * 3 // 4, width, 3), np.uint8))
        photo = Image.blend(photo, noise.resize(photo.size, Image.BILINEAR), share)
    photo.save(path, quality=92)


def milliseconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return 1000 * (time.perf_counter() - start)


def main(scanout):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        photo, out = f"{folder}/photo.jpg", f"{folder}/out.ppm"
        commands = [[scanout, "show", photo, "-o", out],
                    ["djpeg", "-scale", "3/8", "-outfile", out, photo]]
        make_photo(photo)
        ours, theirs = map(min, zip(*(map(milliseconds, commands) for _ in range(RUNS))))
        peak = int(subprocess.run(["/usr/bin/time", "-f%M", *commands[0]], check=True,
                                  stderr=subprocess.PIPE).stderr)
    print(f"A 12-megapixel JPEG to a PPM: {ours:.0f} ms and {peak / 1024:.1f} MiB, which is "
          f"{ours / theirs:.2f} times djpeg's {theirs:.0f} ms.")


if __name__ == "__main__":
    main(sys.argv[1])
