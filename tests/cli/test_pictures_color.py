# SPDX-License-Identifier: MIT
"""ICC profiles that are written here, so that the right colours follow from a formula."""
import itertools
import struct

import numpy as np
import pytest
import samples
from command import difference
from PIL import Image, ImageCms
from reading import play, read
from samples import encode, noise, rgba

D50 = np.array([0.9642, 1, 0.8249])
# The primaries in XYZ, a row each, adapted to D50.
SRGB = np.array([[0.4361, 0.2225, 0.0139], [0.3851, 0.7169, 0.0971], [0.1431, 0.0606, 0.7141]])
P3 = np.array([[0.5151, 0.2412, -0.0011], [0.2920, 0.6922, 0.0419], [0.1571, 0.0666, 0.7841]])


def fixed(values):
    return np.rint(np.multiply(values, 65536)).astype(">i4").tobytes()


def profile(device, space, tags, padding=0):
    tags = {b"wtpt": b"XYZ \0\0\0\0" + fixed(D50), **tags,
            b"junk": np.random.default_rng(0).bytes(400 + padding)}
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += struct.pack(">4sII", name, 132 + 12 * len(tags) + len(body), len(data))
        body += data
    head = struct.pack(">I4xI4s4s4s12x4s28x", 128 + len(table + body), 0x02100000, device, space,
                       b"XYZ ", b"acsp")
    return (head + fixed(D50)).ljust(128, b"\0") + table + body


def curve(gamma):
    return struct.pack(">4s4xIH2x", b"curv", 1, int(gamma * 256))


def wide_profile(padding=0, more=()):
    tags = {b"%cXYZ" % name: b"XYZ \0\0\0\0" + fixed(xyz) for name, xyz in zip(b"rgb", P3)}
    curves = {name: curve(2) for name in (b"rTRC", b"gTRC", b"bTRC")}
    return profile(b"mntr", b"RGB ", {**tags, **curves, **dict(more)}, padding)


def gray_profile():
    return profile(b"mntr", b"GRAY", {b"kTRC": curve(1)})


def ink_profile():
    """A full ink holds back half of the light."""
    corners = [(1 - np.add(inks[:3], inks[3]) / 2) @ SRGB
               for inks in itertools.product((0, 1), repeat=4)]
    table = np.rint(np.multiply(corners, 32768)).astype(">u2").tobytes()
    ramp = struct.pack(">HH", 0, 65535)
    lut = (struct.pack(">4s4x4B", b"mft2", 4, 3, 2, 0) + fixed(np.eye(3)) +
           struct.pack(">HH", 2, 2) + ramp * 4 + table + ramp * 3)
    return profile(b"scnr", b"CMYK", {b"A2B0": lut})


