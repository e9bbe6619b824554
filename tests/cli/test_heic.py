# SPDX-License-Identifier: MIT
"""HEIC, and the container that it shares with AVIF. Expected pixels come from H.273 and HEIF."""
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import difference, needs
from isobmff import (box, coded, colors, crop, grid, having, lay_out, mirror, role, shown_gray,
                     turn)
from reading import CORRUPT, UNSUPPORTED, attempt, read, refused, seen_difference

pytestmark = needs("HEIF", "AVIF")
ALPHA = {"hvc1": "urn:mpeg:hevc:2015:auxid:1",
         "av01": "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"}
LEVELS = np.random.default_rng(1).integers(0, 256, (64, 96))
both = pytest.mark.parametrize("codec", ["hvc1", "av01"])


def version(package):
    text = subprocess.check_output(["pkg-config", "--modversion", package], text=True)
    return tuple(map(int, text.split(".")))


def stored(levels, depth, full_range, span=219):
    scale = (2 ** depth - 1) / 255 if full_range else 2 ** (depth - 8) * span / 255
    return np.round(levels * scale + (0 if full_range else 16 << depth - 8))


@both
@pytest.mark.parametrize("depth", [8, 10, 12])
@pytest.mark.parametrize("full_range", [False, True])
def test_gray_runs_from_black_to_white(codec, depth, full_range):
    item = coded([stored(LEVELS, depth, full_range)], codec, depth, full_range)
    for each in item, having(item, colors(full_range)):
        assert difference(read(lay_out(each)), shown_gray(LEVELS)) <= (depth == 8)


@both
@pytest.mark.parametrize("depth", [8, 10])
@pytest.mark.parametrize("full_range", [False, True])
@pytest.mark.parametrize("matrix, red, blue", [(1, .2126, .0722), (6, .299, .114),
                                               (9, .2627, .0593)])
def test_colours_follow_their_matrix_and_range(codec, depth, full_range, matrix, red, blue):
    rgb = np.random.default_rng(2).integers(0, 256, (64, 96, 3))
    luma = rgb @ [red, 1 - red - blue, blue]
    chroma = [(rgb[..., 2] - luma) / (2 - 2 * blue), (rgb[..., 0] - luma) / (2 - 2 * red)]
    planes = [stored(luma, depth, full_range)] + [
        np.minimum(stored(each, depth, full_range, 224) - stored(0, depth, full_range) +
                   2 ** (depth - 1), 2 ** depth - 1) for each in chroma]
    item = having(coded(planes, codec, depth, full_range), colors(full_range, matrix))
    assert difference(read(lay_out(item))[..., :3], rgb) <= 3


@both
@pytest.mark.parametrize("depth", [8, 10])
def test_every_turn_and_mirror_of_a_crop(codec, depth):
    item = coded([stored(LEVELS, depth, True)], codec, depth)
    for quarters in range(4):
        for axis in (), (0,), (1,):
            data = lay_out(having(item, crop(50, 30, 7, -4), turn(quarters), *map(mirror, axis)))
            expected = np.flip(np.rot90(LEVELS[13:43, 30:80], quarters), axis)
            assert difference(read(data), shown_gray(expected)) == 0


@both
def test_a_turn_may_be_listed_before_the_size(codec):
    kind, data, (settings, size) = coded([LEVELS], codec)
    got = read(lay_out((kind, data, [settings, turn(3), size])))
    assert difference(got, shown_gray(np.rot90(LEVELS, 3))) == 0


def test_a_heic_is_changed_in_the_order_of_its_boxes():
    item = having(coded([LEVELS], "hvc1"), mirror(1), turn(1), crop(30, 50, 7, -4))
    assert difference(read(lay_out(item)), shown_gray(np.rot90(LEVELS[:, ::-1])[19:69, 24:54])) == 0


@both
@pytest.mark.parametrize("depth", [8, 10])
@pytest.mark.parametrize("premultiplied", [False, True])
def test_alpha_turns_with_its_picture(codec, depth, premultiplied):
    alpha = LEVELS[::-1]
    luma = stored(LEVELS * alpha / 255 if premultiplied else LEVELS, depth, True)
    neutral = np.full_like(luma, 2 ** (depth - 1))
    mask = having(coded([stored(alpha, depth, True)], codec, depth), role(ALPHA[codec]), turn(1))
    for planes in [luma], [luma, neutral, neutral]:
        data = lay_out(having(coded(planes, codec, depth), colors(True), turn(1)), mask,
                       references=[("auxl", 2, 1)] + [("prem", 1, 2)] * premultiplied)
        assert seen_difference(read(data), np.rot90(shown_gray(LEVELS, alpha))) <= 2


@both
@pytest.mark.parametrize("full_range", [False, True])
@pytest.mark.parametrize("count", [1, 3])
def test_a_grid_is_put_together_and_then_turned(codec, full_range, count):
    tiles = [having(coded([stored(each, 8, full_range), *np.full((count - 1, 64, 96), 128)], codec,
                          8, full_range), colors(full_range)) for each in (LEVELS, 255 - LEVELS)]
    data = lay_out(having(grid(2, 180, 64), colors(full_range), turn(3)), *tiles,
                   references=[("dimg", 1, 2, 3)])
    expected = np.rot90(np.hstack([LEVELS, 255 - LEVELS])[:, :180], 3)
    assert difference(read(data), shown_gray(expected)) <= 2


def test_a_recent_iphone_picture_is_shown_or_names_the_version_that_it_needs():
    item = coded([LEVELS], "hvc1")
    data = lay_out(item, having(item, role("urn:com:apple:photo:2020:aux:hdrgainmap")),
                   ("tmap", bytes(62), item[2][1:]),
                   references=[("auxl", 2, 1, 3), ("dimg", 3, 1, 2)])
    if version("libheif") < (1, 18):
        assert "libheif 1.18 or later" in refused(data, UNSUPPORTED)
    else:
        assert difference(read(data), shown_gray(LEVELS)) == 0


def test_a_missing_decoder_names_its_plugin(monkeypatch):
    if not any(Path("/usr/lib").glob("*/libheif/plugins/libheif-libde265.so")):
        pytest.skip("this libheif has its decoder built in")
    monkeypatch.setenv("LIBHEIF_PLUGIN_PATH", str(Path.cwd()))
    assert "libheif-plugin-libde265" in refused(lay_out(coded([LEVELS], "hvc1")), UNSUPPORTED)


@both
def test_a_kind_that_the_library_does_not_know_is_not_called_damaged(codec):
    item = coded([LEVELS], codec)
    refused(lay_out(("next", item[1], item[2][1:]), item), UNSUPPORTED)


def test_a_heic_that_is_predicted_from_another_is_not_shown_without_it():
    item = coded([LEVELS], "hvc1")
    refused(lay_out(item, item, references=[("pred", 1, 2)]), UNSUPPORTED)


@both
def test_a_file_is_cut_off_wherever_it_ends_but_may_have_a_trailer(codec):
    data = lay_out(coded([LEVELS], codec))
    for length in 60, data.index(b"mdat") - 4, len(data) - 1:
        assert "cut off" in refused(data[:length], CORRUPT)
    for trailer in box("sefd", b"maker"), b"\0":
        assert difference(read(data + trailer), shown_gray(LEVELS)) == 0


def test_a_heic_with_half_of_its_picture_missing_is_not_shown():
    kind, data, properties = coded([LEVELS], "hvc1")
    done = attempt(lay_out((kind, data[:len(data) // 2], properties)))
    assert done.returncode in (CORRUPT, UNSUPPORTED)
