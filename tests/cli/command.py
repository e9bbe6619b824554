# SPDX-License-Identifier: MIT
"""Runs the command, always in memory and away from any terminal."""
import fcntl
import json
import os
import re
import socket
import subprocess
import termios
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SCANOUT_BUILD", ROOT / "build")).resolve()
SCANOUT = BUILD / "scanout"


def lacks(*parts):
    """Whether the build left out any of these, which are named as after WITH_."""
    return any(f"-DWITH_{part}=0" in (BUILD / "flags").read_text() for part in parts)


def needs(*parts):
    return pytest.mark.skipif(lacks(*parts), reason=f"it needs {' and '.join(parts)}")


def unless_left_out(done):
    """Skips the test if the program has asked for a part that the build lacks."""
    for part in re.findall(r"rebuild with WITH_(\w+)=1", done.stderr.decode(errors="replace")):
        if lacks(part):
            pytest.skip(f"it needs {part}")
    return done


def run(*arguments, stdin=b"", **how):
    return unless_left_out(subprocess.run(
        [SCANOUT, *map(str, arguments)], input=stdin, capture_output=True, timeout=120,
        start_new_session=True, **how))


def start(*arguments, **how):
    how.setdefault("stdin", subprocess.PIPE)
    return subprocess.Popen([SCANOUT, *map(str, arguments)], stderr=subprocess.PIPE,
                            start_new_session=True, **how)


def pixels(path, mode="RGB"):
    return np.asarray(Image.open(path).convert(mode)).astype(int)


def with_options(arguments, *options):
    """They go last, but before a command's own words."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    return *arguments[:end], *options, *arguments[end:]


def render(*arguments, size, **how):
    done = run(*with_options(arguments, "--size", "%dx%d" % size, "-o", "frame.ppm"), **how)
    assert (done.returncode, done.stderr) == (0, b"")
    return pixels("frame.ppm")


def draw(scene, *arguments, size):
    Path("test.scene").write_text(scene)
    return render("draw", "test.scene", *arguments, size=size)


def refusal(*arguments, status=1, **how):
    """The one line that a failure prints."""
    done = run(*arguments, **how)
    assert (done.returncode, done.stdout) == (status, b""), done.stderr
    assert done.stderr.count(b"\n") == 1, done.stderr
    return done.stderr.decode()


def random_picture(path, width, height, mode="RGBA"):
    """Saves and returns noise in which a third of the alphas are 0 and a third 255."""
    generator = np.random.default_rng(width * 1000 + height)
    values = generator.integers(0, 256, (height, width, len(mode)))
    if mode == "RGBA":
        values[..., 3] = np.clip(generator.integers(-255, 511, (height, width)), 0, 255)
    Image.fromarray(values.astype("u1"), mode).save(path)
    return values


def over(rgba, background, opacity=1):
    return background + (rgba[..., :3] - background) * (rgba[..., 3:] / 255 * opacity)


def difference(got, expected):
    assert got.shape == expected.shape
    return np.abs(got - expected).max()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


class Running:
    """The command on the memory display, with a terminal of its own to type on."""

    def __init__(self, *arguments, size=(64, 48), **how):
        self.size = size
        self.keyboard, terminal = os.openpty()
        self.process = start(
            *with_options(arguments, "--device", "memory", "--size", "%dx%d" % size), **how,
            pass_fds=[terminal], preexec_fn=lambda: fcntl.ioctl(terminal, termios.TIOCSCTTY, 0))
        self.terminal = terminal

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        os.close(self.keyboard)
        os.close(self.terminal)

    def is_idle(self):
        """Asleep in its event loop, with no other thread, for two looks in a row."""
        def look():
            status = Path(f"/proc/{self.process.pid}/status").read_text()
            return re.findall(r"^(?:State|Threads|voluntary_ctxt_switches):\s*(\w+)", status, re.M)
        before = look()
        time.sleep(0.05)
        # TSan has a thread of its own, from when the first other is started.
        threads = ("1", "2") if "threads-sanitized" in str(BUILD) else ("1",)
        return before[0] == "S" and before[1] in threads and look() == before

    def type(self, keys):
        wait_until(lambda: not termios.tcgetattr(self.terminal)[3] & termios.ICANON)
        wait_until(self.is_idle)
        os.write(self.keyboard, keys.encode())

    def finish(self):
        self.process.terminate()
        return self.process.wait(60), self.process.stderr.read().decode()


def peak_kib(*arguments, stdin=b""):
    """GNU time starts the command, as a child of ours would count our own memory too."""
    if BUILD.name.endswith(("sanitized", "coverage")):
        pytest.skip("the memory of an instrumented build is not the command's")
    done = subprocess.run(["/usr/bin/time", "-f", "%M", SCANOUT, *map(str, arguments)],
                          input=stdin, capture_output=True, start_new_session=True, check=True)
    return int(done.stderr.split()[-1])


def ctl(*arguments):
    done = run("ctl", *arguments)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def connect():
    client = socket.socket(socket.AF_UNIX)
    client.connect("control")
    # A socket with a timeout would fail at a full backlog, where a blocking one waits.
    client.settimeout(60)
    return client


class Listening(Running):
    """A verb that is ready for `ctl`."""

    def __init__(self, *arguments, **how):
        super().__init__(*arguments, **how)
        wait_until(lambda: self.process.poll() is not None or not run("ctl", "ping").returncode)

    @staticmethod
    def variables():
        return json.loads(ctl("status"))["variables"]

    @staticmethod
    def screen():
        ctl("screenshot", "screen.ppm")
        return pixels("screen.ppm")


def xterm_color(index):
    if index < 16:
        level = 205 if index < 8 else 255
        return {4: (0, 0, 238), 7: (229,) * 3, 8: (127,) * 3, 12: (92, 92, 255)}.get(
            index, tuple(level * (index >> bit & 1) for bit in range(3)))
    if index >= 232:
        return (8 + 10 * (index - 232),) * 3
    return tuple(step and 55 + 40 * step for step in np.unravel_index(index - 16, (6, 6, 6)))
