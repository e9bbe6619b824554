# SPDX-License-Identifier: MIT
"""TIFFs of every depth, layout and meaning, written here from the specification."""
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import difference
from PIL import Image, ImageCms
from reading import CORRUPT, UNSUPPORTED, read, refused, seen_difference
from samples import encode, noise

WHITE, BLACK, RGB, PALETTE, CMYK, LAB, ICC_LAB, CFA = 0, 1, 2, 3, 5, 8, 9, 32803
SPARE, ASSOCIATED, ALPHA = range(3)
EXTRAS, MAKE = 338, 271
LAYOUTS = [{}, {"planar": True, "order": ">"}, {"tile": 16, "order": ">"},
           {"tile": 16, "planar": True}]


def shares(count):
    return np.random.default_rng(count).random((19, 21, count))


def packed(block, bits, order):
    rows = block.reshape(len(block), -1)
    if bits == rows.itemsize * 8:
        return rows.astype(rows.dtype.newbyteorder(order)).tobytes()
    digits = (rows[..., None].astype("i8") >> np.arange(bits)[::-1] & 1).astype("u1")
    return np.packbits(digits.reshape(len(rows), -1), axis=1).tobytes()


def add_directory(data, tags, order="<", following=0):
    """The file with one more directory, which is now its first."""
    entries = b""
    data += bytes(len(data) % 2)
    for tag, values in sorted(tags.items()):
        code = "I" if tag in (254, 273, 279, 324, 325, 330) else "H"
        value = struct.pack(f"{order}{len(values)}{code}", *values)
        if len(value) > 4:
            data, value = data + value, struct.pack(order + "I", len(data))
        entries += struct.pack(order + "HHI4s", tag, 3 + (code == "I"), len(values), value)
    return data[:4] + struct.pack(order + "I", len(data)) + data[8:] + \
        struct.pack(order + "H", len(tags)) + entries + struct.pack(order + "I", following)


def tiff(values, photometric, tags=None, bits=None, planar=False, tile=None, order="<"):
    height, width, count = values.shape
    bits = bits or values.itemsize * 8
    if tile:
        values = np.pad(values, ((0, -height % tile), (0, -width % tile), (0, 0)))
    blocks = [packed(plane[y:y + (tile or 7), x:x + (tile or width)], bits, order)
              for plane in (np.dsplit(values, count) if planar else [values])
              for y in range(0, height, tile or 7) for x in range(0, width, tile or width)]
    sizes = [len(block) for block in blocks]
    starts = [16 + sum(sizes[:i]) for i in range(len(sizes))]
    layout = {322: [tile], 323: [tile], 324: starts, 325: sizes} if tile else \
        {278: [7], 273: starts, 279: sizes}
    head = (b"II*\0" if order == "<" else b"MM\0*") + bytes(12)
    return add_directory(head + b"".join(blocks), {
        256: [width], 257: [height], 258: [bits] * count, 259: [1], 262: [photometric],
        277: [count], 284: [1 + planar], 339: [" uif".index(values.dtype.kind)] * count,
        **layout, **(tags or {})}, order)


def check(data, colors, alpha=1, tolerance=1, **how):
    expected = np.empty((*colors.shape[:2], 4))
    expected[..., :3], expected[..., 3:] = colors, alpha
    assert seen_difference(read(data, **how), np.rint(expected * 255).astype(int)) <= tolerance


def as_bytes(values):
    return np.rint(values * 255).astype("u1")


@pytest.mark.parametrize("bits", [1, 2, 3, 4, 7, 8, 10, 12, 14, 16, 24, 32])
def test_an_integer_of_any_depth_spans_black_to_white(bits):
    most = 2 ** bits - 1
    values = np.rint(shares(4) * most).astype(f"u{1 if bits <= 8 else 2 if bits <= 16 else 4}")
    for layout in LAYOUTS:
        check(tiff(values, RGB, {EXTRAS: [ALPHA]}, bits, **layout), values[..., :3] / most,
              values[..., 3:] / most)
    check(tiff(values[..., :1], WHITE, bits=bits), 1 - values[..., :1] / most)


@pytest.mark.parametrize("kind", ["i1", "i2", "i4", "i8", "u8", "f2", "f4", "f8"])
def test_signed_samples_span_their_range_and_floats_0_to_1(kind):
    for (count, photometric), layout in zip([(1, BLACK), (3, RGB)] * 2, LAYOUTS):
        values = shares(count)
        if kind[0] != "f":
            values = np.floor((values - (kind[0] == "i") / 2) * 256.0 ** int(kind[1]))
        check(tiff(values.astype(kind), photometric, **layout), shares(count))


def test_floats_that_are_clipped_get_a_warning():
    values = np.array([[[-3], [np.nan], [0.5], [900], [np.inf]]], "f4")
    check(tiff(values, BLACK), np.array([[[0], [0], [0.5], [1], [1]]]), warning="clipped")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("photometric, count", [(BLACK, 1), (RGB, 3), (CMYK, 4)])
