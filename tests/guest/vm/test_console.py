# SPDX-License-Identifier: MIT
"""Terminals, signals and refusals: whatever happens, the console comes back."""

import json
import time

import pytest

from guest import KERNELS, PATTERN, Guest, eventually, in_corner, rendered

ON_TTY1 = "openvt -f -c 1 -w"


@pytest.fixture(scope="module", params=KERNELS)
def booted(request):
    with Guest(request.param, "bochs") as guest:
        yield guest


@pytest.fixture
def shell_on_tty2(guest):
    """An interactive shell in front, in which `s` shows the pattern."""
    guest.check(f"echo 'echo $$ >/tmp/pid; exec scanout {PATTERN}' >/bin/s; chmod +x /bin/s; "
                "printf '\\033c' >/dev/tty2")
    shell = guest.start("sh -c 'exec sh -i </dev/tty2 >/dev/tty2 2>&1'", "openvt -f -c 2 -s -w")
    expect_text(guest, "#")
    yield
    shell.signal("KILL")
    shell.wait()


def text_on_tty2(guest):
    return guest.check("cat /dev/vcs2")


def expect_text(guest, text):
    eventually(lambda: text in text_on_tty2(guest), lambda: " ".join(text_on_tty2(guest).split()))
    eventually(lambda: not guest.screenshot()[-100:].any(), "the picture is still there")


@pytest.mark.parametrize("signal", ["INT", "TERM", "HUP", "QUIT"])
@pytest.mark.parametrize("launcher, vt", [("", 7), (ON_TTY1, 1)], ids=["no-terminal", "vt"])
def test_a_signal_gives_the_console_back(guest, launcher, vt, signal):
    program = guest.start_showing(launcher=launcher)
    assert guest.active_vt() == vt
    program.signal(signal)
    assert program.wait() == 0
    guest.expect_console()


@pytest.mark.parametrize("launcher", ["", ON_TTY1], ids=["no-terminal", "vt"])
def test_q_on_the_keyboard_quits_and_on_standard_input_does_not(guest, launcher):
    program = guest.start_showing(launcher=launcher)
    program.send("q\n")
    guest.expect_steady(rendered(PATTERN, guest.size), 0.5)
    guest.key("q")
    assert program.wait() == 0
    guest.expect_console()


@pytest.mark.parametrize("key", ["q", "\x03"], ids=["q", "ctrl-c"])
def test_from_a_pseudo_terminal(guest, key):
    program = guest.start(f"script -qec 'exec scanout {PATTERN}' /dev/null")
    guest.expect(rendered(PATTERN, guest.size))
    program.send(key)
    assert program.wait() == 0
    guest.expect_console()


def test_an_ignored_hangup_and_an_empty_input_leave_the_picture(guest):
    program = guest.start(f"sh -c 'trap \"\" HUP; exec scanout {PATTERN} </dev/null'")
    guest.expect(picture := rendered(PATTERN, guest.size))
    program.signal("HUP")
    program.expect_idle()
    guest.expect_steady(picture, 0.1)


def test_keys_are_decoded(guest):
    client = guest.start("client '*=a.png'")
    guest.expect(in_corner("a.png", guest.size))
    for key in "a up f1 pgdn home backspace f12 ret esc".split():
        guest.key(key)
    client.expect("key 1b")
    keys = [line[4:] for line in client.log().splitlines() if line.startswith("key")]
    assert keys == ["61", "110000", "11000b", "110005", "110006", "7f", "110016", "a", "1b"]


def test_nothing_typed_reaches_the_shell(guest, shell_on_tty2):
    guest.type("s\n")
    guest.expect(rendered(PATTERN, guest.size))
    guest.type("zzz\nzzz")
    guest.key("ctrl-c")
    eventually(lambda: guest.run("kill -0 $(cat /tmp/pid)")[0], "it did not exit")
    guest.type("expr 84\n")
    expect_text(guest, "expr 84")
    assert "z" not in text_on_tty2(guest)


def test_ctrl_z_and_fg(guest, shell_on_tty2):
    guest.type("s\n")
    guest.expect(picture := rendered(PATTERN, guest.size))
    guest.key("ctrl-z")
    expect_text(guest, "Stopped")
    guest.type("fg\n")
    guest.expect(picture)
    guest.key("q")
    expect_text(guest, "fg")


@pytest.mark.parametrize("signal", ["KILL", "SEGV"])
def test_after_a_crash_a_switch_gives_the_console_back(guest, signal):
    program = guest.start_showing()
    if signal == "SEGV":
        guest.check("chvt 1; chvt 7")
        program.expect_idle()
    program.signal(signal)
    program.wait()
    guest.key("ctrl-alt-f1")
    guest.expect_console()


def test_a_run_after_a_crash_returns_to_the_login_terminal(guest):
    crashed = guest.start_showing()
    crashed.signal("KILL")
    crashed.wait()
    guest.start_showing("show a.png").stop()
    guest.expect_console()


def test_a_getty_and_kernel_messages_leave_the_picture(guest):
    guest.start_showing()
    getty = guest.start("getty 38400 tty1", "setsid")
    eventually(lambda: "login:" in guest.check("cat /dev/vcs1"), getty.log)
    guest.check("echo '<0>noise' >/dev/kmsg; echo noise >/dev/tty0")
    guest.expect_steady(rendered(PATTERN, guest.size), 0.5)


def test_exit_while_away_leaves_the_terminal_in_front(guest):
    program = guest.start_showing()
    guest.check("chvt 3")
    program.stop()
    assert guest.active_vt() == 3


def test_another_program_can_draw_while_this_one_is_away(guest):
    guest.start_showing()
    guest.check("chvt 1")
    guest.start_showing("show a.png").stop()
    guest.check("chvt 7")
    guest.expect(rendered(PATTERN, guest.size))


