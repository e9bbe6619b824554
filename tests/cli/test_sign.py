# SPDX-License-Identifier: MIT
"""One scene lives through every slide and frame, and costs only what changes."""
import re
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from command import (BUILD, ROOT, SCANOUT, Listening, ctl, difference, draw, needs, peak_kib,
                     render, wait_until)
from isobmff import sequence
from PIL import Image
from test_avif import SHOTS
from test_recovery import BLUE, GREEN, RED, await_color, save, unsanitized
from test_stream import flat

traced = pytest.mark.skipif(not shutil.which("strace") or "sanitized" in str(BUILD),
                            reason="it needs strace, and no sanitizer")
BAR = "image ${picture.path} 0 0 size=64x40\nanimate x 64 %s\nrect 0 44 ${x} 4 white\n"


def bar():
    return int((Listening.screen()[46, :, 0] > 127).sum())


def trace(calls, *arguments, follow=True, stdin=None):
    with subprocess.Popen(["strace", "-fo" if follow else "-o", "calls", "-e", f"trace={calls}",
                           SCANOUT, *map(str, arguments), "--device", "memory", "--size", "64x48"],
                          stdin=subprocess.PIPE, start_new_session=True) as process:
        if stdin:
            stdin(process.stdin)
    assert process.returncode == 0
    return Path("calls").read_text()


@pytest.mark.parametrize("source", [["a.png", "b.png"], ["a.png", "b.png", "--fade", 0.1],
                                    ["--stream", "-"]], ids=["cut", "fade", "stream"])
def test_a_motion_that_has_ended_does_not_start_again(source):
    save("a.png", RED), save("b.png", GREEN)
    Path("scene").write_text(BAR % 1)
    with Listening("show", *source, "--scene", "scene", "--listen") as running:
        def go_to(name):
            if "--stream" in source:
                running.process.stdin.write(Path(name).read_bytes()), running.process.stdin.flush()
            elif name != "a.png":
                ctl("next")
        go_to("a.png")
        await_color(RED)
        wait_until(lambda: bar() == 64)
        go_to("b.png")
        await_color(GREEN)
        assert bar() == 64


def test_restart_starts_a_motion_again_when_its_value_changes():
    save("a.png", RED), save("b.png", GREEN)
    Path("scene").write_text(BAR % "1 restart=${picture.path}${round}")
    with Listening("show", "a.png", "b.png", "--scene", "scene", "--listen"):
        wait_until(lambda: bar() == 64)
        ctl("set", "other", "1")
        assert bar() == 64
        for command in ["next"], ["set", "round", "2"]:
            ctl(*command)
            wait_until(lambda: bar() < 64)
            wait_until(lambda: bar() == 64)


def test_a_set_may_read_the_picture():
    save("a.png", RED), save("b.png", GREEN)
    Path("scene").write_text("set p ${picture.path}\nset q ${p}\nimage ${q} 0 0")
    with Listening("show", "a.png", "b.png", "--scene", "scene", "--listen"):
        for shade in RED, GREEN, RED:
            await_color(shade)
            ctl("next")


@traced
def test_a_stream_opens_its_wallpaper_as_often_for_many_frames_as_for_one():
    save("wall.png", BLUE)
    Path("scene").write_text("image wall.png 0 0\nimage ${picture.path} 0 0")

    def opens(count):
        def feed(pipe):
            for shade in range(count):
                pipe.write(flat(shade, "PNG")), pipe.flush()
                time.sleep(0.3 if not shade else 0.04)
            time.sleep(0.2)
        return trace("/^open", "show", "--stream", "-", "--scene", "scene", "--once",
                     stdin=feed).count("wall.png")
    assert 0 < opens(20) == opens(1)


