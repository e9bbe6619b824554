# SPDX-License-Identifier: MIT
"""The splash, the kernel's console and a successor, with no systemd to clean up."""

import json

import pytest

from guest import KERNELS, PATTERN, Guest, eventually, in_corner, rendered

SPLASH = "splash pattern.scene"
BAR = "splash a.png --set progress=%d"
# What the splash is started with, and then told, to bring it to each state.
STATES = {
    "booting": ("", []), "sharing": ("--release", []), "lending": ("", ["lend"]),
    "questions": ("", ["lend", "console"]), "holding": ("", ["release"]),
    "standby": ("--end standby", ["finish"]), "console": ("--end standby", ["console"]),
    "handed-over": ("--initramfs", []), "shutdown": ("--shutdown halt", []),
}


@pytest.fixture(scope="module", params=[
    pytest.param((kernel, card), id=f"{kernel}-{card}",
                 marks=[pytest.mark.thorough] * ((kernel == "6.1") != (card == "bochs")))
    for kernel in KERNELS for card in ("bochs", "virtio")])
def booted(request):
    with Guest(*request.param) as guest:
        guest.check("modprobe evdev")
        yield guest


def start_splash(guest, arguments="", theme=SPLASH):
    program = guest.start(f"scanout {theme} {arguments}", "setsid")
    guest.expect(rendered(theme, guest.size))
    return program


def status(guest):
    return json.loads(guest.check("scanout ctl status"))


def expect_state(guest, state):
    eventually(lambda: status(guest)["state"] == state, lambda: status(guest))


def start_application(guest):
    program = guest.start("client bare '*=b.png'")
    guest.expect(in_corner("b.png", guest.size))
    return program


def end(program, signal="TERM"):
    program.signal(signal)
    program.wait()


def is_dark(guest):
    """bochs goes black, and virtio shows a line of grey text."""
    return guest.screenshot().any(axis=2).mean() < 0.01 and \
        guest.check("cat /sys/class/drm/card*-Virtual-1/dpms") == "Off\n"


@pytest.mark.parametrize("state", STATES)
def test_after_a_kill_in_any_state_the_console_takes_a_login(guest, state):
    arguments, orders = STATES[state]
    splash = start_splash(guest, arguments)
    guest.check(" && ".join(["true", *(f"scanout ctl {order}" for order in orders)]))
    if state == "standby":
        application = start_application(guest)
    if state == "handed-over":
        guest.start("scanout splash --device memory")
        eventually(lambda: "memory" in guest.run("scanout ctl status")[1], "no hand-over")
    elif state != "lending":
        expect_state(guest, state)
    end(splash, "KILL")
    if state == "standby":
        end(application)
        # After any program's death bochs has lost what was on its console, splash or no splash.
        guest.check(r"printf '\033cThe console' >/dev/tty1")
    guest.expect_console()
    guest.check("rm -f /tmp/in; echo 'root::0:0::/:/bin/sh' >>/etc/passwd; "
                "echo 'touch /tmp/in' >/bin/z; chmod +x /bin/z")
    getty = guest.start("getty 38400 tty1", "setsid")
    eventually(lambda: "login:" in guest.check("cat /dev/vcs1"), getty.log)
    guest.type("root\n")
    eventually(lambda: "#" in guest.check("cat /dev/vcs1"), "no shell")
    guest.type("z\n")
    eventually(lambda: not guest.run("[ -e /tmp/in ]")[0], "the shell took no command")
    end(getty, "KILL")
    guest.check(r"printf '\033cThe console' >/dev/tty1")


@pytest.mark.parametrize("options", ["", "--connector Virtual-1"], ids=["fallback", "borrowing"])
def test_the_console_is_never_taken_for_a_successor(guest, options):
    splash = start_splash(guest, f"--end kiosk {options}")
    assert guest.active_vt() == 1
    guest.check("scanout ctl finish")
    picture = rendered(SPLASH, guest.size)
    for disturbance in ("chvt 9; echo A line of log >/dev/tty0", "chvt 1",
                        r"printf '\033cThe console' >/dev/tty1",
                        "echo change >/sys/class/drm/card0/uevent"):
        guest.check(disturbance)
        guest.expect_steady(picture, 0.5)
    guest.check("printf 'login: ' >/dev/tty2")
    guest.key("ctrl-alt-f2")
    eventually(lambda: not guest.screenshot()[-100:].any(), "no console")
    guest.key("ctrl-alt-f1")
    guest.expect(picture)
    start_application(guest)
    assert splash.wait() == 0 and splash.log() == ""


