# SPDX-License-Identifier: MIT
"""Lossless JPEG, which libjpeg-turbo reads from version 3 on. Older versions must refuse it."""
import struct
from pathlib import Path

import numpy as np
import pytest
from command import difference, pixels, run


def segment(marker, data):
    return struct.pack(">BBH", 0xff, marker, len(data) + 2) + data


def lossless(samples, bits):
    """Each sample is predicted from the left, and each size of difference has a code of 4 bits."""
    height, width, count = samples.shape
    guesses = np.roll(samples, 1, axis=1)
    guesses[1:, 0], guesses[0, 0] = samples[:-1, 0], 1 << bits - 1
    code = ""
    for step in (samples - guesses).ravel().tolist():
        size = abs(step).bit_length()
        code += f"{size:04b}" + (f"{step - (step < 0) & (1 << size) - 1:0{size}b}" if size else "")
    code += "1" * (-len(code) % 8)
    names = b"RGB"[:count]
    return (b"\xff\xd8"
            + segment(0xc3, struct.pack(">BHHB", bits, height, width, count)
                      + b"".join(bytes([name, 0x11, 0]) for name in names))
            + segment(0xc4, bytes([0, 0, 0, 0, 15, *[0] * 12, *range(15)]))
            + segment(0xda, bytes([count]) + b"".join(bytes([name, 0]) for name in names)
                      + b"\1\0\0")
            + int(code, 2).to_bytes(len(code) // 8, "big").replace(b"\xff", b"\xff\0")
            + b"\xff\xd9")


@pytest.mark.parametrize("bits, channels", [(8, 3), (6, 3), (2, 3), (8, 1), (5, 1), (12, 3)])
@pytest.mark.parametrize("options, top", [("size=4x4", 0), ("size=4x2 crop=0,16,32,16", 2)])
def test_it_is_shown_right_or_refused(bits, channels, options, top):
    blocks = np.random.default_rng(bits).integers(0, 1 << bits, (4, 4, channels))
    Path("a.jpg").write_bytes(lossless(blocks.repeat(8, 0).repeat(8, 1), bits))
    done = run("draw", "-", "--size", f"4x{4 - top}", "-o", "frame.ppm",
               stdin=f"image a.jpg 0 0 {options}".encode())
    if done.returncode:
        assert b"cannot read this kind of JPEG" in done.stderr
        pytest.skip("this libjpeg does not read it")
    expected = np.broadcast_to(blocks * 255 / ((1 << bits) - 1), (4, 4, 3))[top:]
    assert difference(pixels("frame.ppm"), expected) <= 1
