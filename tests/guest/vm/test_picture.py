# SPDX-License-Identifier: MIT
"""The picture is exact on every kernel and driver, by atomic and by legacy commits."""

import itertools
import json
import re

import numpy as np
import pytest

from guest import (CAMERA_PHOTO, CARDS, KERNELS, PATTERN, Guest, eventually, in_corner, matches,
                   rendered, turned)

# cirrus prefers RGB565, which test_rgb565 covers.
DEEP = "--format xrgb8888"
RGB565_STEP = (8, 4, 8)


@pytest.fixture(scope="module", params=itertools.product(KERNELS, CARDS), ids="-".join)
def booted(request):
    with Guest(*request.param) as guest:
        yield guest


def start_modetest(guest):
    """Returns it, and its picture once that is on screen."""
    card = json.loads(guest.check("scanout info --json"))["devices"][0]
    before = guest.screenshot()
    program = guest.start("modetest -M %s -s %s:%dx%d" % (
        card["driver"], card["connectors"][0]["name"], *guest.size))
    seen = [before]

    def settled(screen):
        seen.append(screen)
        return not matches(screen, before) and matches(screen, seen[-2]) and screen[-1].any()
    eventually(lambda: settled(guest.screenshot()), program.log)
    program.expect_idle()
    return program, [*seen, guest.screenshot()]


@pytest.mark.parametrize("arguments", ["draw demo.scene", "show camera.jpg"])
def test_the_screen_equals_the_file_and_the_console_returns(guest, commits, arguments):
    if "camera" in arguments and not CAMERA_PHOTO.exists():
        pytest.skip(f"{CAMERA_PHOTO} is not there")
    program = guest.start(f"{commits} scanout {arguments} {DEEP}")
    guest.expect(rendered(arguments, guest.size))
    program.stop()
    assert program.log() == ""
    guest.expect_console()


def test_the_example(guest):
    program = guest.start("hello logo.png")
    guest.expect(rendered("draw -", guest.size, "line 0 0 500 800 blue\nimage logo.png 100 80"),
                 tolerance=RGB565_STEP if guest.card == "cirrus" else 0)
    guest.key("q")
    assert program.wait() == 0
    guest.expect_console()


@pytest.mark.parametrize("flip", ["", "--page-flip"])
def test_later_frames_show_with_nothing_between(guest, commits, flip):
    program = guest.start(f"{commits} scanout draw - {flip} {DEEP}")
    scene = "background red\npresent\n"
    program.send(scene)
    guest.expect(last := rendered("draw -", guest.size, scene))
    for step in "background lime", "rect 9 9 50 50 blue", "noise 99 99 9 9", "pixel 0 0 white":
        scene += step + "\n"
        wanted = rendered("draw -", guest.size, scene)
        program.send(step + "\npresent\n")
        guest.expect_between(last, wanted)
        last = wanted
    # Without the option, a second buffer lasts only until the screen has come to rest.
    eventually(lambda: int(guest.check(f"grep -c /dev/dri /proc/{program.pid}/maps")) ==
               (2 if flip else 1), "it has the wrong number of buffers")
    program.expect_idle()


def test_the_mode_can_be_chosen(guest, commits):
    program = guest.start(f"{commits} scanout {PATTERN} {DEEP} --mode 800x600@60")
    guest.expect(rendered(PATTERN, (800, 600)))
    program.stop()
    guest.expect_console()


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_rotation(guest, degrees):
    guest.start(f"scanout {PATTERN} {DEEP} --rotate {degrees}")
    guest.expect(turned(PATTERN, guest.size, degrees))


def test_a_switch_of_terminal_and_back(guest, commits):
    guest.start(f"{commits} scanout {PATTERN} {DEEP} --mode 800x600")
    guest.expect(picture := rendered(PATTERN, (800, 600)))
    guest.key("ctrl-alt-f1")
    guest.expect_console()
    guest.key("ctrl-alt-f7")
    guest.expect(picture)


def test_rgb565(guest, commits):
    if guest.card != "cirrus":
        assert "use xrgb8888" in guest.refusal(f"{commits} scanout {PATTERN} --format rgb565")
        return
    bars = ["red", "lime", "blue", "white", "#7b4d29"]
    scene = "image dusk.jpg 0 0 size=100%x100%\n" + "".join(
        f"rect {100 * place} 0 100 50 {color}\n" for place, color in enumerate(bars))
    guest.start(f"{commits} scanout draw -").send(scene + "present\n")
    guest.expect(rendered("draw -", guest.size, scene), tolerance=RGB565_STEP)
    screen = guest.screenshot()
    assert len(np.unique(screen[:50, :500].reshape(-1, 3), axis=0)) == len(bars)
    assert len(np.unique(screen[..., 0])) <= 32


def test_grab_reads_another_programs_frame(guest):
    _, seen = start_modetest(guest)
    assert matches(guest.grab(), guest.screenshot())
    assert len(np.unique(seen[-1].reshape(-1, 3)[::97], axis=0)) > 7


def test_the_report_names_the_kernel_and_the_cards_user_and_changes_nothing(guest):
    guest.start_showing(f"{PATTERN} {DEEP}")
    assert guest.planes_in_use() == 1
    report = guest.check("scanout info --report")
    assert report.startswith(guest.check("scanout info"))
    for fact in guest.check("uname -r").strip(), "MemTotal", "crtc-pos=", "[drm] Initialized":
        assert fact in report
    assert re.search(r"^ +scanout +\d+ +0 +y ", report, re.M), "scanout is not listed as master"
    assert "panic=" not in report, "the rest of the kernel's command line may be private"
    assert "as root" in guest.run("su user -c 'scanout info --report'")[1]
    guest.expect_steady(rendered(PATTERN, guest.size), 0.2)


def test_hand_over(guest, commits):
    client = guest.start(f"{commits} client xrgb8888 '*=a.png'")
    guest.expect(picture := in_corner("a.png", guest.size))
    client.send("release\n")
    client.expect("released")
    guest.expect_steady(picture, 0.3)
    successor, seen = start_modetest(guest)
    assert all(screen[:200, :300].any() for screen in seen), "a black frame"
    assert client.wait() == 0 and "replaced" in client.log()
    guest.expect_steady(seen[-1], 0.5)
    successor.send("\n")
    successor.wait()
    guest.key("ctrl-alt-f1")
    guest.expect_console()


def test_a_window_is_tried_only_where_no_card_can_be_had(guest):
    """The guest lacks the window's program, so a try shows as advice to install it."""
    def tries(command):
        status, output = guest.run(f"DISPLAY=:0 {command} --duration 0.1")
        return status == 1 and "scanout-window" in output
    assert not tries("scanout testcard")
    assert tries("su user -c 'scanout testcard \"$@\"' -- sh")
    guest.start_showing(f"{PATTERN} {DEEP}")
    assert tries("scanout testcard")
    assert not tries("scanout testcard --wait")
    assert not tries("scanout testcard --device /dev/dri/card0")