@pytest.mark.parametrize("order", ["ping", "release"])
def test_esc_shows_the_console(guest, order):
    splash = start_splash(guest)
    guest.check(f"scanout ctl {order}")
    guest.key("esc")
    assert splash.wait() == 0
    guest.expect_console()


@pytest.mark.parametrize("order", ["ping", "release"])
def test_with_no_keys_neither_esc_nor_a_switch_does_anything(guest, order):
    start_splash(guest, "--keys no")
    guest.check(f"scanout ctl {order}; printf 'login: ' >/dev/tty2")
    for key in "esc", "ctrl-alt-f2":
        guest.key(key)
        guest.expect_steady(rendered(SPLASH, guest.size), 0.7)
    eventually(lambda: guest.active_vt() == 1, "the switch stands")


@pytest.mark.parametrize("options", ["", "--connector Virtual-1"], ids=["fallback", "borrowing"])
def test_standby_has_the_screen_whenever_nobody_else_does(guest, options):
    splash = start_splash(guest, f"--end standby {options}", BAR % 0)
    guest.check("scanout ctl finish")
    for signal, progress in ("KILL", 30), ("TERM", 80):
        application = start_application(guest)
        expect_state(guest, "standby")
        splash.expect_idle()
        assert "/dev/dri" not in guest.check(f"cat /proc/{splash.pid}/maps")
        end(application, signal)
        expect_state(guest, "holding")
        guest.check(f"scanout ctl progress {progress}")
        guest.expect(rendered(BAR % progress, guest.size))
        assert status(guest)["variables"]["standby"] == "yes"
    assert splash.log() == ""


def test_a_program_for_fbdev_is_a_successor_too(guest):
    start_splash(guest, "--end standby")
    guest.check("scanout ctl finish")
    application = guest.start("client bare fbdev '*=b.png'")
    guest.expect(picture := in_corner("b.png", guest.size))
    expect_state(guest, "standby")
    guest.expect_steady(picture, 0.3)
    end(application)
    guest.expect(rendered(SPLASH, guest.size))


def test_the_shutdown_picture_waits_behind_the_application(guest):
    application = start_application(guest)
    guest.start(f"scanout {SPLASH} --shutdown poweroff", "setsid")
    eventually(lambda: guest.run("scanout ctl ping")[0] == 0, "it does not listen")
    guest.expect_steady(in_corner("b.png", guest.size), 0.3)
    guest.check("cd /sys/class/vtconsole; grep 0 $(dirname $(grep -l frame */name))/bind")
    end(application)
    guest.expect(rendered(SPLASH, guest.size))


@pytest.mark.parametrize("verb, order", [
    (f"{PATTERN} --listen", "ping"), (SPLASH, "ping"), (SPLASH, "release")])
def test_off_is_dark_and_asleep_through_a_hotplug(guest, commits, verb, order):
    program = guest.start(f"{commits} scanout {verb}", "setsid")
    guest.expect(picture := rendered(PATTERN, guest.size))
    guest.check(f"scanout ctl {order} && scanout ctl power off")
    eventually(lambda: is_dark(guest), "it is still lit")
    guest.check("echo change >/sys/class/drm/card0/uevent; scanout ctl message Hello")
    program.expect_idle()
    assert is_dark(guest) and status(guest)["outputs"][0]["power"] == "off"
    guest.check("scanout ctl power on")
    guest.expect(picture)
    guest.check("scanout ctl power off")
    program.stop()
    guest.expect_console()


def test_brightness_is_a_share_of_each_backlights_range(guest):
    """QEMU has no backlight, so these are plain files in its place."""
    start_splash(guest)
    assert "no backlight" in guest.refusal("scanout ctl brightness 50")
    guest.check("cd /sys/class; mount -t tmpfs none backlight; cd backlight; mkdir a b; "
                "echo 255 >a/max_brightness; echo 7 >b/max_brightness; "
                "touch a/brightness b/brightness")
    for percent, levels in ("40%", [102, 3]), (1, [3, 1]), (0, [0, 0]):
        assert guest.check(f"scanout ctl brightness {percent}; "
                           "cat /sys/class/backlight/*/brightness").split() == [*map(str, levels)]
    guest.check("rm /sys/class/backlight/*/max_brightness")
    assert "gives no levels" in guest.refusal("scanout ctl brightness 100")
    guest.check("umount /sys/class/backlight")
