# SPDX-License-Identifier: MIT
"""Every kind of file: its pixels, whole and in part, and what happens when it is bad."""
import os
import struct

import numpy as np
import pytest
import samples
from command import difference
from PIL import Image
from reading import (CORRUPT, INVALID, NOT_PICTURE, UNSUPPORTED, attempt, play, read, refused,
                     seen_difference)
from samples import encode, noise, rgba

FILES = samples.all_files()
every_file = pytest.mark.parametrize("name", FILES)


@every_file
def test_pixels(name):
    assert seen_difference(read(FILES[name].data), FILES[name].pixels) == 0


@every_file
def test_crop_and_window(name):
    data, pixels = FILES[name]
    got = read(data, crop=(1, 1, 15, 14), window=(2, 1, 7, 9))
    assert seen_difference(got, pixels[1:15, 1:16][1:10, 2:9]) == 0
    for width, height in (47, 40), (5, 4):
        whole = read(data, size=(width, height))
        assert whole.shape == (height, width, 4)
        assert difference(read(data, size=(width, height), window=(1, 2, 3, 30)),
                          whole[2:32, 1:4]) == 0


@every_file
def test_no_cut_is_read_even_for_a_window_that_it_spares(name):
    data = FILES[name].data
    assert attempt(data).returncode == 0
    # The padding of a BMP's last row, or the end of its last code, holds no pixels.
    spare = 3 if name.endswith(".bmp") else 0
    for y in 0, len(FILES[name].pixels) - 1:
        lengths = attempt(data, cuts=1, window=(0, y, 1, 1)).stdout.split()
        assert int(lengths[0]) == len(data) and int(lengths[-1]) >= len(data) - spare


@pytest.mark.parametrize("name", ["1.JPEG", "1.PNG", "plain.gif", "disposal-1.gif", "flags-0.webp"])
def test_a_copy_into_space_that_was_set_aside_is_not_whole(name):
    data = FILES[name].data
    assert "cut off" in refused(data[:len(data) // 2].ljust(len(data), b"\0"), CORRUPT)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("way", range(1, 9))
def test_a_turned_picture_is_scaled_for_its_upright_size(kind, way):
    data, pixels = samples.by_pillow(
        encode(waves(120, 72), kind, exif=samples.exif(way, "<"), lossless=True, quality=95))
    height, width = np.array(pixels.shape[:2]) // 3
    expected = pixels.reshape(height, 3, width, 3, 4).mean(axis=(1, 3))
    assert difference(read(data, size=(40, 40), fit=1), expected) <= 8


def test_a_png_may_have_its_orientation_after_its_pixels():
    data = encode(noise("RGB"), "PNG")
    data = data[:-12] + samples.png_chunk(b"eXIf", samples.exif(6, ">")[6:]) + data[-12:]
    assert difference(read(data), np.rot90(rgba(noise("RGB")), -1)) == 0


@pytest.mark.parametrize("block", [samples.exif(9, "<"), samples.exif(6, "<")[:30], b"Exif\0\0bad"])
def test_broken_exif_leaves_the_picture_as_it_is(block):
    assert difference(read(encode(noise("RGB"), "PNG", exif=block)), rgba(noise("RGB"))) == 0


def waves(width, height):
    y, x = np.mgrid[:height, :width]
    values = [128 + 100 * np.sin(x / 11 + phase) * np.cos(y / 13) for phase in (0, 0.3, 0.6)]
    return Image.fromarray(np.dstack(values).astype("u1"))


@pytest.mark.parametrize("subsampling", [0, 1, 2])
@pytest.mark.parametrize("size", [(38, 28), (77, 57), (150, 110), (300, 200)])
@pytest.mark.parametrize("crop", [(0, 0, 401, 297), (8, 16, 389, 275), (3, 6, 395, 290)])
def test_a_jpeg_that_shrinks_as_it_is_decoded_does_not_shift(subsampling, size, crop):
    """401 and 297 are just over a multiple of 8, the worst case for rounding."""
    data = encode(waves(401, 297), "JPEG", quality=98, subsampling=subsampling)
    full = encode(Image.fromarray(samples.by_pillow(data).pixels.astype("u1")), "PNG")
    got = read(data, size=size, crop=crop)
    assert np.abs(got - read(full, size=size, crop=crop))[..., :3].mean() < 4
    assert difference(read(data, size=size, crop=crop, window=(5, 19, 9, 4)), got[19:23, 5:14]) == 0


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (21, 19), (8, 8)])
def test_an_interlaced_png(size):
    pixels = rgba(noise("RGBA", *size)).astype("u1")
    rows = [row.tobytes() for x, y, dx, dy in samples.ADAM7
            for row in pixels[y::dy, x::dx] if row.size]
    assert difference(read(samples.png(*size, rows, color_type=6, interlaced=True)), pixels) == 0