def srgb_of(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light < 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def check_wide(got, stored):
    expected = srgb_of((stored[..., :3] / 255) ** 2 @ P3 @ np.linalg.inv(SRGB))
    assert difference(got[..., :3], expected) <= 2 < difference(stored[..., :3], expected)
    assert difference(got[..., 3], stored[..., 3]) == 0


@pytest.mark.parametrize("kind, mode, padding", [
    ("JPEG", "RGB", 0), ("JPEG", "RGB", 150000), ("JPEG", "L", 0), ("PNG", "RGBA", 0),
    ("PNG", "P", 0), ("WEBP", "RGBA", 0),
])
def test_rgb(kind, mode, padding):
    data = encode(noise(mode), kind, icc_profile=wide_profile(padding))
    stored = samples.by_pillow(data).pixels
    assert difference(read(data, ignore_profile=True), stored) == 0
    check_wide(read(data), stored)
    check_wide(read(data, size=(9, 7)), read(data, size=(9, 7), ignore_profile=True))


def test_every_frame_is_converted_once():
    data = encode(noise("RGB"), "WEBP", save_all=True, append_images=[noise("RGB", seed=1)],
                  icc_profile=wide_profile(), lossless=True)
    for (got, _), seed in zip(play(data, most=3), (0, 1, 0), strict=True):
        check_wide(got, rgba(noise("RGB", seed=seed)))


@pytest.mark.parametrize("kind, mode", [("JPEG", "L"), ("PNG", "LA")])
def test_gray(kind, mode):
    data, stored = samples.by_pillow(encode(noise(mode), kind, icc_profile=gray_profile()))
    expected = np.dstack([srgb_of(stored[..., :3] / 255), stored[..., 3]])
    assert difference(read(data), expected) <= 1


def test_inks():
    inks = np.random.default_rng(0).integers(0, 170, (5, 6, 4)).repeat(8, 0).repeat(8, 1)
    data = encode(Image.fromarray(inks.astype("u1"), "CMYK"), "JPEG", quality=100,
                  icc_profile=ink_profile())
    light = 1 - (inks[..., :3] + inks[..., 3:]) / 510
    assert difference(read(data)[..., :3], srgb_of(light)) <= 2
    assert difference(read(data, size=(6, 5))[..., :3], srgb_of(light)[::8, ::8]) <= 2
    plain = (255 - inks[..., :3]) * (1 - inks[..., 3:] / 255)
    assert difference(read(data, ignore_profile=True)[..., :3], plain) <= 1


def test_srgb_changes_no_pixel():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert difference(read(encode(noise("RGB"), "PNG", icc_profile=srgb)), rgba(noise("RGB"))) == 0


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("bad", [b"junk" * 99, wide_profile()[:200], gray_profile(), ink_profile()],
                         ids=["junk", "cut", "gray", "inks"])
def test_a_profile_that_cannot_be_used_is_only_warned_of(kind, bad):
    data = encode(noise("RGB"), kind, icc_profile=bad)
    assert difference(read(data, warning="colour profile"), read(data, ignore_profile=True)) == 0


def with_cicp(color, codes, **how):
    data = encode(Image.new("RGB", (8, 8), color), "PNG", **how)
    return data[:33] + samples.png_chunk(b"cICP", bytes(codes)) + data[33:]


@pytest.mark.parametrize("color, codes, expected", [
    ((204, 76, 51), (12, 13, 0, 1), (221, 64, 37)),
    ((204, 76, 51), (1, 13, 0, 1), (204, 76, 51)),
    ((16, 235, 126), (1, 13, 0, 0), (0, 255, 128)),
    # In PQ, 112 is 49.4 cd/m², and white is 203.
    ((112, 112, 112), (9, 16, 0, 1), (135, 135, 135)),
])
def test_cicp_is_converted_and_wins_over_a_profile(color, codes, expected):
    for how in {}, {"icc_profile": wide_profile()}:
        assert difference(read(with_cicp(color, codes, **how))[0, 0, :3], np.array(expected)) <= 1
    assert tuple(read(with_cicp(color, codes), ignore_profile=True)[0, 0, :3]) == color


def test_a_coding_that_is_not_known_gets_a_warning():
    play(with_cicp((1, 2, 3), (200, 13, 0, 1)), warning="colours may be off")


@pytest.mark.parametrize("space, index, expected", [
    (0xffff, b"R03", (53, 161, 60)), (1, b"R98", (100, 160, 70)), (0xffff, b"R98", (100, 160, 70))])
def test_adobe_rgb_that_only_exif_tells_of(space, index, expected):
    tags = b"Exif\0\0MM\0*" + struct.pack(
        ">I HHHIII HHHIH2xHHIII HHHI4sI", 8, 1, 0x8769, 4, 1, 26, 0,
        2, 0xa001, 3, 1, space, 0xa005, 4, 1, 56, 0, 1, 1, 2, 4, index, 0)
    data = encode(Image.new("RGB", (8, 8), (100, 160, 70)), "JPEG", quality=100, exif=tags)
    assert difference(read(data)[0, 0, :3], np.array(expected)) <= 2
