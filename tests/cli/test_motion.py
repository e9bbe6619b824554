# SPDX-License-Identifier: MIT
"""Scenes that move, the shipped themes, and scenes that are not what their writer meant."""
import ctypes
import os
import select
import time
from pathlib import Path

import numpy as np
import pytest
from command import (ROOT, Listening, ctl, difference, draw, random_picture, refusal, render,
                     run, wait_until)
from PIL import Image

IN_ACCESS = 1
THEMES = sorted((ROOT / "systemd/themes").glob("*.scene"))


def test_time_renders_any_moment():
    scene = "animate x 100% 4 ease=in\nrect 0 0 ${x} 1 white"
    for seconds in 0, 1, 3, 4, 80000:
        lit = draw(scene, "--time", seconds, size=(160, 1))[0, :, 0] > 0
        assert lit.sum() == 160 * min(seconds / 4, 1) ** 2


def save_frames(count):
    for number in range(count):
        Image.new("RGB", (4, 4), (number * 20, 255, 0)).save(f"f-{number:02}.png")
    return f"animate n {count} 0.4 repeat=loop digits=2\nimage f-${{n}}.png 0 0 size=64x48"


def test_a_sequence_shows_the_frame_of_its_time():
    scene = save_frames(10)
    assert [draw(scene, "--time", t, size=(2, 2))[0, 0, 0] for t in (0, 0.119, 0.12, 0.79)] == \
        [0, 40, 60, 180]


def test_the_frames_of_a_sequence_are_read_once():
    Path("a.scene").write_text(save_frames(4).replace("64x48", "3000x2000"))
    libc = ctypes.CDLL(None)
    watcher = libc.inotify_init1(os.O_NONBLOCK)
    with Listening("draw", "a.scene", "--listen", size=(1500, 1000)) as running:
        def see_every_frame():
            seen = set()
            wait_until(lambda: seen.add(running.screen()[0, 0, 0]) or len(seen) == 4)
        see_every_frame()
        assert libc.inotify_add_watch(watcher, b"f-01.png", IN_ACCESS) >= 0
        time.sleep(0.5)
        see_every_frame()
        assert not select.select([watcher], [], [], 0)[0]
    os.close(watcher)


def test_all_at_rest_has_no_wake_ups():
    Path("a.scene").write_text("animate x 64 0.2\nrect 0 0 ${x} 48 white")
    with Listening("draw", "a.scene", "--listen") as running:
        wait_until(lambda: running.screen().min() == 255)
        wait_until(running.is_idle)
        status = Path(f"/proc/{running.process.pid}/status")
        before = status.read_text().split("voluntary_ctxt_switches")[1]
        time.sleep(0.5)
        assert status.read_text().split("voluntary_ctxt_switches")[1] == before


def test_load_can_fade():
    Path("a.scene").write_text("background red")
    Path("b.scene").write_text("background blue")
    with Listening("draw", "a.scene", "--listen") as running:
        ctl("load", "b.scene", "--fade", 3)
        seen = set()
        wait_until(lambda: seen.add(tuple(running.screen()[0, 0])) or (0, 0, 255) in seen)
    assert any(0 < blue < 255 for _, _, blue in seen)
    assert all(green == 0 and abs(red + blue - 255) <= 1 for red, green, blue in seen)


def test_the_built_in_theme_eases_its_bar():
    with Listening("splash", size=(400, 300)) as splash:
        widths = set()
        for target in [100, 1] * 20:
            ctl("progress", target)
            widths.add((splash.screen()[246, 140:260, 0] > 200).sum())
        assert len(widths) > 2


def test_an_angle_turns_a_picture_clockwise_about_its_box():
    Image.new("RGB", (60, 10), "white").save("a.png")
    got = draw("image a.png 20 45 rotate=30", size=(100, 100))[..., 0]
    y, x = np.mgrid[:100, :100] - 49.5
    along, across = x * 3 ** 0.5 / 2 + y / 2, y * 3 ** 0.5 / 2 - x / 2
    expected = np.clip(30.5 - abs(along), 0, 1) * np.clip(5.5 - abs(across), 0, 1) * 255
    assert difference(got, expected) <= 2


