# SPDX-License-Identifier: MIT
"""Reads pictures with the library, through tests/unit/pictures/frames.c."""
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import BUILD, difference, over, unless_left_out

FRAMES = BUILD / "tests/unit/pictures/frames"
INVALID, LIMIT, CORRUPT, UNSUPPORTED, NOT_PICTURE = 1, 3, 5, 6, 10
MIB = 1 << 20


def attempt(data, cap=None, **options):
    """With None for the data, "picture" is there already."""
    if data is not None:
        Path("picture").write_bytes(data)
    words = [f"{name}={','.join(str(int(n)) for n in np.ravel(value))}"
             for name, value in options.items()]
    return unless_left_out(subprocess.run([FRAMES, "picture", *words], capture_output=True,
                                          timeout=120, preexec_fn=cap))


def play(data, warning=None, **options):
    """The RGBA pixels and the delay of each frame."""
    done = attempt(data, **options)
    assert done.returncode == 0, done.stderr
    if warning:
        assert done.stderr.startswith(b"picture: ") and done.stderr.count(b"\n") == 1
    assert warning in done.stderr.decode() if warning else not done.stderr
    words, frames = np.frombuffer(done.stdout, "i4"), []
    while len(words):
        width, height, delay = words[:3]
        pixels, words = np.split(words[3:], [width * height])
        frames.append((pixels.reshape(height, width, 1) >> [16, 8, 0, 24] & 255, delay))
    return frames


def read(data, **options):
    return play(data, **options)[0][0]


def refused(data, code, **options):
    done = attempt(data, **options)
    assert done.returncode == code, done.stderr
    assert done.stderr.startswith(b"picture: ") and done.stderr.count(b"\n") == 1
    return done.stderr.decode()


def seen_difference(got, expected):
    """The colour of a clear pixel does not count."""
    return max(difference(over(got, shade), over(expected, shade)) for shade in (0, 255))


def memory_cap(mebibytes):
    if b"__asan_init" in FRAMES.read_bytes():
        pytest.skip("AddressSanitizer cannot start under a memory cap")
    return lambda: resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * MIB,) * 2)
