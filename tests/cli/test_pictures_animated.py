# SPDX-License-Identifier: MIT
"""Later frames, against ImageMagick for GIF and against libwebp's own player for WebP."""
import io
import itertools
import subprocess

import numpy as np
import pytest
import samples
from command import difference
from PIL import Image, ImageSequence
from reading import CORRUPT, attempt, memory_cap, play, seen_difference
from samples import HEIGHT, WIDTH


def coalesce(data):
    """Pillow departs from browsers in what it clears to, and ImageMagick does not."""
    command = "convert gif:- -alpha set -background none -coalesce -depth 8 rgba:-"
    done = subprocess.run(command.split(), input=data, capture_output=True, check=True)
    return list(np.frombuffer(done.stdout, "u1").reshape(-1, HEIGHT, WIDTH, 4).astype(int))


def compare_two_loops(data, expected, tolerance):
    frames = play(data, most=2 * len(expected))
    assert len(frames) == 2 * len(expected) > 2
    for (got, _), wanted in zip(frames, expected * 2):
        assert seen_difference(got, wanted) <= tolerance


@pytest.mark.parametrize("first, second", itertools.product(range(4), repeat=2))
def test_every_pair_of_gif_disposals(first, second):
    data = samples.gif_with_disposals(first, second)
    compare_two_loops(data, coalesce(data), 0)


@pytest.mark.parametrize("first, second", itertools.product(range(4), repeat=2))
def test_every_pair_of_webp_disposals_and_blends(first, second):
    data = samples.webp_with_flags(first, second)
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(data)))
    compare_two_loops(data, [samples.rgba(frame) for frame in frames], 4)


def test_later_frames_are_cropped_and_scaled_like_the_first():
    data = samples.gif_with_disposals(1, 3)
    how = {"crop": (2, 1, 16, 16), "size": (7, 30), "window": (1, 2, 5, 20)}
    for (got, _), frame in zip(play(data, most=5, **how), coalesce(data), strict=True):
        still = samples.encode(Image.fromarray(frame.astype("u1")), "PNG")
        assert difference(got, play(still, **how)[0][0]) == 0


def gif_of(hundredths, repeats):
    return samples.gif((4, 4), [(0, 0, 4, 4, 1, delay, False) for delay in hundredths], repeats)


def webp_of(milliseconds, plays):
    return samples.webp([(0, 0, 4, 4, 0, delay) for delay in milliseconds], plays)


@pytest.mark.parametrize("data, delays", [
    (gif_of([0, 1, 2, 65535], 0), [100, 100, 20, 655350] * 2),
    (gif_of([3, 4], None), [30, -1]),
    (gif_of([0, 0], None), [100, -1]),
    (gif_of([3, 4], 2), [30, 40, 30, 40, 30, -1]),
    (gif_of([3], 0), [-1]),
    (webp_of([0, 10, 11, 70000], 0), [100, 100, 11, 70000] * 2),
    (webp_of([30, 40], 1), [30, -1]),
    (webp_of([30, 40], 3), [30, 40, 30, 40, 30, -1]),
    (webp_of([30], 0), [-1]),
], ids=lambda value: "")
def test_delays_and_loops(data, delays):
    assert [delay for _, delay in play(data, most=8)] == delays


def test_a_damaged_later_frame_fails_when_its_turn_comes():
    data = gif_of([3, 4], 0)
    done = attempt(data[:-8] + b"\xff" * 6 + data[-2:], most=2)
    assert (done.returncode, len(done.stdout)) == (CORRUPT, 4 * (3 + 16))


@pytest.mark.parametrize("kind", ["GIF", "WEBP"])
def test_a_file_larger_than_the_memory_plays_through(kind):
    count = 30000
    if kind == "GIF":
        one = samples.gif((60, 60), [(0, 0, 60, 60, 3, 5, False)])
        data = one[:13] + one[13:-1] * count + b";"
    else:
        one = samples.webp([(0, 0, WIDTH, HEIGHT, 0, 50)], plays=1)
        data = samples.riff_chunk(b"RIFF", one[8:44] + one[44:] * count)
    assert len(data) > 12 << 20
    done = attempt(data, cap=memory_cap(4), most=count + 1, window=(0, 0, 1, 1))
    assert (done.returncode, len(done.stdout)) == (0, count * 16), done.stderr
