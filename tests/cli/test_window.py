# SPDX-License-Identifier: MIT
"""The window, on real desktops: X, and Wayland with no X for its clients."""
import contextlib
import glob
import os
import signal
import socket
import subprocess
from pathlib import Path

import desktops
import numpy as np
import pytest
from command import (BUILD, ROOT, SCANOUT, ctl, needs, random_picture, refusal, render, run,
                     wait_until)

pytestmark = [needs("WINDOW"), pytest.mark.timeout(90)]
without_a_screen = pytest.mark.skipif(bool(glob.glob("/dev/dri/card*") + glob.glob("/dev/fb*")),
                                      reason="it would draw on this machine's own screen")
SIZE = 400, 200
SCENE = "image noise.ppm 0 0 size=100%x100% fit=fill tap=all\nrect ${x} 50% 20 20 red\n"
DRAW = "draw", "scene", "--set", "x=10"
UP, INSERT, BACK_TAB, F1 = 0x110000, 0x110008, 0x11000a, 0x11000b
SHIFT, ALT, CTRL = 1, 2, 4


@pytest.fixture(scope="module")
def servers():
    """Each is started when it is first wanted, and lasts for all these tests."""
    started = {}
    with contextlib.ExitStack() as stack:
        yield lambda name: started.get(name) or started.setdefault(
            name, stack.enter_context(getattr(desktops, name)()))


@pytest.fixture
def desktop(request, servers, off_the_desktop, monkeypatch):
    chosen = servers(getattr(request, "param", "xvfb"))
    for name, value in chosen.variables.items():
        monkeypatch.setenv(name, value)
    if chosen.x_display:
        chosen.park_pointer()
    # The last test's window must not be taken for this one's.
    wait_until(lambda: not chosen.screenshot()[:-40].any())
    return chosen


@pytest.fixture(autouse=True)
def with_a_scene(in_empty_folder):
    random_picture("noise.ppm", 50, 30, "RGB")
    Path("scene").write_text(SCENE)


def on(*names):
    return pytest.mark.parametrize("desktop", names, indirect=True)


class Program(subprocess.Popen):
    def __init__(self, *command, **how):
        super().__init__(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                         stderr=subprocess.PIPE, text=True, start_new_session=True, **how)

    def __exit__(self, *details):
        self.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.wait(20)
        self.kill()
        super().__exit__(*details)

    def line(self):
        return self.stdout.readline().strip()

    def helper(self):
        return int(subprocess.check_output(["pgrep", "-P", str(self.pid)]))

    def outcome(self):
        return self.wait(60), self.stderr.read()


def in_window(*arguments, size=SIZE):
    return Program(SCANOUT, *arguments, "--device", "window", "--size", "%dx%d" % size)


