# SPDX-License-Identifier: MIT
"""Desktops of the tests' own, with their own means of taking screenshots and making input."""
import contextlib
import ctypes
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from command import BUILD, pixels, wait_until
from PIL import ImageGrab

WIDTH, HEIGHT = 800, 600
# Neither this machine's GPU nor its session bus has any part in a test.
APART = {"LIBGL_ALWAYS_SOFTWARE": "1", "MESA_SHADER_CACHE_DISABLE": "true",
         "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
WESTON_SETTINGS = """[core]
idle-time=0
[shell]
background-color=0xff000000
panel-position=none
startup-animation=none
close-animation=none
[input-method]
path=
"""


@contextlib.contextmanager
def serving(*command, **how):
    if not shutil.which(command[0]):
        pytest.skip(f"it needs {command[0]}, which `make setup-dev` installs")
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **how) as server:
        try:
            yield server
        finally:
            server.terminate()


class Desktop:
    def __init__(self, variables, x_display=None):
        self.variables = {**APART, **variables}
        self.x_display = x_display

    def screenshot(self):
        if self.x_display:
            return np.asarray(ImageGrab.grab(xdisplay=self.x_display)).astype(int)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run("weston-screenshooter", cwd=folder, env={**os.environ, **self.variables},
                           check=True, timeout=60)
            return pixels(*Path(folder).iterdir())

    def find(self, picture):
        """Waits until those very pixels are on the screen, and gives their place."""
        height, width = picture.shape[:2]
        places = []

        def look():
            screen = self.screenshot()
            fits = np.ones((HEIGHT - height + 1, WIDTH - width + 1), bool)
            for y, x in np.random.default_rng(0).integers(0, (height, width), (24, 2)):
                fits &= (screen[y:y + len(fits), x:x + fits.shape[1]] == picture[y, x]).all(2)
            places.extend((x, y) for y, x in np.argwhere(fits)[:1000]
                          if np.array_equal(screen[y:y + height, x:x + width], picture))
            return places
        wait_until(look, 30)
        return places[0]

    def xdotool(self, *words):
        if not shutil.which("xdotool"):
            pytest.skip("it needs xdotool, which `make setup-dev` installs")
        return subprocess.check_output(["xdotool", *map(str, words)], text=True, timeout=60,
                                       env={**os.environ, "DISPLAY": self.x_display}).strip()

    def park_pointer(self):
        """weston follows X's pointer by steps, so they agree only after both have hit a corner."""
        self.xdotool("mousemove", WIDTH - 1, HEIGHT - 1, "mousemove", 0, 0,
                     "mousemove", WIDTH - 1, HEIGHT - 1)

    def window(self):
        return self.xdotool("search", "--sync", "--onlyvisible", "--class", "scanout")

    def ask_to_close(self):
        """Sends what a window manager does at a click on the cross."""
        class ClientMessage(ctypes.Structure):
            _fields_ = [("type", ctypes.c_int), ("unused", ctypes.c_long * 3),
                        ("window", ctypes.c_long), ("message_type", ctypes.c_long),
                        ("format", ctypes.c_int), ("data", ctypes.c_long * 17)]

        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.x_display.encode()))
        message = ClientMessage(type=33, window=int(self.window()), format=32,
                                message_type=xlib.XInternAtom(display, b"WM_PROTOCOLS", False))
        message.data[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False)
        xlib.XSendEvent(display, ctypes.c_long(message.window), False, ctypes.c_long(0),
                        ctypes.byref(message))
        xlib.XCloseDisplay(display)


@contextlib.contextmanager
def xvfb():
    with serving("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-extension", "GLX",
                 "-screen", "0", f"{WIDTH}x{HEIGHT}x24", stdout=subprocess.PIPE) as server:
        display = f":{int(server.stdout.readline())}"
        yield Desktop({"DISPLAY": display}, display)


@contextlib.contextmanager
def weston(*options, x_display=None, has_seat=True):
    """It is headless unless it is given an X server, which is the one way to give it input."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "weston.ini").write_text(WESTON_SETTINGS)
        if has_seat and not x_display:
            options += f"--modules={BUILD}/tests/cli/weston_seat.so",
        backend = "x11" if x_display else "headless"
        with serving("weston", f"--backend={backend}-backend.so", "--use-pixman", "--debug",
                     f"--width={WIDTH}", f"--height={HEIGHT}", f"--config={folder}/weston.ini",
                     "--socket=desktop", *options,
                     env={"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": folder,
                          "DISPLAY": x_display or ""}):
            wait_until(Path(folder, "desktop").exists)
            yield Desktop({"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": "desktop"}, x_display)


@contextlib.contextmanager
def weston_on_xvfb():
    with xvfb() as outer, weston(x_display=outer.x_display) as inner:
        # Until weston has drawn its pointer, it may miss a move.
        wait_until(lambda: inner.park_pointer() or inner.xdotool("mousemove", 9, 9) or
                   inner.screenshot().any())
        yield inner
