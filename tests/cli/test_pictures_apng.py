# SPDX-License-Identifier: MIT
"""APNG, against the standard's arithmetic, and against Pillow and ffmpeg."""
import io
import itertools
import struct
from pathlib import Path

import numpy as np
import pytest
import samples
from command import difference
from PIL import Image, ImageSequence
from reading import CORRUPT, LIMIT, attempt, memory_cap, play, read, refused, seen_difference
from samples import HEIGHT, WIDTH, apng, apng_with_ops, encode, noise, rgba
from test_pictures_animated import compare_two_loops
from test_pictures_coding import by_ffmpeg
from test_pictures_color import check_wide, srgb_of, wide_profile

OPS = list(itertools.product(range(3), range(2)))


@pytest.mark.parametrize("first, second", itertools.product(OPS, repeat=2))
def test_every_pair_of_disposals_and_blends(first, second):
    compare_two_loops(*apng_with_ops(first, second), 2)


@pytest.mark.parametrize("color_type, depth", samples.PNG_KINDS)
@pytest.mark.parametrize("interlaced, poster", [(False, True), (True, False)])
def test_every_colour_type_and_depth(color_type, depth, interlaced, poster):
    compare_two_loops(*apng_with_ops(color_type=color_type, depth=depth, interlaced=interlaced,
                                     poster=poster), 2)


@pytest.mark.parametrize("dispose", range(3))
def test_opaque_frames_leave_clear_what_they_do_not_cover(dispose):
    compare_two_loops(*apng_with_ops((dispose, 0), color_type=2), 0)
    compare_two_loops(*apng([(3, 4, 5, 6, 0, 0, 1, 9)] * 2, color_type=2, poster=True), 0)


@pytest.mark.parametrize("dispose, poster", itertools.product(range(3), (False, True)))
def test_pillow_agrees(dispose, poster):
    """Pillow mixes alpha as if it were a colour, so it cannot judge blending."""
    data = apng([(0, 0, WIDTH, HEIGHT, 0, 0, 1, 9), (2, 1, 17, 17, dispose, 0, 1, 9),
                 (0, 5, 9, 9, 0, 0, 1, 9)], poster=poster).data
    frames = [rgba(frame) for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]
    compare_two_loops(data, frames[poster:], 0)


@pytest.mark.parametrize("dispose, interlaced", itertools.product(range(3), (False, True)))
def test_ffmpeg_agrees(dispose, interlaced):
    data = apng_with_ops((0, 0), (dispose, 1), interlaced=interlaced).data
    Path("moving.png").write_bytes(data)
    raw = by_ffmpeg("-i moving.png -fps_mode passthrough -pix_fmt rgba")
    frames = np.frombuffer(raw, "u1").reshape(5, HEIGHT, WIDTH, 4).astype(int)
    compare_two_loops(data, list(frames), 3)


def timed(delays, **how):
    return apng([(0, 0, WIDTH, HEIGHT, 0, 0, *delay) for delay in delays], **how).data


@pytest.mark.parametrize("data, delays", [
    (timed([(0, 5), (1, 100), (2, 0), (65535, 1)]), [100, 100, 20, 65535000] * 2),
    (timed([(1, 60), (1, 30)], plays=1), [17, -1]),
    (timed([(3, 0), (4, 0)], plays=3), [30, 40, 30, 40, 30, -1]),
    (timed([(3, 0), (4, 0)], plays=2 ** 32 - 1), [30, 40] * 4),
    (timed([(3, 0)]), [-1]),
    (timed([(3, 0)], poster=True), [-1]),
], ids=lambda value: "")
def test_delays_and_plays(data, delays):
    assert [delay for _, delay in play(data, most=8)] == delays


def test_one_frame_is_shown_in_place_of_its_poster():
    data, screens = apng([(1, 2, 9, 9, 0, 0, 1, 1)], poster=True)
    assert seen_difference(read(data), screens[0]) == 0


def changing(index, offset, patch):
    def edit(chunks):
        kind, data = chunks[index]
        chunks[index] = kind, data[:offset] + patch + data[offset + len(patch):]
        return chunks
    return edit


def test_the_count_of_frames_that_a_pipe_leaves_is_not_believed():
    compare_two_loops(*apng_with_ops(edit=changing(0, 0, b"\xff" * 4)), 2)


