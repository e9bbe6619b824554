# SPDX-License-Identifier: MIT
"""A tap lands on what the screen shows at that place."""

import numpy as np
import pytest

from guest import KERNELS, Guest, eventually, rendered

TABLET_MAXIMUM = 32767
# Small, and no two in places that a turn or a mirror would swap.
BUTTONS = {"red": ("3%", "6%"), "lime": ("70%", "20%"), "blue": ("40%", "93%")}
COLORS = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}
SCENE = "background gray\nrect 0 0 100% 100% gray tap=miss\n" + "".join(
    f"rect {x} {y} 5 5 {name} tap={name}\n" for name, (x, y) in BUTTONS.items())


@pytest.fixture(scope="module")
def booted():
    with Guest(KERNELS[-1], "virtio", qemu_args=["-device", "virtio-tablet-pci"]) as guest:
        guest.check(f"modprobe -a evdev virtio_input uinput; echo '{SCENE}' >/tmp/buttons.scene")
        yield guest


def start_buttons(guest, flags="", degrees=0, margin=0, as_user=False):
    """Returns the program, and each button's centre as shares of the screen's sides."""
    command = f"scanout draw /tmp/buttons.scene {flags}"
    program = guest.start(f"su user -c 'exec {command}'" if as_user else command)
    width, height = (side - 2 * margin for side in guest.size)
    upright = rendered("draw -", (height, width) if degrees % 180 else (width, height), SCENE)
    screen = np.pad(np.rot90(upright, -degrees // 90), [(margin, margin)] * 2 + [(0, 0)])
    guest.expect(screen)
    program.expect_idle()  # Touch devices are opened after the first frame.
    return program, {
        name: (np.argwhere((screen == color).all(axis=2)).mean(axis=0)[::-1] + 0.5) / guest.size
        for name, color in COLORS.items()}


def move_tablet(guest, x, y):
    moves = [{"type": "abs", "data": {"axis": axis, "value": round(share * TABLET_MAXIMUM)}}
             for axis, share in (("x", x), ("y", y))]
    guest.qmp("input-send-event", events=moves)


def press_tablet(guest, down):
    guest.qmp("input-send-event",
              events=[{"type": "btn", "data": {"button": "left", "down": down}}])


def tap_tablet(guest, x, y):
    move_tablet(guest, x, y)
    for down in True, False:
        press_tablet(guest, down)


def tap_screen(screen, x, y):
    screen.send(f"{round(1000 + 2000 * x)} {round(1000 * y - 500)}\nup\n")


def expect_taps(program, names):
    eventually(lambda: program.log().count("\n") >= len(names), program.log)
    assert program.log().split() == list(names)


def open_inputs(program):
    return program.open_files().count("/dev/input/")


@pytest.mark.parametrize("degrees, margin", [
    (0, 0), (90, 0), (180, 0), (270, 0), (0, 40), (90, 40)])
def test_a_tap_follows_rotation_and_margin(guest, degrees, margin):
    flags = f"--rotate {degrees} --margin {margin}"
    program, centres = start_buttons(guest, flags, degrees, margin)
    for centre in centres.values():
        tap_tablet(guest, *centre)
    tap_tablet(guest, 0.5, 0.5)
    expect_taps(program, [*centres, "miss"])


@pytest.mark.parametrize("degrees", [0, pytest.param(90, marks=pytest.mark.thorough)])
def test_a_matrix_corrects_the_device_before_the_picture_is_turned(guest, degrees):
    """This device has its axes swapped, one of them reversed, and uses half of the other."""
    program, centres = start_buttons(
        guest, f"--rotate {degrees} --touch-matrix 0,2,-0.5,-1,0,1", degrees)
    for x, y in centres.values():
        tap_tablet(guest, 1 - y, (x + 0.5) / 2)
    expect_taps(program, centres)


def test_a_touch_screen_that_comes_late_and_goes(guest):
    program, centres = start_buttons(guest, "--rotate 270", 270)
    before = open_inputs(program)
    for count in 1, 2:
        screen = guest.start("touchscreen")
        eventually(lambda: open_inputs(program) == before + 1, "it was not opened")
        for centre in centres.values():
            tap_screen(screen, *centre)
        expect_taps(program, [*centres] * count)
        screen.signal("TERM")
        screen.wait()
        eventually(lambda: open_inputs(program) == before, "it was not closed")
    program.expect_idle()


def test_the_only_finger_may_be_in_any_slot(guest):
    screen = guest.start("touchscreen 3")
    screen.expect("ready")
    program, centres = start_buttons(guest)
    for centre in centres.values():
        tap_screen(screen, *centre)
    expect_taps(program, centres)


def test_a_device_that_may_not_be_opened_is_passed_over(guest):
    guest.check("chmod 666 /dev/dri/card0; chmod 600 /dev/input/event*")
    screen = guest.start("touchscreen")
    screen.expect("ready")
    guest.check("cd /sys/class/input; for name in Lab keyboard; do "
                "chmod 666 /dev/input/$(grep -l $name event*/device/name | cut -d/ -f1); done")
    program, centres = start_buttons(guest, as_user=True)
    assert program.status("Uid") == "1000"
    tap_tablet(guest, *centres["red"])
    tap_screen(screen, *centres["blue"])
    expect_taps(program, ["blue"])
    program.stop()


SLIDER = "background gray\nrect 10% 60% 50% 30% lime tap=slider\n"


def start_slider(guest, degrees):
    """Returns the program, and a function from per cents of the slider to shares of the screen."""
    def on_screen(across, down):
        x, y = 0.1 + 0.5 * across / 100, 0.6 + 0.3 * down / 100
        for _ in range(degrees // 90):
            x, y = 1 - y, x
        return x, y

    guest.check(f"echo '{SLIDER}' >/tmp/slider.scene")
    program = guest.start(f"scanout draw /tmp/slider.scene --events --rotate {degrees}")
    upright = rendered("draw -", guest.size[::-1] if degrees % 180 else guest.size, SLIDER)
    guest.expect(np.rot90(upright, -degrees // 90))
    program.expect_idle()
    return program, on_screen


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_drag_and_a_key_arrive_as_events(guest, degrees):
    program, on_screen = start_slider(guest, degrees)
    move_tablet(guest, *on_screen(20, 30))
    press_tablet(guest, True)
    for place in (70, 90), (140, 10):
        move_tablet(guest, *on_screen(*place))
    press_tablet(guest, False)
    program.expect("up ")
    for key in "q", "kp_enter", "left":
        guest.key(key)
    program.expect("key left")
    assert program.log().splitlines() == [
        "down 20 30 slider", "move 70 90 slider", "move 100 10 slider", "up 100 10 slider",
        "key q", "key enter", "key left"]


def test_a_touch_ends_when_its_device_goes(guest):
    screen = guest.start("touchscreen")
    screen.expect("ready")
    program, on_screen = start_slider(guest, 0)
    x, y = on_screen(40, 50)
    screen.send(f"{round(1000 + 2000 * x)} {round(1000 * y - 500)}\n")
    program.expect("down 40 50 slider")
    screen.signal("TERM")
    program.expect("up 40 50 slider")
