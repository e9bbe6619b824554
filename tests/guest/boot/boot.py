# SPDX-License-Identifier: MIT
"""A Debian guest that boots with the shipped units, and a camera on its screen."""

import functools
import json
import os
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from guest import BUILD, CARDS, PACKAGES, eventually
from vm import VM, fetch_kernel

IMAGE = Path(os.environ.get("SCANOUT_BOOT", BUILD / "boot"))
KERNEL_VERSION = os.environ.get("SCANOUT_BOOT_KERNEL", "6.1")
KERNEL = functools.partial(fetch_kernel, BUILD / "kernels", PACKAGES[KERNEL_VERSION])
LUKS_UUID = "0b5e55ed-0000-4000-8000-000000000001"
PASSPHRASE = "open sesame"
DRIVERS = {"bochs": "bochs-drm", "virtio": "virtio_gpu"}
LOGOS = {"splash": (255, 128, 0), "poweroff": (0, 128, 255), "reboot": (0, 200, 100)}
BACKGROUND = 16, 24, 32
# Screens of one colour: units/kiosk-app, and what the weston recipe shows behind it.
FLAT = {"application": (192, 0, 192), "backdrop": (32, 64, 96), "black": (0, 0, 0)}
CONSOLE_GREY = 0xAAAAAA
SAMPLE_SECONDS = 0.06
# Half of one frame and half of the next is no fault, unless it stays for this long.
TORN_SECONDS = 2


def has_unit(name):
    return (IMAGE / "root/usr/lib/systemd/system" / name).exists()


def save_svg(path, size, color):
    path.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">'
                    '<rect width="100%%" height="100%%" fill="rgb(%d,%d,%d)"/></svg>'
                    % (*size, *color))


def theme(folder):
    """As a user would set it up: flat logos, each with a colour that tells it from the others."""
    for name, color in LOGOS.items():
        Image.new("RGB", (300, 200), color).save(folder / f"{name}.png")
    save_svg(folder / "splash.svg", (300, 200), LOGOS["splash"])
    (folder / "splash.conf").write_text(
        "theme = splash.png\nshutdown-theme = poweroff.png\nreboot-theme = reboot.png\n"
        "background = #%02x%02x%02x\n" % BACKGROUND)


@functools.cache
def _logo_screen(name):
    screen = np.full((800, 1280, 3), BACKGROUND, np.uint8)
    screen[300:500, 490:790] = LOGOS[name]
    return screen[:520]  # The bar, the message and any prompt are below this.


def _packed(pixels):
    pixels = np.asarray(pixels, np.uint32)
    return pixels[..., 0] << 16 | pixels[..., 1] << 8 | pixels[..., 2]


def _is_placeholder(colors):
    """QEMU's own line of text, in the middle of a screen that has no output."""
    rows, columns = np.nonzero(colors)
    height, width = colors.shape
    return abs(rows - height / 2).max() <= 12 and abs(columns - width / 2).max() <= 200


def classify(screen):
    """One of LOGOS or FLAT, "console", "torn" for a mix of LOGOS and FLAT, or "other".

    modetest's colour bars are an "application" too, and QEMU's placeholder is "black"."""
    # Every other row is enough, as the console's cursor is two rows high.
    colors = _packed(screen[::2])
    black = colors == 0
    has_text = black.any() and (colors == CONSOLE_GREY).any()
    for name in LOGOS:
        if not has_text and np.array_equal(screen[:520], _logo_screen(name)):
            return name
    for name, color in FLAT.items():
        if (colors == _packed(color)).all():
            return name
    bars = [(192, 192, 192), (192, 192, 0), (0, 192, 192), (0, 192, 0), (192, 0, 192),
            (192, 0, 0), (0, 0, 192)]
    if screen.shape == (800, 1280, 3) and (screen[:500, 90::183] == bars).all():
        return "application"
    if has_text:
        return "black" if _is_placeholder(colors) else "console"
    known = np.isin(colors, _packed([BACKGROUND, *LOGOS.values(), *FLAT.values()]))
    # A compositor may draw its pointer.
    if (colors == _packed(FLAT["application"])).mean() > 0.999:
        return "application"
    # The bar and the message of a picture that is half gone have colours of their own.
    if known[:260].all() and (known.all() or (colors == _packed(BACKGROUND)).any()):
        return "torn"
    return "console" if black.mean() > 0.8 else "other"


@dataclass
class Shot:
    """A run of samples of one kind, with the times of the first and the last on the host."""
    kind: str
    first: float
    last: float
    still: np.ndarray


