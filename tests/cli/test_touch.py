# SPDX-License-Identifier: MIT
"""Taps by `ctl tap`, and the options for boards."""
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import BUILD, Listening, Running, ctl, draw, refusal, run, wait_until
from PIL import Image

PANEL = """
rect 0 0 50% 100% red tap=left
rect 10 10 10 10 blue tap=${inner} if=${inner}
"""


@pytest.mark.parametrize("options", [[], ["--rotate", 90], ["--margin", 8], ["--keys", "no"]],
                         ids=range(4))
def test_draw_prints_the_name_of_what_is_tapped(options):
    Path("scene").write_text(PANEL)
    with Listening("draw", "scene", "--listen", *options, size=(80, 80),
                   stdout=subprocess.PIPE) as running:
        ctl("tap", 15, 15)
        ctl("tap", "90%", "50%")
        ctl("tap", -1, 15)
        ctl("set", "inner", "a button")
        ctl("tap", 15, 15)
        ctl("power", "off"), ctl("tap", 15, 15), ctl("power", "on")
        ctl("tap", 20, 15)
        assert "two numbers" in refusal("ctl", "tap", "here", 5)
        assert running.finish() == (0, "")
        assert running.process.stdout.read() == b"left\na button\nleft\n"


@pytest.mark.parametrize("requests, options, output", [
    (["tap 1 1"], [], b"picture\n"),
    (["touch down 0 0", "touch up 0 0"], ["--events"], b"down 0 0 picture\nup 0 0 picture\n")])
def test_a_touch_that_comes_before_the_first_picture_waits_for_it(requests, options, output):
    Image.effect_noise((2400, 1600), 64).save("slow.png", compress_level=1)
    Path("scene").write_text("image slow.png 0 0 size=100%x100% fit=cover tap=picture")
    with Running("draw", "scene", "--listen", *options, stdout=subprocess.PIPE) as running, \
            socket.socket(socket.AF_UNIX) as client:
        wait_until(lambda: not client.connect_ex("control"))
        for request in requests:
            client.sendall(request.encode() + b"\n")
            assert client.recv(100) == b"ok 0\n"
        assert running.finish() == (0, "")
        assert running.process.stdout.read() == output


def test_with_no_picture_a_tap_is_refused_and_a_key_is_taken():
    with Listening("draw", "-", "--listen") as running:
        assert "nothing is on screen yet" in refusal("ctl", "tap", 1, 1)
        ctl("key", "q")
        assert running.process.wait(60) == 0


@pytest.mark.parametrize("keys, reds", [("yes", [2, 2, 3, 2]), ("no", [1, 1, 1, 1])])
def test_the_outer_thirds_move_a_show(keys, reds):
    Path("d").mkdir()
    for red in 1, 2, 3:
        Image.new("RGB", (90, 60), (red, 0, 0)).save(f"d/{red}.png")
    with Listening("show", "d", "--listen", "--keys", keys, size=(90, 60)) as running:
        running.screen()
        for x, red in zip((60, 59, 89, 29), reds):
            ctl("tap", x, 30)
            assert running.screen()[0, 0, 0] == red


@pytest.mark.parametrize("x, y", [(300, 100), (0, 0)])
def test_the_test_card_marks_where_it_is_touched(x, y):
    with Listening("testcard", "--listen", size=(400, 300)) as running:
        ctl("tap", x, y)
        screen = running.screen()
    assert (screen[200:, x] == 255).all() and (screen[y, 350:] == 255).all()
    assert not screen[200:, x + 1].any()


def test_the_painting_example_passes_its_own_test():
    subprocess.run([BUILD / "examples/paint", "--test"], check=True, timeout=60)


@pytest.mark.parametrize("margin, pixels", [("5", 5), ("10%", 4), ("10%+2", 6), ("3px", 3)])
@pytest.mark.parametrize("turns", [0, 1])
def test_the_picture_is_laid_out_for_what_a_margin_leaves(margin, pixels, turns):
    scene = "background white\nrect 0 0 50% 50% red"
    inner = draw(scene, "--rotate", 90 * turns, size=(60 - 2 * pixels, 40 - 2 * pixels))
    whole = draw(scene, "--rotate", 90 * turns, "--margin", margin, size=(60, 40))
    assert np.array_equal(whole, np.pad(inner, [(pixels, pixels)] * 2 + [(0, 0)]))


@pytest.mark.parametrize("option, value", [
    ("--margin", "-1"), ("--margin", "50%"), ("--margin", "wide"), ("--margin", ""),
    ("--margin", "nan"), ("--grays", "1"), ("--grays", "257"), ("--touch-matrix", "1,0,0,0,1"),
    ("--touch-matrix", "1,0,0,1,0,0"), ("--touch-matrix", "1,0,0,0,1,0,0")])
def test_a_wrong_value_is_wrong_usage(option, value):
    assert option in refusal("testcard", f"{option}={value}", "-o", "x.png", status=2)


def test_a_margin_that_leaves_nothing_is_refused():
    assert "leaves nothing" in refusal("testcard", "--margin", 20, "--size", "60x40", "-o", "x.png")


def test_the_report_names_the_build_even_with_no_card():
    done = run("info", "--report", "--device", "no-such-card")
    assert done.returncode == 1 and run("--version").stdout.strip() in done.stdout
    assert b"MemTotal" in done.stdout and b"root=" not in done.stdout


def test_a_reader_that_stalls_holds_nothing_up_and_one_that_goes_ends_the_run():
    Path("a.scene").write_text("rect 0 0 9 9 red tap=" + "x" * 4000)
    with Listening("draw", "a.scene", "--listen", stdout=subprocess.PIPE) as running:
        for _ in range(20):
            ctl("tap", 1, 1)
        assert b"not being read" in running.process.stderr.readline()
        running.process.stdout.close()
        running.process.stdout = None
        run("ctl", "tap", 1, 1)
        assert running.process.wait(60) == 1