@traced
def test_a_frame_that_only_moves_starts_no_thread():
    save("a.png", RED)
    Path("scene").write_text("animate x 60 0.5 repeat=loop\nimage a.png ${x} 0 rotate=${x}\n"
                             "spinner 9 9 8 white\ntext \"far too long to fit in here\" 0 30 white "
                             "size=12 width=60 overflow=scroll")
    assert 0 < len(re.findall(r"clone3?\(", trace("/^clone", "draw", "scene", "--duration", 1))) < 8


@traced
@needs("TEXT")
def test_the_event_loop_does_not_look_at_a_font_for_each_layout():
    shutil.copy(subprocess.check_output(["fc-match", "-f", "%{file}", "sans"]), "own.ttf")
    Path("scene").write_text("animate n 99 1 digits=2\ntext ${n} 0 0 white font=own.ttf")
    calls = trace("%file", "draw", "scene", "--duration", 1, follow=False)
    assert re.findall(r"^(\w+)\(.*own\.ttf", calls, re.M) in (["open"], ["openat"])


@needs("AVIF")
def test_an_animated_avif_keeps_one_converter():
    Path("a.avif").write_bytes(sequence(SHOTS, "--timescale", "100", "--duration", "7"))
    with Listening("show", "a.avif", "--listen") as running:
        def converter_after_a_change():
            before = running.screen()
            wait_until(lambda: (running.screen() != before).any())
            return subprocess.check_output(["pgrep", "-P", str(running.process.pid)])
        converters = {converter_after_a_change() for _ in range(10)}
    assert [len(each.split()) for each in converters] == [1]


@unsanitized
def test_pictures_that_a_clock_names_are_let_go():
    for tenth in range(10):
        Image.new("RGB", (1280, 1024), (tenth * 20, 0, 0)).save(f"{tenth}.jpg")

    def peak(form):
        Path("scene").write_text(f"clock s {form}\nimage ${{s}}.jpg 0 0")
        return peak_kib("draw", "scene", "--device", "memory", "--size", "1280x1024", "--duration",
                        1.5)
    # Each picture is 5 MiB, and so is a second buffer.
    assert peak("%1N") < peak("0") + 5 * 5120


@pytest.mark.parametrize("more", ["", "blur=3", "radius=20 tint=red"])
def test_a_huge_picture_at_an_angle_costs_what_shows(more):
    save("t.png", RED)
    Path("scene").write_text(f"image t.png 50% 50% anchor=center size=16000x16000 rotate=10 {more}")
    assert peak_kib("draw", "scene", "--size", "320x240", "-o", "x.ppm") < 48 << 10


@pytest.mark.parametrize("x, y, angle", [(40, 30, 10), (-200, 130, 77), (330, -90, 200),
                                         (-440, 30, -45)])
def test_the_part_of_a_turned_picture_that_shows_is_in_its_place(x, y, angle):
    rows, columns = np.mgrid[:900, :901]

    def shade(across, down):
        return np.dstack([128 + 100 * np.sin(across / 9), 128 + 100 * np.sin(down / 9), across / 4])
    Image.fromarray(shade(columns, rows).round().astype("u1")).save("t.png")
    got = draw(f"image t.png {x - 450} {y - 450} rotate={angle}", size=(80, 60))
    down, across = np.mgrid[:60, :80] + 0.5 - np.reshape([y, x + 0.5], (2, 1, 1))
    cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    across, down = across * cosine + down * sine + 450, down * cosine - across * sine + 449.5
    inside = (np.minimum(across, down) > 1) & (np.maximum(across, down) < 898)
    assert inside.sum() > 2000 and difference(got[inside], shade(across, down)[inside]) < 2.5


def test_the_example_has_its_slide_in_one_area():
    save("a.png", GREEN)
    sign = render("show", "a.png", "--scene", ROOT / "examples/sign.scene", size=(1000, 600))
    rows, columns = np.nonzero((sign == GREEN).all(axis=2))
    # The scene puts it at 2.5% 4.5%, with size=68%x81%.
    assert (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1) == (25, 27, 680, 486)
