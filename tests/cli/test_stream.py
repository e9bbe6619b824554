# SPDX-License-Identifier: MIT
"""Frames that come one after another."""
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import (Listening, ctl, difference, peak_kib, pixels, refusal, render, run, start,
                     wait_until)
from PIL import Image
from samples import encode, noise


def flat(shade, kind, size=(8, 6)):
    return encode(Image.new("RGB", size, (shade,) * 3), kind)


def with_thumbnail(shade):
    small, whole = b"Exif\0\0" + flat(255, "JPEG"), flat(shade, "JPEG")
    return whole[:2] + b"\xff\xe1" + (len(small) + 2).to_bytes(2, "big") + small + whole[2:]


FRAMES = [
    (flat(10, "JPEG"), 10), (flat(20, "PNG", (16, 12)), 20), (flat(30, "PPM", (4, 3)), 30),
    (with_thumbnail(40), 40), (b"P5\n# a note\n4 3\n65535\n" + b"\x32\x32" * 12, 50),
    (b"P2 4 3 255\n" + b"60 " * 12, 60), (b"P4 4 3\n" + bytes(3), 255),
    (b"P7\nWIDTH 4\nHEIGHT 3\nDEPTH 3\nMAXVAL 255\nTUPLTYPE RGB\nENDHDR\n" + b"F" * 36, 70),
    (b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + flat(80, "JPEG") + b"\r\n", 80),
]


def received():
    return json.loads(ctl("status"))["frames"]["received"]


def test_each_frame_goes_up_as_it_comes_however_it_is_cut_and_the_last_stays():
    with Listening("show", "--stream", "-", "--listen") as running:
        pipe = running.process.stdin.fileno()
        for data, shade in FRAMES:
            for at in range(len(data)):
                os.write(pipe, data[at:at + 1])
                if at < 40 or at % 50 == 0:
                    wait_until(running.is_idle) if at < 3 else os.sched_yield()
            wait_until(lambda: abs(running.screen()[24, 32, 0] - shade) <= 1)
        running.process.stdin.close()
        running.process.stdin = None
        wait_until(running.is_idle)
        assert received() == len(FRAMES) and abs(running.screen()[24, 32, 0] - 80) <= 1
        assert running.finish() == (0, "")


def test_with_an_output_file_it_is_the_last():
    for count in range(1, len(FRAMES) + 1):
        data = b"".join(data for data, _ in FRAMES[:count])
        got = render("show", "--stream", "-", stdin=data, size=(4, 3))
        assert abs(got - FRAMES[count - 1][1]).max() <= 1


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "PPM"])
def test_a_broken_frame_is_skipped_wherever_it_comes(kind):
    good, other = (encode(noise("RGB", 64, 48, seed), kind) for seed in (0, 1))
    Path("good").write_bytes(good)
    expected = render("show", "good", size=(64, 48))
    half = len(other) // 2
    broken = [other[:half]] + ([other[:half] + other[-12:]] if kind != "PPM" else [])
    for data in [order for bad in broken for order in (bad + good, good + bad, bad * 9 + good)]:
        done = run("show", "--stream", "-", "--size", "64x48", "-o", "x.ppm", stdin=data)
        assert done.returncode == 0 and done.stderr.count(b"\n") <= 1
        assert difference(pixels("x.ppm"), expected) == 0


@pytest.mark.parametrize("kind, lacks", [("JPEG", 2), ("PNG", 12)])
def test_frames_need_no_end_marker_and_outlive_a_cut_header(kind, lacks):
    first, second = flat(10, kind), flat(20, kind)
    for data in first[:-lacks] + second[:-lacks], first + first[:200][:-30] + second:
        done = run("show", "--stream", "-", "--size", "8x6", "-o", "x.ppm", stdin=data)
        assert done.returncode == 0 and difference(pixels("x.ppm"), np.full((6, 8, 3), 20)) <= 1


def test_no_frame_at_all_is_an_error():
    for how in ("-o", "x.png"), ("--device", "memory"):
        assert "image2pipe" in refusal("show", "--stream", "-", *how, stdin=b"\0\0\0 ftypisom")


def test_it_drops_frames_rather_than_lag():
    frames = [flat(shade, "PNG", (2000, 2000)) for shade in (100, 200)]
    with Listening("show", "--stream", "-", "--listen") as running:
        running.process.stdin.write(frames[0] * 299 + frames[1])
        running.process.stdin.flush()
        wait_until(lambda: running.screen()[24, 32, 0] == 200)
        counts = json.loads(ctl("status"))["frames"]
    assert counts["received"] == 300 and 0 < counts["shown"] < 100


def test_memory_does_not_depend_on_the_length():
    frame = encode(noise("RGB", 320, 240), "PPM")
    few, many = (peak_kib("show", "--stream", "-", "-o", "x.ppm", stdin=frame * count)
                 for count in (20, 1000))
    assert many - few < 2048


def test_without_the_option_it_shows_the_first_and_gives_a_hint():
    with start("show", "-", "--size", "8x6", "-o", "x.ppm", stdout=subprocess.DEVNULL) as process:
        process.stdin.write(flat(10, "PNG") + flat(20, "PNG") * 2)
        process.stdin.flush()
        assert process.wait(60) == 0 and b"--stream -" in process.stderr.read()
    assert difference(pixels("x.ppm"), np.full((6, 8, 3), 10)) == 0


def test_a_named_pipe_may_have_no_writer_yet_and_then_one_after_another():
    os.mkfifo("camera")
    with Listening("show", "--stream", "camera", "--listen") as running:
        for shade, power in (10, "on"), (20, "on"), (30, "off"):
            ctl("power", power)
            Path("camera").write_bytes(flat(shade, "PNG"))
            wait_until(lambda: received() == shade // 10)
            ctl("power", "on")
            wait_until(lambda: not run("ctl", "screenshot", "a.ppm").returncode)
            wait_until(lambda: running.screen()[24, 32, 0] == shade)