def test_extra_samples_are_what_the_tag_says(photometric, count, layout):
    colors, spare, alpha = np.split(shares(count + 2), [count, count + 1], 2)
    seen = (1 - colors[..., :3]) * (1 - colors[..., 3:]) if photometric == CMYK else colors
    for parts, kinds in (([colors, spare], [SPARE]), ([colors, spare, alpha], [SPARE, ALPHA]),
                         ([colors * alpha, alpha, spare], [ASSOCIATED, SPARE])):
        values = np.rint(np.dstack(parts) * 65535).astype("u2")
        check(tiff(values, photometric, {EXTRAS: kinds}, **layout), seen,
              alpha if any(kinds) else 1, 2)


def test_inks_with_alpha_say_that_their_profile_is_not_used():
    data = tiff(as_bytes(shares(5)), CMYK, {EXTRAS: [ALPHA], 34675: [1] * 200})
    assert difference(read(data, warning="profile")[..., 3], as_bytes(shares(5))[..., 4]) == 0


def test_a_fourth_sample_with_no_tag_is_alpha():
    check(tiff(as_bytes(shares(4)), RGB), shares(4)[..., :3], shares(4)[..., 3:])


@pytest.mark.parametrize("bits, most", [(1, 65535), (4, 255), (5, 65535), (8, 65535), (16, 65535)])
def test_a_palette_may_have_any_size_and_alpha(bits, most):
    palette = np.random.default_rng(0).integers(0, most, (2 ** bits, 3))
    values = (shares(2) * 2 ** bits).astype("u2")
    check(tiff(values, PALETTE, {320: palette.T.ravel(), EXTRAS: [ALPHA]}, bits),
          palette[values[..., 0]] / most, values[..., 1:] / (2 ** bits - 1))


def test_lab_agrees_with_lcms():
    lab = as_bytes(shares(3) * 0.4 + 0.3)
    transform = ImageCms.buildTransform(ImageCms.createProfile("LAB"),
                                        ImageCms.createProfile("sRGB"), "LAB", "RGB", flags=0x100)
    image = Image.merge("LAB", [Image.fromarray(lab[..., i]) for i in range(3)])
    expected = np.asarray(ImageCms.applyTransform(image, transform)) / 255
    signed = lab ^ np.array([0, 128, 128], "u1")
    for layout in LAYOUTS:
        check(tiff(lab, ICC_LAB, **layout), expected, tolerance=2)
        check(tiff(signed, LAB, **layout), expected, tolerance=2)
        check(tiff(signed * np.array([257, 256, 256], "u2"), LAB, **layout), expected, tolerance=2)


def test_ycbcr_with_and_without_jpeg():
    image = noise("RGB", 2, 2).resize((64, 64), Image.BILINEAR)
    Path("a.tif").write_bytes(encode(image, "TIFF"))
    subprocess.run("tiffcp -c jpeg:100 -t -w 32 -l 32 a.tif b.tif".split(), check=True)
    check(Path("b.tif").read_bytes(), np.asarray(image) / 255, tolerance=8)
    check(encode(image.convert("YCbCr"), "TIFF"), np.asarray(image) / 255, tolerance=4)
    for layout in LAYOUTS:
        check(tiff(np.asarray(image.convert("YCbCr")), 6, {530: [1, 1]}, **layout),
              np.asarray(image) / 255, tolerance=4)


def test_a_fax_that_has_lost_pixels_says_so():
    data = encode(noise("1", 200, 100), "TIFF", compression="group4")
    read(data[:1000] + bytes(100) + data[1100:], warning="damaged")


@pytest.mark.parametrize("values, photometric, tags", [
    ("u1", RGB, {259: [34712]}), ("u1", RGB, {259: [52546]}), ("u4", RGB, {339: [6] * 3}),
    ("u1", CMYK, {332: [2]}), ("u1", 10, {}), ("u2", 6, {530: [1, 1]}),
    ("u2", RGB, {258: [12] * 3, 259: [8], 317: [2]})])
def test_a_kind_that_cannot_be_read_is_not_called_damaged(values, photometric, tags):
    refused(tiff(shares(3).astype(values), photometric, tags), UNSUPPORTED)


def test_pixels_that_cannot_be_unpacked_are_damage():
    refused(tiff(as_bytes(shares(3)), RGB, {259: [8]}), CORRUPT)


def with_thumbnail(data, below, tags):
    first = struct.unpack("<I", data[4:8])[0]
    return add_directory(data, {256: [1], 257: [1], 258: [8], 262: [BLACK], 273: [16], 279: [1],
                                **({330: [first]} if below else {}), **tags},
                         following=0 if below else first)


def test_a_raw_file_is_refused_wherever_it_keeps_its_sensor_data():
    sensor = tiff(as_bytes(shares(1)), CFA)
    plain = tiff(as_bytes(shares(3)), RGB, {MAKE: [0]})
    for data in (sensor, with_thumbnail(sensor, True, {}), with_thumbnail(sensor, False, {}),
                 with_thumbnail(plain, True, {50706: [1]}), plain[:8] + b"CR\2\0" + plain[12:],
                 add_directory(plain, {MAKE: [0]})):
        assert "raw" in refused(data, UNSUPPORTED)


@pytest.mark.parametrize("below", [False, True])
def test_a_thumbnail_is_passed_over_for_its_picture(below):
    values = as_bytes(shares(3))
    data = with_thumbnail(tiff(values, RGB), below, {254: [1]})
    assert difference(read(data)[..., :3], values.astype(int)) == 0
