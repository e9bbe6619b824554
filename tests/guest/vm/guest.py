# SPDX-License-Identifier: MIT
"""A guest with scanout in it, and the pictures that its screens should show."""

import base64
import functools
import io
import os
import re
import shlex
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from vm import PC, VM, build_initramfs, fetch_kernel

PROJECT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("SCANOUT_BUILD", PROJECT / "build"))
# The guests can run what another checkout has built, to show that a test fails on an old version.
TESTED = Path(os.environ.get("SCANOUT_TESTED", PROJECT))
TESTED_BUILD = BUILD if TESTED == PROJECT else TESTED / "build"
CAMERA_PHOTO = PROJECT.parent / "shared/pictures/jpeg/camera_canon_hdr_NO.jpg"

PACKAGES = {"6.1": "linux-image-amd64", "6.12": "linux-image-6.12-amd64"}
KERNELS = os.environ.get("SCANOUT_VM_KERNEL", " ".join(PACKAGES)).split()
# QEMU's device, the kernel's modules, and the mode that it starts in.
CARDS = {
    "bochs": ("VGA,id=gpu,vgamem_mb=64", "bochs", (1280, 800)),
    "virtio": ("virtio-vga,id=gpu,max_outputs=2", "virtio_pci virtio-gpu", (1280, 800)),
    "cirrus": ("cirrus-vga,id=gpu", "cirrus", (1024, 768)),
}
# Quick to draw, different at every size, and unlike itself when turned or mirrored.
PATTERN = "draw pattern.scene"
TERMINFO = "lib/terminfo/x/xterm-256color"
PATIENCE = float(os.environ.get("SCANOUT_VM_PATIENCE", 40))  # seconds

_folder = tempfile.TemporaryDirectory(prefix="scanout-vm-")


def needs_kernel(version):
    """Each kernel has a run of its own, and these tests belong in one of them."""
    return pytest.mark.skipif(version not in KERNELS, reason=f"it runs with {version}")


@functools.cache
def files():
    """The guest's working directory, as it is on the host."""
    folder = Path(_folder.name, "files")
    shutil.copytree(PROJECT / "examples", folder, ignore=shutil.ignore_patterns("kiosk", "themes"))
    shutil.copy(TESTED / "systemd/splash-helper", folder)
    if CAMERA_PHOTO.exists():
        shutil.copy(CAMERA_PHOTO, folder / "camera.jpg")
    (folder / "pattern.scene").write_text(
        "background #204060\nrect 0 0 30% 10% red\nrect 0 10% 5% 40% lime\nnoise 60% 70% 33 21\n"
        "line 0 100% 100% 20% white\nrect 100%-1 0 1 100% yellow\nrect 0 100%-1 100% 1 blue\n")
    # The demo is held still, so that a screenshot can equal a saved frame.
    (folder / "demo.scene").write_text(
        re.sub(r"(?m)^animate (\S+ \S+).*", r"set \1", (folder / "demo.scene").read_text()))
    (folder / "wordless.scene").write_text(
        re.sub(r"(?m)^text .*", "", (folder / "demo.scene").read_text()))
    (folder / "broken.jpg").write_bytes((folder / "dusk.jpg").read_bytes()[:100])
    random = np.random.default_rng(1)
    for name in "a.png", "b.png":
        Image.fromarray(random.integers(0, 256, (200, 300, 3), np.uint8)).save(folder / name)
    return folder


def make_system(kernel, modules, more_files=(), **keywords):
    """The kernel, and an initramfs that takes commands in the folder of `files`."""
    return kernel, build_initramfs(
        Path(tempfile.mkdtemp(dir=_folder.name), "initramfs"), kernel, modules=modules.split(),
        files={f"files/{path.name}": path for path in files().iterdir()} | dict(more_files),
        then="cd /files; /runner; reboot -f", **keywords)


def arm_command(architecture):
    """What `make arm-commands` has built, and its libraries, by their names in a guest."""
    root = TESTED_BUILD / f"arm/{architecture}"
    return {"bin/scanout": root / "scanout"} | {
        f"lib/{library.name}": library
        for folder in ("lib/*-linux-*", "usr/lib/*-linux-*", "usr/lib")
        for library in root.glob(f"system/{folder}/*") if re.search(r"\.so\.\d+$", library.name)}


def pc_programs():
    built = "examples/hello examples/bounce".split() + [
        f"tests/guest/vm/{source.stem}" for source in Path(__file__).parent.glob("*.c")]
    return [TESTED_BUILD / "scanout", *(BUILD / name for name in built),
            *(Path(shutil.which(name)) for name in ("modetest", "script", "htop"))]