def test_frames_with_no_actl_are_a_still():
    data, screens = apng_with_ops(edit=lambda chunks: chunks[1:])
    (got, delay), = play(data, most=2)
    assert (difference(got, screens[0]), delay) == (0, -1)


# The chunks are acTL, and then an fcTL and two of data for each frame.
@pytest.mark.parametrize("edit", [
    changing(4, 3, b"\x09"), changing(6, 3, b"\x09"), changing(4, 4, bytes(4)),
    changing(4, 15, b"\x05"), changing(4, 16, b"\xff" * 4), changing(4, 24, b"\3"),
    changing(4, 25, b"\2"), changing(1, 7, b"\1"), lambda chunks: chunks[:-2],
    lambda chunks: chunks[:4] + chunks[5:],
], ids="fcTL-order fdAT-order empty right below dispose blend small no-data no-fcTL".split())
def test_a_broken_animation_shows_its_default_image(edit):
    data, screens = apng_with_ops(edit=edit)
    (got, delay), = play(data, most=2, warning="animation is damaged")
    assert (difference(got, screens[0]), delay) == (0, -1)


@pytest.mark.parametrize("back", [13, 40], ids=["crc", "pixels"])
def test_a_damaged_later_frame_fails_when_its_turn_comes(back):
    data = bytearray(timed([(1, 9)] * 2))
    data[-back] ^= 1
    done = attempt(data, most=2)
    assert (done.returncode, len(done.stdout)) == (CORRUPT, 4 * (3 + WIDTH * HEIGHT))


@pytest.mark.parametrize("zeroes", [False, True])
@pytest.mark.parametrize("past", [4, 20, 50, 90])
def test_a_cut_off_file_loops_over_its_whole_frames_only_if_asked(past, zeroes):
    data, screens = apng_with_ops()
    cut = data[:[i for i in range(len(data)) if data.startswith(b"fcTL", i)][3] + past]
    cut = cut.ljust(len(data) * zeroes, b"\0")
    assert "cut off" in refused(cut, CORRUPT)
    frames = play(cut, most=6, accept_partial=True, warning="cut off")
    for (got, _), wanted in zip(frames, screens[:3] * 2, strict=True):
        assert seen_difference(got, wanted) <= 2


def test_the_limits_are_those_of_a_gif():
    def of_size(side):
        return samples.png_of((side, side), 6, 8, [])[:33] + small[33:]

    small = apng([(0, 0, 1, 1, 2, 0, 1, 9)] * 2, poster=True).data
    assert "16 megapixels" in refused(of_size(4097), LIMIT, size=(9, 9))
    assert "memory limit" in refused(of_size(1024), LIMIT, size=(9, 9), memory_limit=8 << 20)
    assert len(play(of_size(1024), size=(9, 9), memory_limit=9 << 20, most=2)) == 2


def test_a_file_larger_than_the_memory_plays_through():
    count, pixels = 3000, samples.png_pixels(rgba(noise("RGBA", 60, 60)), 8)
    chunks = [(b"acTL", struct.pack(">II", count, 1)), (b"IDAT", pixels)]
    for i in range(count):
        chunks += [(b"fcTL", struct.pack(">3I8x2H2B", 2 * i, 60, 60, 1, 9, 2, 1)),
                   (b"fdAT", struct.pack(">I", 2 * i + 1) + pixels)]
    data = samples.png_of((60, 60), 6, 8, chunks)
    assert len(data) > 12 << 20
    done = attempt(data, cap=memory_cap(4), most=count + 1, window=(0, 0, 1, 1))
    assert (done.returncode, len(done.stdout)) == (0, count * 16), done.stderr


def test_every_frame_gets_the_profile_once():
    data = encode(noise("RGB"), "PNG", save_all=True, append_images=[noise("RGB", seed=1)],
                  icc_profile=wide_profile())
    for (got, _), seed in zip(play(data, most=3), (0, 1, 0), strict=True):
        check_wide(got, rgba(noise("RGB", seed=seed)))


@pytest.mark.parametrize("depth, tolerance", [(8, 1), (16, 7)])
def test_every_frame_gets_the_gamma_once(depth, tolerance):
    """The screens have 8 bits, which near black are 13 steps of sRGB apart."""
    data, screens = apng_with_ops(color_type=2, depth=depth, interlaced=True,
                                  chunks=[(b"gAMA", struct.pack(">I", 100000))])
    compare_two_loops(data, [srgb_of(screen / 255) for screen in screens], tolerance)
