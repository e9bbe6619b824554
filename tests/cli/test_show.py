# SPDX-License-Identifier: MIT
import os
import struct
import threading
import zlib
from pathlib import Path

import numpy as np
import pytest
from command import difference, over, pixels, random_picture, refusal, render
from PIL import Image


@pytest.mark.parametrize("kind, mode, how", [
    ("PNG", "RGBA", {}), ("PNG", "RGB", {}), ("PNG", "LA", {}), ("PNG", "L", {}), ("PNG", "1", {}),
    ("PNG", "P", {}), ("JPEG", "RGB", {}), ("JPEG", "L", {}), ("JPEG", "CMYK", {}),
    ("JPEG", "RGB", {"progressive": True}),
])
def test_any_depth_comes_out_as_pillow_reads_it_whatever_the_name(kind, mode, how):
    random_picture("source.png", 37, 21)
    Image.open("source.png").convert(mode).save("picture.txt", kind, **how)
    got = render("show", "picture.txt", "--background", "gray", size=(37, 21))
    assert difference(got, over(pixels("picture.txt", "RGBA"), 128)) <= 1


def test_16_bits_are_rounded():
    values = np.arange(0, 65536, 97, dtype="u2").reshape(26, 26)
    Image.fromarray(values).save("a.png")
    assert difference(render("show", "a.png", size=(26, 26))[..., 0], values / 257) <= 0.5


@pytest.mark.parametrize("fit, size, box", [
    (None, (100, 100), (0, 25, 100, 75)),
    ("contain", (100, 10), (40, 0, 60, 10)),
    ("COVER", (100, 100), (0, 0, 100, 100)),
    ("fill", (30, 100), (0, 0, 30, 100)),
    ("scale-down", (100, 100), (30, 40, 70, 60)),
    ("scale-down", (20, 100), (0, 45, 20, 55)),
    ("none", (20, 100), (0, 40, 20, 60)),
])
def test_fit(fit, size, box):
    Image.new("RGB", (40, 20), "red").save("a.png")
    expected = Image.new("RGB", size, "navy")
    expected.paste("red", box)
    got = render("show", "a.png", "--background", "navy", *(["--fit", fit] if fit else []),
                 size=size)
    assert difference(got, np.asarray(expected)) == 0


def test_shrinking_averages_by_alpha_unless_nearest_is_asked_for():
    picture = random_picture("a.png", 60, 30)
    blocks = over(picture, 255).reshape(10, 3, 20, 3, 3)
    show = "show", "a.png", "--background", "white"
    assert difference(render(*show, size=(20, 10)), blocks.mean(axis=(1, 3))) <= 2
    assert difference(render(*show, "--filter", "nearest", size=(20, 10)), blocks[:, 0, :, 0]) <= 1


def test_standard_input_and_named_pipes():
    picture = random_picture("a.png", 700, 600, "RGB")
    data = Path("a.png").read_bytes()
    assert difference(render("show", "-", size=(700, 600), stdin=data), picture) == 0
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[data], daemon=True).start()
    assert difference(render("show", "pipe", size=(700, 600)), picture) == 0


def test_a_name_is_never_syntax():
    name = 'size=1 "${fit}" # \n(.png'
    picture = random_picture(name, 3, 3, "RGB")
    assert difference(render("show", name, size=(3, 3)), picture) == 0


def claim_size(width, height):
    Image.new("RGB", (1, 1)).save("a.png")
    data = bytearray(Path("a.png").read_bytes())
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return data


@pytest.mark.parametrize("content, cause", [
    (lambda: b"", "empty"),
    (lambda: b"just some text\n", "not a picture"),
    (lambda: b"\xff\xd8\xff\xe0 not really", "JPEG"),
    (lambda: claim_size(60000, 60000), "60000x60000 is over the limit"),
    (lambda: claim_size(2000000, 1), "2000000x1 is over the limit"),
])
def test_a_broken_file_gets_one_line(content, cause):
    Path("bad.png").write_bytes(content())
    for where in ("-o", "x.png"), ("--device", "memory"):
        message = refusal("show", "bad.png", *where)
        assert message.startswith("scanout: bad.png: ") and cause in message