@pytest.mark.parametrize("arguments", ["show broken.jpg", "show missing.png", "draw a.png",
                                       f"{PATTERN} --mode 123x45", f"{PATTERN} --connector DP-9"])
def test_a_mistake_leaves_the_screen_untouched(guest, arguments):
    guest.expect_console()
    guest.check("usleep 200000")  # For the last of that text to be flushed.
    console = guest.screenshot()
    guest.check("deallocvt; ! [ -e /dev/vcs7 ]")
    program = guest.start(f"scanout {arguments}")

    def has_ended():
        guest.expect_steady(console, 0.2)
        return guest.run(f"test -s {program.path}.status")[0] == 0
    eventually(has_ended, "the program did not exit")
    guest.expect_steady(console, 0.1)
    assert program.wait() == 1 and program.log().count("\n") == 1
    assert guest.run("[ -e /dev/vcs7 ]")[0], "a terminal was taken"


def test_a_wrong_choice_lists_what_there_is(guest):
    assert "1024x768@60" in guest.refusal(f"scanout {PATTERN} --mode 123x45")
    assert "1024x768@60" in guest.refusal(f"scanout {PATTERN} --mode 1024x768@20")
    assert "are Virtual-1" in guest.refusal(f"scanout {PATTERN} --connector HDMI-A-1")
    assert "not a display" in guest.refusal(f"scanout {PATTERN} --device a.png")
    assert "try Virtual-1" in guest.refusal("scanout grab /tmp/x.png --connector DP-1")


def test_with_wait_a_wrong_mode_is_only_a_warning(guest):
    program = guest.start(f"scanout {PATTERN} --mode 123x45 --wait")
    guest.expect(rendered(PATTERN, guest.size))
    assert "no mode 123x45" in program.log()


def test_no_permission_and_busy_each_have_their_remedy(guest):
    as_user = f"su user -c 'cd /files; scanout {PATTERN}'"
    assert "usermod -aG video" in guest.refusal(as_user)
    guest.start_showing()
    assert "another program owns" in guest.refusal(f"scanout {PATTERN}")
    guest.check("chmod 666 /dev/dri/card0")
    try:
        assert "another program owns" in guest.refusal(as_user)
        assert "use sudo" in guest.refusal("su user -c 'scanout grab /tmp/user.png'")
    finally:
        guest.check("chmod 600 /dev/dri/card0")
    guest.expect_steady(rendered(PATTERN, guest.size), 0.1)


@pytest.mark.parametrize("launcher", ["", ON_TTY1], ids=["no-terminal", "vt"])
def test_a_user_who_may_open_the_card_needs_no_more(guest, launcher):
    guest.check("chmod 666 /dev/dri/card0 /dev/tty")
    try:
        program = guest.start(f"su user -c 'cd /files; exec scanout {PATTERN}'", launcher)
        guest.expect(picture := rendered(PATTERN, guest.size))
        if launcher:
            guest.check("chvt 3; chvt 1")
            guest.expect(picture)
        program.stop()
    finally:
        guest.check("chmod 600 /dev/dri/card0")
    guest.expect_console()


def test_info_describes_the_card_and_disturbs_nothing(guest):
    def card():
        return json.loads(guest.check("scanout info --json"))["devices"][0]
    assert not card()["owned"]
    guest.start(f"scanout {PATTERN} --mode 800x600")
    guest.expect(picture := rendered(PATTERN, (800, 600)))
    found = card()
    (connector,) = found.pop("connectors")
    assert found == {"path": "/dev/dri/card0", "type": "card", "driver": "bochs-drm",
                     "atomic": True, "owned": True, "error": None}
    assert (connector["name"], connector["status"]) == ("Virtual-1", "connected")
    assert "XR24" in connector["formats"]
    for flag, size in ("current", (800, 600)), ("preferred", guest.size):
        assert [(m["width"], m["height"]) for m in connector["modes"] if m[flag]] == [size]
    table = guest.check("SCANOUT_LEGACY=1 scanout info")
    assert "bochs-drm, legacy, owned" in table and "800x600@60.32 (current)" in table
    guest.expect_steady(picture, 0.1)


@pytest.mark.parametrize("options, ages", [("flip", "0022"), ("flip shadow", "0111"), ("", "0111")])
def test_buffer_age_and_pacing(guest, commits, options, ages):
    client = guest.start(f"{commits} client {options} '*=a.png'")
    client.expect("frame")
    started = time.monotonic()
    client.send("animate\n")
    client.expect("frame", 31)
    assert time.monotonic() - started > 29 / 76, "faster than the mode's 75 Hz"
    assert "".join(line[-1] for line in client.log().splitlines()[:4]) == ages
    guest.expect(in_corner("a.png", guest.size))


def test_a_release_can_be_undone(guest):
    client = guest.start("client release '*=a.png'")
    guest.expect(in_corner("a.png", guest.size))
    assert not json.loads(guest.check("scanout info --json"))["devices"][0]["owned"]
    client.send("reclaim\n*=b.png\n")
    guest.expect(in_corner("b.png", guest.size))
    assert "another program owns" in guest.refusal(f"scanout {PATTERN}")
    client.expect_idle()


def test_scanout_can_take_over_from_itself(guest):
    client = guest.start("client release '*=a.png'")
    guest.expect(old := in_corner("a.png", guest.size))
    successor = guest.start(f"scanout {PATTERN}")
    guest.expect_between(old, new := rendered(PATTERN, guest.size))
    assert client.wait() == 0
    guest.expect_steady(new, 0.3)
    successor.stop()
    guest.expect_console()
