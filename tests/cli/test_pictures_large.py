# SPDX-License-Identifier: MIT
"""Large pictures load in little memory, or are refused before they take it."""
import struct
from pathlib import Path

import numpy as np
import pytest
import samples
from command import difference, draw, refusal, render
from PIL import Image
from reading import LIMIT, MIB, memory_cap, read, refused
from samples import encode, noise
from test_pictures_color import wide_profile

WIDTH, HEIGHT = 12000, 10000
COLOR = (200, 100, 50)


def tall_jpeg():
    """One strip of 16 rows, over and over, with restart markers between."""
    strip = encode(Image.new("RGB", (WIDTH, 16), COLOR), "JPEG")
    scan = strip.index(b"\xff\xda")
    head = resized_jpeg(strip[:scan], WIDTH, HEIGHT) + struct.pack(">3H", 0xffdd, 4, WIDTH // 16)
    strips = (strip[scan + 14:-2] + bytes([0xff, 0xd0 + i % 8]) for i in range(HEIGHT // 16))
    return head + strip[scan:scan + 14] + b"".join(strips)[:-2] + b"\xff\xd9"


def resized_jpeg(data, width, height, marker=b"\xff\xc0"):
    at = data.index(marker) + 5
    return data[:at] + struct.pack(">HH", height, width) + data[at + 4:]


def tall_png():
    return samples.png(WIDTH, HEIGHT, [bytes(COLOR) * WIDTH] * HEIGHT)


def tall_bmp():
    rows = (b"\xfa\0" * (WIDTH // 250) + b"\0\0") * HEIGHT
    return samples.bmp((WIDTH, HEIGHT), 8, 1, bytes(COLOR[::-1]) + b"\0", rows)


def tall_tga():
    packets = (b"\xff" + bytes(COLOR[::-1])) * (WIDTH * HEIGHT // 128)
    return struct.pack("<2xB9xHHBx", 10, WIDTH, HEIGHT, 24) + packets


@pytest.mark.parametrize("make", [tall_jpeg, tall_png, tall_bmp, tall_tga])
def test_120_megapixels_show_at_1080p_in_48_mib(make):
    cap = memory_cap(48)
    Path("large").write_bytes(make())
    got = render("show", "large", size=(1920, 1080), preexec_fn=cap)
    assert difference(got[:, 312:1608], np.broadcast_to(COLOR, (1080, 1296, 3))) <= 2


def test_a_lossy_webp_is_never_whole_in_memory():
    data = encode(Image.new("RGB", (4000, 3000), COLOR), "WEBP", method=0)
    got = read(data, size=(400, 300), cap=memory_cap(8))
    assert difference(got[..., :3], np.broadcast_to(COLOR, (300, 400, 3))) <= 2


def test_a_png_that_claims_60000_a_side():
    Path("bomb.png").write_bytes(samples.png(60000, 60000, []))
    message = refusal("show", "bomb.png", "-o", "x.png", preexec_fn=memory_cap(256))
    assert "60000x60000 is over the limit" in message


@pytest.mark.parametrize("data, options", [
    (resized_jpeg(encode(noise("RGB"), "JPEG", progressive=True), 9000, 9000, b"\xff\xc2"), {}),
    (samples.png(9000, 9000, [], interlaced=True), {}),
    (samples.gif((9000, 9000), [(0, 0, 4, 4, 1, 5, False)] * 2), {}),
    (samples.png(9, 9, []), {"size": (9000, 9000)}),
], ids=["progressive", "interlaced", "animated", "enlarged"])
def test_the_memory_limit_speaks_before_the_memory_runs_out(data, options):
    message = refused(data, LIMIT, memory_limit=100 * MIB, cap=memory_cap(8),
                      **{"size": (100, 100), **options})
    assert "over the memory limit of 100 MiB" in message


def test_the_limit_on_scans():
    data = encode(noise("L"), "JPEG", progressive=True)
    last = data[data.rindex(b"\xff\xda"):-2]
    assert "500 scans" in refused(data[:-2] + last * 500 + data[-2:], LIMIT)


def jpeg_of_scans(side, count):
    data = encode(noise("L"), "JPEG", progressive=True)
    last = data[data.rindex(b"\xff\xda"):-2]
    data = data[:-2] + last * (count - data.count(b"\xff\xda")) + data[-2:]
    return resized_jpeg(data, side, side, b"\xff\xc2")


@pytest.mark.parametrize("side, scans", [(16000, 500), (16000, 32), (4001, 500)])
def test_the_limit_on_scans_times_pixels(side, scans):
    message = refused(jpeg_of_scans(side, scans), LIMIT, size=(9, 9), cap=memory_cap(8))
    assert f"{scans} scans" in message and "limit of 8000 megapixels" in message


def webp_on_a_screen(side):
    data = samples.webp([(0, 0, 1, 1, 0, 50)] * 2)
    return data[:24] + (side - 1).to_bytes(3, "little") * 2 + data[30:]


def gif_on_a_screen(side):
    return samples.gif((side, side), [(0, 0, 1, 1, 1, 5, False)] * 2)


def gif_that_overhangs(side, delay, count):
    """The frames after the first claim that size, on a screen of 2x2."""
    data = samples.gif((2, 2), [(0, 0, 1, 1, 1, delay, False)] +
                       [(1, 1, 3, 3, 1, delay, False)] * count)
    return data.replace(struct.pack("<c4H", b",", 1, 1, 3, 3),
                        struct.pack("<c4H", b",", 1, 1, side, side))


@pytest.mark.parametrize("data, megapixels", [
    (gif_on_a_screen(16000), 16), (gif_on_a_screen(4097), 16), (webp_on_a_screen(4097), 16),
    (gif_that_overhangs(4097, 5, 1), 16), (gif_that_overhangs(16000, 0, 2), 268),
], ids=["huge", "gif", "webp", "overhang", "tiles"])
def test_the_limit_on_the_pixels_of_a_frame(data, megapixels):
    message = refused(data, LIMIT, size=(9, 9), memory_limit=2000 * MIB, cap=memory_cap(8))
    assert f"limit of {megapixels} megapixels" in message


@pytest.mark.parametrize("make", [gif_on_a_screen, webp_on_a_screen])
def test_an_animation_at_the_limit_plays(make):
    assert read(make(4096), size=(9, 9), most=2).shape == (9, 9, 4)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.bmp"])
def test_threads_change_no_pixel(name):
    tags = Image.Exif()
    tags[0x112] = 6
    values = np.random.default_rng(1).integers(0, 256, (1501, 2003, 3), np.uint8)
    Image.fromarray(values).save(name, exif=tags, compress_level=0, icc_profile=wide_profile())
    for scene in "0 0 size=100%x100%", "-900 -700", "0 0 size=5000x crop=1,3,1499,1499":
        one, two = (draw(f"image {name} {scene}", "--threads", count, size=(1203, 1301))
                    for count in (1, 3))
        assert one.std() > 10 and (one == two).all()