def has_ended(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
    return True


def enlarged(picture, times):
    return picture.repeat(times, 0).repeat(times, 1)


@on("xvfb", "weston")
@pytest.mark.parametrize("options, size, times", [
    ("", (333, 201), 1), ("--rotate 90 --format rgb565 --margin 7", SIZE, 1),
    ("--grays 2 --rotate 180", (128, 64), 5)])
def test_the_pixels_are_those_of_a_saved_frame(desktop, options, size, times):
    with in_window(*DRAW, *options.split(), size=size):
        desktop.find(enlarged(render(*DRAW, *options.split(), size=size), times))


@on("xvfb", "weston_on_xvfb")
def test_a_click_a_drag_a_key_and_a_resize_arrive(desktop):
    with in_window(*DRAW, "--events") as program:
        x, y = desktop.find(render(*DRAW, size=SIZE))
        desktop.xdotool("mousemove", x + 100, y + 150, "key", "alt+x", "A", "Left", "Return")
        assert [program.line() for _ in range(3)] == ["key A", "key left", "key enter"]
        desktop.xdotool("click", 3, "click", 1)
        assert [program.line(), program.line()] == ["down 25 75 all", "up 25 75 all"]
        desktop.xdotool("mousedown", 1, "mousemove", x + 200, y + 20)
        assert [program.line(), program.line()] == ["down 25 75 all", "move 50 10 all"]
        desktop.xdotool("mouseup", 1)
        assert program.line() == "up 50 10 all"
        if "DISPLAY" in desktop.variables:
            size = 500, 333
            desktop.xdotool("windowsize", desktop.window(), *size)
        else:
            size = desktops.WIDTH, desktops.HEIGHT
            desktop.xdotool("key", "super+shift+f")
        desktop.park_pointer()
        # The last rows are left out, since weston draws the pointer there.
        desktop.find(render(*DRAW, size=size)[:-40])
        desktop.xdotool("key", "ctrl+c")
        assert program.outcome() == (0, "")


def test_a_headless_desktop_that_fills_its_screen_changes_the_mode(monkeypatch):
    with desktops.weston("--shell=kiosk-shell.so") as kiosk:
        for name, value in kiosk.variables.items():
            monkeypatch.setenv(name, value)
        with in_window(*DRAW):
            kiosk.find(render(*DRAW, size=(desktops.WIDTH, desktops.HEIGHT)))


def test_a_compositor_with_no_seat_is_no_crash(monkeypatch):
    with desktops.weston(has_seat=False) as bare:
        for name, value in bare.variables.items():
            monkeypatch.setenv(name, value)
        done = run("testcard", "--device", "window", "--duration", 0)
        assert done.returncode == 0 or b"needs SDL 2.30 or Xwayland" in done.stderr


def test_a_touch_is_turned_and_shrunk_with_the_picture(desktop, monkeypatch):
    monkeypatch.setenv("SCANOUT_WINDOW_SCALE", "2")
    turned = *DRAW, "--rotate", 90
    swapped = "--touch-matrix", "0,1,0,1,0,0"
    with in_window(*turned, *swapped, "--events", size=(300, 200)) as program:
        x, y = desktop.find(enlarged(render(*turned, size=(300, 200)), 2))
        desktop.xdotool("mousemove", x + 60, y + 120, "click", 1)
        assert program.line() == "down 30 90 all"


@on("xvfb", "weston_on_xvfb")
def test_a_c_program_gets_every_key(desktop, monkeypatch):
    keys = {"ctrl+c": (3, 0), "ctrl+z": (26, 0), "Tab": (9, 0), "shift+Tab": (BACK_TAB, 0),
            "BackSpace": (127, 0), "Escape": (27, 0), "space": (32, 0), "question": (63, 0),
            "F12": (F1 + 11, 0), "Insert": (INSERT, 0), "ctrl+shift+Up": (UP, CTRL | SHIFT),
            "alt+x": (120, ALT), "alt+X": (88, ALT), "alt+ctrl+a": (1, ALT), "z": (122, 0)}
    monkeypatch.setenv("SCANOUT_DEVICE", "window")
    with Program(BUILD / "tests/cli/print_events") as program:
        assert program.line() == "frame 600 450"
        x, y = desktop.find(np.full((450, 600, 3), (0, 128, 128)))
        desktop.xdotool("mousemove", x + 7, y + 9, "key", *keys)
        assert [program.line() for _ in keys] == ["key %d %d" % key for key in keys.values()]
        desktop.xdotool("click", 1)
        assert [program.line(), program.line()] == ["down 7.5 9.5", "up 7.5 9.5"]
        os.kill(program.helper(), signal.SIGTERM)
        assert (program.line(), program.outcome()) == (f"quit {signal.SIGHUP:d}", (0, ""))


@needs("TERMINAL", "TEXT")
def test_a_terminal_in_a_window_hands_on_the_keys_and_the_size(desktop):
    script = ("trap 'echo resized >>log' WINCH; trap 'exit 7' INT; read line; echo $line >>log; "
              "while :; do sleep 0.05; done")
    log = Path("log")
    log.touch()
    with Program(SCANOUT, "terminal", "--device", "window", "--", "sh", "-c", script) as program:
        desktop.xdotool("windowfocus", "--sync", desktop.window(), "key", "H", "i", "Return")
        wait_until(lambda: log.read_text().endswith("Hi\n"))
        desktop.xdotool("windowsize", desktop.window(), 600, 200)
        wait_until(lambda: log.read_text().endswith("resized\n"))
        desktop.xdotool("key", "ctrl+c")
        assert program.outcome() == (7, "")


def test_closing_the_window_is_a_quit(desktop):
    with in_window(*DRAW, "--keys", "no") as program:
        desktop.ask_to_close()
        assert program.outcome() == (0, "")


@on("xvfb", "weston")
def test_killing_either_process_ends_the_other(desktop):
    with in_window(*DRAW) as program:
        desktop.find(render(*DRAW, size=SIZE))
        os.kill(program.helper(), signal.SIGKILL)
        status, errors = program.outcome()
        assert (status, errors.count("\n")) == (0, 1) and "the window has gone" in errors
    with in_window(*DRAW, size=(SIZE[0], 100)) as program:
        desktop.find(render(*DRAW, size=(SIZE[0], 100)))
        helper = program.helper()
        program.kill()
        wait_until(lambda: has_ended(helper))


def test_a_stopped_window_holds_nothing_up_and_then_catches_up(desktop):
    with in_window(*DRAW, "--listen", "--mode", "400x200@1000") as program:
        desktop.find(render(*DRAW, size=SIZE))
        helper = program.helper()
        os.kill(helper, signal.SIGSTOP)
        # There are more frames here than the socket has room to announce.
        with socket.socket(socket.AF_UNIX) as client:
            client.connect("control")
            for x in range(400):
                client.sendall(b"set x %d\n" % (x % 300))
                assert client.recv(100).startswith(b"ok")
        os.kill(helper, signal.SIGCONT)
        desktop.find(render(*DRAW, "--set", "x=99", size=SIZE))
        ctl("power", "off")
        wait_until(lambda: not desktop.screenshot().any())
        ctl("power", "on")
        desktop.find(render(*DRAW, "--set", "x=99", size=SIZE))
        assert "a window has no backlight" in refusal("ctl", "brightness", 50)
        os.kill(helper, signal.SIGSTOP)
        program.terminate()
        assert program.outcome() == (0, "") and has_ended(helper)


@without_a_screen
@pytest.mark.parametrize("arguments", [DRAW, ("show", "noise.ppm"), ("testcard",)])
def test_with_no_screen_a_verb_opens_a_window_and_says_so(desktop, arguments):
    with Program(SCANOUT, *arguments) as program:
        # The test card names its output, but not in these rows.
        desktop.find(render(*arguments, size=(600, 450))[300:])
        desktop.xdotool("key", "q")
        status, errors = program.outcome()
        assert (status, errors.count("\n")) == (0, 1) and "in a window" in errors


@without_a_screen
@needs("TEXT")
def test_the_demo_moves_in_a_window(desktop):
    with Program(ROOT / "scripts/demo", BUILD) as demo:
        seen = set()
        wait_until(lambda: seen.add(hash(desktop.screenshot().tobytes())) or len(seen) > 5)
        desktop.xdotool("key", "q")
        assert demo.outcome()[0] == 0 and "demo.png" not in demo.stdout.read()


@without_a_screen
@pytest.mark.parametrize("arguments, tries", [
    ("testcard", True), ("testcard --wait", False), ("testcard --connector DP-1", False),
    ("testcard --device nowhere", False)])
def test_who_tries_a_window(arguments, tries, monkeypatch):
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setenv("SCANOUT_WINDOW_FOLDER", "nowhere")
    with Program(SCANOUT, *arguments.split()) as program:
        assert "window" not in program.stderr.readline()
        if not tries:
            program.terminate()
        assert ("install the package scanout-window" in program.outcome()[1]) == tries


def test_a_preview_of_the_splash_touches_nothing_of_the_system(desktop, monkeypatch):
    monkeypatch.setenv("PSPLASH_FIFO_DIR", ".")
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        with in_window("splash", "scene", "--set", "x=10") as preview:
            desktop.find(render(*DRAW, size=SIZE))
            ctl("set", "x", 50)
            desktop.find(render(*DRAW, "--set", "x=50", size=SIZE))
            assert not glob.glob("*fifo*")
            # A splash that is part of a boot would take the first one's place.
            assert run("splash", "--device", "window", "--duration", 0).returncode == 0
            assert b'"booting"' in ctl("status")
            ctl("quit")
            assert preview.outcome() == (0, "")
        with pytest.raises(BlockingIOError):
            systemd.recv(100, socket.MSG_DONTWAIT)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root's socket is the system's")
def test_roots_preview_leaves_the_systems_socket_alone(desktop, monkeypatch):
    monkeypatch.delenv("SCANOUT_SOCKET")
    with in_window("splash", "scene", "--set", "x=10") as preview:
        desktop.find(render(*DRAW, size=SIZE))
        opened = [os.readlink(fd) for fd in Path(f"/proc/{preview.pid}/fd").iterdir()]
        # The one socket leads to the window's program.
        assert [name[:6] for name in opened if name.startswith(("socket", "/run", "/dev/tty"))] == \
            ["socket"]


def test_refusals(monkeypatch):
    window = "testcard", "--device", "window"
    assert "there is no desktop" in refusal(*window)
    assert "there is no desktop" in refusal(*window, "--wait")
    assert "-o draws in memory" in refusal(*window, "-o", "a.ppm", status=2)
    assert "ctl screenshot" in refusal("grab", "a.ppm", "--device", "window")
    monkeypatch.setenv("WAYLAND_DISPLAY", str(Path("gone").resolve()))
    assert "check that WAYLAND_DISPLAY=" in refusal(*window)
    monkeypatch.setenv("SCANOUT_WINDOW_SCALE", "65")
    assert "from 1 to 64" in refusal(*window)


def test_the_environment_names_a_device_for_whoever_names_none(monkeypatch):
    monkeypatch.setenv("SCANOUT_DEVICE", "memory")
    assert run("testcard", "--size", "8x8", "--duration", 0).returncode == 0
    monkeypatch.setenv("SCANOUT_DEVICE", "window")
    assert run("testcard", "--device", "memory", "--duration", 0).returncode == 0
    assert render("testcard", size=(64, 48)).any()


def test_only_the_windows_program_links_sdl():
    def links_sdl(path):
        return b"libSDL2" in subprocess.check_output(["readelf", "-d", path])
    assert links_sdl(BUILD / "window/window-1") and not links_sdl(SCANOUT)