def test_a_window_on_an_enormous_enlargement():
    picture = noise("RGB")
    got = read(encode(picture, "PNG"), size=(2**31 - 1,) * 2, window=(2**31 - 3, 2**31 - 3, 2, 2))
    assert (got == rgba(picture)[-1, -1]).all() and got.shape == (2, 2, 4)


@pytest.mark.parametrize("options", [{"crop": (21, 0, 5, 5)}, {"window": (0, 0, 0, 5)},
                                     {"size": (-1, 5)}, {"fit": 5}])
def test_options_that_make_no_sense(options):
    refused(FILES["1.PNG"].data, INVALID, **options)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_cut_off_jpeg_can_give_what_it_has(progressive):
    data, pixels = samples.by_pillow(encode(waves(200, 200), "JPEG", progressive=progressive))
    got = read(data[:len(data) * 2 // 3], accept_partial=True, warning="cut off")
    assert difference(got[:64], pixels[:64]) <= (16 if progressive else 0)


def test_a_progressive_jpeg_gives_something_wherever_it_is_cut_after_its_header():
    data = FILES["progressive.jpg"].data
    lengths = attempt(data, cuts=1, accept_partial=True).stdout.split()
    assert set(map(int, lengths)) == set(range(data.index(b"\xff\xda") + 14, len(data) + 1))


@pytest.mark.parametrize("name", ["disposal-1.gif", "flags-0.webp"])
def test_a_cut_off_animation_can_loop_over_its_whole_frames(name):
    data = FILES[name].data
    frames = play(data[:-9], accept_partial=True, warning="cut off", most=9)
    whole = play(data, most=9)[:4 if "gif" in name else 3]
    for (got, _), (expected, _) in zip(frames, (whole * 3)[:9], strict=True):
        assert difference(got, expected) == 0


def box(*brands):
    return struct.pack(">I4s4s4x", 12 + 4 * len(brands), b"ftyp", brands[0]) + b"".join(brands[1:])


def jpeg_with_frame(marker=0xc0, bits=8, height=8):
    data = encode(noise("RGB", 8, 8), "JPEG")
    at = data.index(b"\xff\xc0") + 1
    return data[:at] + struct.pack(">BHBH", marker, 17, bits, height) + data[at + 6:]


@pytest.mark.parametrize("data, code, name", [
    (b"", NOT_PICTURE, "empty"),
    (b"\n<!DOCTYPE html><title>404</title><svg/>", NOT_PICTURE, "HTML"),
    (b"%PDF-1.7\n", NOT_PICTURE, "PDF"),
    (b"BMW parts list, second draft", NOT_PICTURE, "not a picture"),
    (box(b"isom", b"mp41"), NOT_PICTURE, "not a picture"),
    (b"\xef\xbb\xbf<?xml version='1.0'?><!-- a logo -->\n<svg", CORRUPT, "SVG"),
    (box(b"heic", b"mif1"), CORRUPT, "HEIC"),
    (box(b"mif1", b"avif"), CORRUPT, "AVIF"),
    (b"\xff\x0a\xfa\x7f", UNSUPPORTED, "JPEG XL"),
    (b"\0\0\0\x0cJXL \r\n\x87\n", UNSUPPORTED, "JPEG XL"),
    (samples.bmp((1, 1), 64, 0, b"", bytes(8)), UNSUPPORTED, "64 bits"),
    (jpeg_with_frame(marker=0xf7), UNSUPPORTED, "JPEG-LS"),
    (jpeg_with_frame(marker=0xde), UNSUPPORTED, "hierarchical"),
    (jpeg_with_frame(marker=0xf3), CORRUPT, "damaged"),
    (jpeg_with_frame(bits=12), UNSUPPORTED, "12"),
    (jpeg_with_frame(height=0), UNSUPPORTED, "DNL"),
    (jpeg_with_frame(height=65535), UNSUPPORTED, "65500"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_refusal_names_the_content_and_a_remedy(data, code, name):
    cause, remedy = refused(data, code).split("; ")
    assert name in cause and remedy


def test_a_pipe_is_refused_without_waiting_for_a_writer():
    os.mkfifo("picture")
    assert "pipe" in refused(None, NOT_PICTURE)


def test_a_jpeg_with_a_trailer_in_place_of_its_end_is_whole():
    data = encode(noise("RGB", 64, 64), "JPEG")
    trailer = b"\0\0\x01\x0aImage_UTC_Data1500000000000SEFH\xff\xe1\x7f\0\0\0SEFT"
    assert difference(read(data[:-2] + trailer), read(data)) == 0
    refused(data[:len(data) // 2] + trailer, CORRUPT)
    refused(data[:len(data) // 2].ljust(10 * len(data), b"\0"), CORRUPT)