@pytest.mark.parametrize("angle", [90, 180, 270, -90, 450])
@pytest.mark.parametrize("given", ["", "set a {}\n"])
def test_a_needle_keeps_its_shape_at_a_quarter_turn(angle, given):
    expected = np.zeros((40, 40, 3))
    expected[2:38, 18:22] = random_picture("a.png", 2, 18, "RGB").repeat(2, 0).repeat(2, 1)
    got = draw(given.format(angle) + "image a.png 20 20 size=4x36 anchor=center filter=nearest "
               "rotate=${a}", *([] if given else [f"--set=a={angle}"]), size=(40, 40))
    assert difference(got, np.rot90(expected, -angle // 90)) == 0


@pytest.mark.parametrize("options, before, after", [
    ("rotate=90", 1, 0), ("turn=90", 1, 0), ("turn=180", 2, 0), ("turn=-90", 3, 0),
    ("turn=${a}", 1, 0), ("turn=${unset}", 0, 0), ("turn=270 rotate=180", 1, 0),
    ("turn=90 rotate=${a}", 1, 1),
])
def test_a_turn_comes_before_the_fit(options, before, after):
    turned = np.rot90(random_picture("a.png", 2, 6, "RGB"), -before)
    expected = np.zeros((40, 40, 3))
    expected[2:38, 14:26] = turned.repeat(36 // turned.shape[0], 0).repeat(12 // turned.shape[1], 1)
    got = draw(f"image a.png 20 20 size=12x36 anchor=center filter=nearest {options}",
               "--set=a=90", size=(40, 40))
    assert difference(got, np.rot90(expected, -after)) == 0


def test_a_turn_is_by_quarters_and_may_still_name_a_file():
    picture = random_picture("turn=1.png", 4, 4, "RGB")
    assert difference(draw("image turn=1.png 0 0", size=(4, 4)), picture) == 0
    assert "rotate= takes any angle" in refusal("draw", "-", "-o", "a.png",
                                                stdin=b"image a.png 0 0 turn=45")


def test_one_side_gives_the_other_and_a_tint_keeps_the_alpha():
    alpha = random_picture("a.png", 40, 20)[..., 3:]
    both = draw("image a.png 0 0 size=100x50", size=(120, 60))
    for size in "100x", "x50", "100pxx":
        assert (draw(f"image a.png 0 0 size={size}", size=(120, 60)) == both).all()
    tinted = draw("image a.png 0 0 tint=#ff8000", size=(40, 20))
    assert difference(tinted, alpha / 255 * [255, 128, 0]) <= 1


def test_hard_polygons_leave_no_seam():
    halves = "3.3 2.1 60.7 9.5 41.2 44.9", "41.2 44.9 7.5 38.5 3.3 2.1"
    parts = draw("".join(f"polygon {half} #fff8 smooth=no\n" for half in halves), size=(64, 48))
    whole = draw("polygon 3.3 2.1 60.7 9.5 41.2 44.9 7.5 38.5 #fff8 smooth=no", size=(64, 48))
    assert (parts == whole).all() and set(whole.flat) == {0, 0x88}


def test_words_as_people_type_them():
    typed = draw("rect 32px 24px 20px 50% red anchor=centre unless=${no}\nset yes 1\n"
                 "rect 0 0 9 9 red unless=${yes}\nprogress 0 0 64 4 lime value=50%\n"
                 "circle 9 30 8 blue from=25% to=50%", size=(64, 48))
    plain = draw("rect 22 12 20 24 red\nprogress 0 0 64 4 lime value=50\n"
                 "circle 9 30 8 blue from=90 to=180", size=(64, 48))
    assert (typed == plain).all()


@pytest.mark.parametrize("line, hint", [
    ("rect 0 0 9 9 red if=${v}>50", "unless="),
    ("rect 0 0 9 9 red if=!${v}", "unless="),
    ("rect 0 0 9 9${clock.tme} red", "${clock.time}"),
    ('rect 0 0 9 9 red\nplot "0,5 1,5 0,7" 20 0 9 9 red', "decimal commas"),
    (b'rect 0 0 9 9 red\nset a "caf\xe9"', "Windows-1252"),
])
def test_a_doubtful_scene_is_drawn_with_one_warning(line, hint):
    text = b"\n" + (line if isinstance(line, bytes) else line.encode())
    Path("a.scene").write_bytes(text)
    done = run("draw", "a.scene", "-o", "a.png", "--size", "32x16")
    assert done.returncode == 0 and done.stderr.count(b"\n") == 1
    assert b"a.scene:%d: warning: " % (text.count(b"\n") + 1) in done.stderr
    assert hint.encode() in done.stderr and Image.open("a.png").getpixel((4, 4))[:3] == (255, 0, 0)


@pytest.mark.parametrize("line, cause", [
    ("text “Hello world” 0 0 red", "curly quotes"),
    ("rect 0 0 9 9\u202fred", "U+202F"),
    ("rect 0 0\u30009 9 red", "U+3000"),
    ("text a 0 0 red size = 5", "name=value"),
    ("text 'a b' 0 0 red", '"double" quotes'),
])
def test_a_usual_slip_is_named(line, cause):
    done = run("draw", "-", "-o", "a.png", stdin=line.encode())
    assert done.returncode == 1 and cause in done.stderr.decode()


def test_check_reports_every_mistake_and_draws_nothing():
    Path("a.scene").write_text("rect 0 0 9 red\nrect 0 0 9 9 red\ncircel 1 2 3 red\n"
                               "image gone.png 0 0\nimage lost.png 0 0\npixel 0 0 rde")
    done = run("draw", "a.scene", "--check")
    assert done.returncode == 1 and os.listdir() == ["a.scene"]
    assert sorted(line.split(":")[1] for line in done.stderr.decode().splitlines()) == list("13456")


@pytest.mark.parametrize("path", [*THEMES, *sorted(ROOT.glob("examples/*.scene"))],
                         ids=lambda path: path.name)
def test_the_shipped_scenes_have_no_mistake(path):
    done = run("draw", path, "--check")
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("theme", THEMES, ids=lambda path: path.stem)
def test_a_theme_shows_what_the_splash_knows(theme):
    def look(*settings, seconds=2):
        return render("splash", theme, "--time", seconds, *(f"--set={each}" for each in settings),
                      size=(480, 272))
    looks = [look("progress=20"), look("progress=20", "message=Starting"),
             look("progress=20", "updating=yes"), look("progress=70", "updating=yes")]
    assert len({frame.tobytes() for frame in looks}) == len(looks)
    # The logo is whole at once when the splash takes over from another.
    assert (look("scanout.resumed=1", seconds=0)[:150] == look()[:150]).all()


def test_a_given_value_stops_a_clock():
    assert draw("clock now %Y\nrect 0 0 ${now} 1 red", "--set=now=3", size=(9, 1)).sum() == 3 * 255


def test_a_blur_reaches_in_from_beyond_the_screen():
    Image.fromarray(np.tile(np.repeat([0, 255], 200), (100, 1)).astype("u1")).save("a.png")
    assert abs(draw("image a.png 0 0 blur=10", size=(200, 60))[50, 199, 0] - 122) <= 6


@pytest.mark.parametrize("loop, seconds, shade", [
    (0, 86399.8, 200), (0, 86399.6, 100), (0, 80000.05, 0), (50, 20.05, 0), (50, 30, 200)])
def test_a_late_moment_of_an_animated_picture(loop, seconds, shade):
    first, *others = (Image.new("L", (64, 48), value) for value in (0, 100, 200))
    first.save("a.gif", save_all=True, append_images=others, duration=[100, 100, 300], loop=loop)
    frame = draw("image a.gif 0 0 size=100%x100%", "--time", seconds, size=(640, 480))
    assert frame[0, 0, 0] == shade


def test_a_statement_that_fails_takes_no_look_from_one_of_another_kind():
    with Listening("draw", "-", "--listen") as running:
        for text, red in (b"rect 0 0 9 9 red", 255), (b"image gone.png 0 0", 0):
            running.process.stdin.write(b"background black\n" + text + b"\npresent\n")
            running.process.stdin.flush()
            wait_until(lambda: not run("ctl", "screenshot", "a.ppm").returncode)
            wait_until(lambda: running.screen()[0, 0, 0] == red)