@functools.cache
def _system(version):
    drivers = " ".join(modules for _, modules, _ in CARDS.values())
    return make_system(fetch_kernel(BUILD / "kernels", PACKAGES[version]),
                       f"{drivers} vgem evdev uinput virtio_input vfb",
                       {TERMINFO: Path("/", TERMINFO)}, binaries=pc_programs())


@functools.cache
def rendered(arguments, size, scene=None):
    """What the host's `scanout ARGUMENTS -o` draws."""
    command = [BUILD / "scanout", *arguments.split(), "--size", "%dx%d" % size, "-o", "-"]
    png = subprocess.run(command, cwd=files(), input=scene and scene.encode(),
                         stdout=subprocess.PIPE, check=True).stdout
    return np.asarray(Image.open(io.BytesIO(png)))


def turned(arguments, size, degrees):
    """The upright picture for a screen of this size, turned clockwise by NumPy."""
    return np.rot90(rendered(arguments, size[::-1] if degrees % 180 else size), -degrees // 90)


def in_corner(name, size):
    """A picture at the top left of a black screen, decoded by Pillow."""
    screen = Image.new("RGB", size)
    screen.paste(Image.open(files() / name))
    return np.asarray(screen)


def eventually(probe, failure, seconds=PATIENCE):
    """Polls until `probe` gives something true. `failure` may be a function."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, failure() if callable(failure) else failure
        time.sleep(0.02)
    return result


def matches(screen, picture, tolerance=0):
    if screen.shape != picture.shape or not tolerance:
        return np.array_equal(screen, picture)
    return (abs(screen.astype(int) - picture) <= tolerance).all()


class Program:
    """A process in the guest, in the background. Its standard input is a pipe that stays open."""

    def __init__(self, guest, command, launcher):
        self.guest, self.path = guest, f"/tmp/{time.monotonic_ns()}"
        inner = f"exec <>{self.path}.in >{self.path}.log 2>&1; echo $$ >{self.path}.pid; " \
                f"exec env {command}"
        outer = f"sh -c {shlex.quote(inner)}; echo $? >{self.path}.status"
        self.pid = int(guest.check(
            f"mkfifo {self.path}.in; {launcher} sh -c {shlex.quote(outer)} >/dev/null 2>&1 & "
            f"until [ -s {self.path}.pid ]; do usleep 10000; done; cat {self.path}.pid"))

    def send(self, text):
        self.guest.check(f"printf %s {shlex.quote(text)} 1<>{self.path}.in")

    def log(self):
        return self.guest.check(f"cat {self.path}.log")

    def expect(self, text, count=1):
        eventually(lambda: self.log().count(text) >= count, lambda: f"no {text} in {self.log()}")

    def signal(self, name):
        self.guest.check(f"kill -{name} {self.pid}")

    def wait(self):
        status = eventually(lambda: self.guest.run(f"cat {self.path}.status 2>/dev/null")[1],
                            "the program did not exit")
        self.guest.programs.remove(self)
        return int(status)

    def stop(self):
        self.signal("TERM")
        assert self.wait() == 0, self.log()

    def status(self, field):
        return re.search(rf"^{field}:\s*(\S+)", self.guest.check(f"cat /proc/{self.pid}/status"),
                         re.M)[1]

    def open_files(self):
        """ls fails if one is closed meanwhile, and still lists the rest."""
        return self.guest.run(f"ls -l /proc/{self.pid}/fd")[1]

    def resources(self):
        """Descriptors, mappings and kilobytes of address space."""
        counts = self.guest.check(f"cd /proc/{self.pid}; ls fd | wc -l; wc -l <maps")
        return *map(int, counts.split()), int(self.status("VmSize"))

    def expect_idle(self):
        """Waits for a whole second in which it neither runs nor wakes."""
        look = f"grep -E 'ctxt_switches|^State' /proc/{self.pid}/status"

        def is_idle():
            before, after = self.guest.check(f"{look}; echo =; sleep 1; {look}").split("=\n")
            return before == after and "sleeping" in after
        eventually(is_idle, "the program keeps waking up")


class Guest(VM):
    """With `load`, the card's driver is running and tty1 has some text on it."""

    cards, system = CARDS, staticmethod(_system)

    def __init__(self, version, card, *, load=True, append="", qemu_args=(), device=None,
                 machine=PC):
        work = Path(tempfile.mkdtemp(dir=_folder.name))
        usual_device, self.modules, self.size = self.cards[card]
        self.version, self.card, self.programs = version, card, []
        if card == "virtio":
            qemu_args = [*qemu_args, "-vnc", f"unix:{work}/vnc,display=gpu,head=1"]
        super().__init__(*self.system(version), work, device=device or usual_device, lifetime=900,
                         append=f"vt.global_cursor_default=0 {append}", qemu_args=qemu_args,
                         machine=machine)
        self._viewer = None
        self.check("mkdir /etc; echo user:x:1000:1000::/:/bin/sh >/etc/passwd; "
                   "echo user:x:1000: >/etc/group; chmod 1777 /tmp; echo The console >/dev/tty1")
        if load:
            self.load_driver()

    def close(self):
        if getattr(self, "_viewer", None):
            self._viewer.close()
        super().close()

    def refusal(self, command):
        """The one line of a command that must fail."""
        status, output = self.run(command)
        assert status == 1 and output.count("\n") == 1, f"{command}: {status}: {output}"
        return output

    def load_driver(self):
        self.check(f"modprobe -a {self.modules}")

    def start(self, command, launcher=""):
        self.programs.append(Program(self, command, launcher))
        return self.programs[-1]

    def start_showing(self, arguments=PATTERN, launcher=""):
        program = self.start(f"scanout {arguments}", launcher)
        self.expect(rendered(arguments, self.size))
        return program

    def tidy(self):
        """Leaves the guest fit for the next test, even after a failure."""
        while self.programs:
            program = self.programs[-1]
            self.run(f"kill -TERM {program.pid}; kill -CONT {program.pid}")
            program.wait()
        self.check("timeout 10 chvt 1")
        self.key("shift")  # After a crash or a hand-over, the console stays blank until a key.

    def expect(self, picture, tolerance=0, **where):
        def failure():
            stem = BUILD / f"vm-{time.monotonic_ns()}"
            Image.fromarray(self.screenshot(**where)).save(f"{stem}-seen.png")
            Image.fromarray(picture).save(f"{stem}-wanted.png")
            return f"see {stem}-*.png; logs: {[program.log() for program in self.programs]}"
        eventually(lambda: matches(self.screenshot(**where), picture, tolerance), failure)

    def expect_color(self, *colors):
        def is_flat():
            screen = self.screenshot()
            return (screen.shape[1::-1] == self.size and tuple(screen[0, 0]) in colors
                    and (screen[1:] == screen[:-1]).all() and (screen[0] == screen[0, 0]).all())
        eventually(is_flat, lambda: f"not {colors}: {[each.log() for each in self.programs]}")

    def grab(self):
        png = base64.b64decode(self.check("scanout grab - | base64"))
        return np.asarray(Image.open(io.BytesIO(png)))

    def expect_console(self):
        """Grey text on black in the first rows, with tty1 in front and still being drawn."""
        def is_back():
            screen = self.screenshot()
            return (screen.shape[1::-1] == self.size and screen[:16].any()
                    and not screen[-100:].any() and np.ptp(screen[:16], axis=2).max() <= 8)
        eventually(lambda: self.active_vt() == 1 and is_back(), "the console is not back")
        before = self.screenshot()
        self.check(f"printf '\\033[3;1H{time.monotonic_ns()}' >/dev/tty1")
        eventually(lambda: not matches(self.screenshot(), before), "the console is frozen")

    def expect_between(self, old, new):
        """Samples until the screen is `new`. A frame may be caught half way, but not blank."""
        def has_arrived():
            screen = self.screenshot()
            assert screen.shape == new.shape and ((screen == old) | (screen == new)).all()
            return matches(screen, new)
        eventually(has_arrived, "the new frame did not show")

    def expect_steady(self, picture, seconds=1):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            assert matches(self.screenshot(), picture), "the picture was disturbed"

    def planes_in_use(self):
        """By the kernel's own account, since a screendump leaves the pointer out."""
        state = self.check("cd /sys/kernel; [ -d debug/dri ] || mount -t debugfs none debug; "
                           "cat debug/dri/0/state")
        return len(re.findall(r"^\tfb=[1-9]", state, re.M))

    def active_vt(self):
        return int(self.check("cat /sys/class/tty/tty0/active")[3:])

    def type(self, text):
        for letter in text:
            self.key({"\n": "ret", " ": "spc"}.get(letter, letter))

    def plug(self, size):
        """Gives virtio's second head a monitor of this size, or with (0, 0) none, through VNC."""
        if not self._viewer:
            self._viewer = socket.socket(socket.AF_UNIX)
            self._viewer.connect(str(self.work / "vnc"))
            for length, reply in (12, b"RFB 003.008\n"), (2, b"\1"), (4, b"\1"):
                self._viewer.recv(length, socket.MSG_WAITALL)
                self._viewer.sendall(reply)
        self._viewer.sendall(struct.pack(">BxHHBxIHHHHI", 251, *size, 1, 0, 0, 0, *size, 0))