class Boot(VM):
    """`shots` lists what has been on screen, each change once, and `seen` gives their kinds."""

    def __init__(self, append="", *, card="bochs", initramfs="plain", wants=(), luks=False,
                 image=IMAGE, filmed=True, disks=("disk",), qemu_args=()):
        self._folder = tempfile.TemporaryDirectory(prefix="scanout-boot-")
        self._lock, self._closed = threading.RLock(), threading.Event()
        disks = [*disks, *["luks"] * luks]
        self.shots, self.card = [], card
        super().__init__(
            KERNEL(), image / initramfs, Path(self._folder.name), lifetime=600, wait=False,
            device=card and CARDS[card][0],
            append=" ".join(["root=/dev/vda rw mitigations=off cryptomgr.notests",
                             *(f"systemd.wants={unit}" for unit in wants),
                             f"systemd.setenv=APP_DRIVER={DRIVERS.get(card)}", append]),
            qemu_args=["-no-shutdown", *qemu_args, *(word for disk in disks for word in (
                "-drive", f"file={image / disk},format=raw,if=virtio,snapshot=on"))])
        self._camera = threading.Thread(target=self._film)
        if card and filmed:
            self._camera.start()

    def __exit__(self, kind, *_):
        try:
            if kind:
                self._tell_of_failure()
        finally:
            self.close()

    def _tell_of_failure(self):
        stem = IMAGE / f"failed-{time.monotonic_ns()}"
        for index, shot in enumerate(self.shots[:]):
            Image.fromarray(shot.still).save(f"{stem}-{index}-{shot.kind}.png")
        print(f"{self.timeline()}: see {stem}-*.png", self.serial()[-3000:], sep="\n")
        if self.boot_seconds and not self.is_off():
            print(self.run("journalctl --no-pager -o short-monotonic | grep -v ' kernel: ' | "
                           "tail -150; systemctl list-jobs", 20)[1])

    def close(self):
        self._closed.set()
        if getattr(self, "_camera", None) and self._camera.is_alive():
            self._camera.join()
        super().close()
        self._folder.cleanup()

    def qmp(self, command, **arguments):
        with self._lock:
            return super().qmp(command, **arguments)

    def screenshot(self, *arguments):
        with self._lock:
            return super().screenshot(*arguments)

    def _film(self):
        previous, whole_at = None, time.monotonic()
        while not self._closed.wait(SAMPLE_SECONDS):
            screen, now = self.screenshot(), time.monotonic()
            if previous is None or not np.array_equal(screen, previous):
                previous, kind = screen, classify(screen)
            if kind != "torn":
                whole_at = now
            elif now - whole_at < TORN_SECONDS:
                continue
            if self.shots and self.shots[-1].kind == kind:
                self.shots[-1].last = now
            else:
                self.shots.append(Shot(kind, now, now, screen))

    @property
    def seen(self):
        return [shot.kind for shot in self.shots]

    def timeline(self):
        return ", ".join(f"{shot.kind} at {shot.first - self.started:.1f} s" for shot in self.shots)

    def since(self, kind):
        return self.seen[self.seen.index(kind):]

    def expect(self, kind):
        eventually(lambda: self.seen[-1:] == [kind], lambda: f"no {kind}: {self.seen}", 150)

    def serial(self):
        return (self.work / "console.log").read_text(errors="replace")

    def run(self, command, timeout=150):
        if not self.boot_seconds:
            self.wait_ready(150)
        return super().run(command, timeout)

    def until(self, command):
        self.check("end=$(($(date +%s) + 120)); while [ $(date +%s) -lt $end ]; do "
                   f"{command} && exit; sleep 0.3; done; exit 1")

    def status(self):
        return json.loads(self.check("scanout ctl status"))

    def expect_state(self, state):
        self.until(f"scanout ctl status | grep -q '.state.: .{state}'")

    def console_is_bound(self):
        return self.check("cd /sys/class/vtconsole; cat $(dirname $(grep -l frame */name))/bind") \
            == "1\n"

    def log_in(self):
        """At the keyboard, on the terminal in front."""
        self.expect_on_console("login:")
        self.type("root\n")
        self.expect_on_console("root@lab")
        self.type("touch in\n")
        self.until("test -e /root/in")

    def expect_no_splash(self):
        self.until("! busybox pidof scanout")

    def expect_booted(self, failed=()):
        self.until("systemctl -q is-active multi-user.target")
        assert self.check("systemctl --failed --plain --no-legend | cut -d' ' -f1").split() == \
            list(failed)

    def expect_on_console(self, text):
        """Text that is on the terminal in front, which is being shown."""
        self.until(f"grep -q '{text}' /dev/vcs")
        self.expect("console")

    def shut_down(self, action):
        self.check(f"systemctl --no-block {action}")
        assert self.expect_to_the_end(action).count(action) == 1

    def expect_to_the_end(self, picture):
        """Waits for the machine to stop. Gives what was seen, less the driver's own last act."""
        eventually(lambda: self.is_off() or "System halted" in self.serial(), "still on", 120)
        stopped = time.monotonic()
        time.sleep(1)
        # virtio's screen is reset as the machine stops, and newer kernels switch any card off.
        goes_dark = KERNEL_VERSION != "6.1" or self.card == "virtio"
        shots = self.shots[:-1] if goes_dark and self.seen[-1] == "black" else self.shots[:]
        assert shots[-1].kind == picture and stopped - shots[-1].last < 2, self.timeline()
        return [shot.kind for shot in shots]

    def type(self, text):
        names = {"\n": "ret", " ": "spc", ">": "shift-dot", "/": "slash", "S": "shift-s"}
        for letter in text:
            self.key(names.get(letter, letter))
            time.sleep(0.15)
