# SPDX-License-Identifier: MIT
"""A guest that is laid out like Buildroot's: BusyBox's init, and scripts in order of name."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from guest import PROJECT, Guest, eventually, files, matches
from vm import PC, VM, build_initramfs

SIZE = 640, 480
BAR = 0, 255, 0
TEXTS = {
    "etc/inittab": """::respawn:/runner
::once:/etc/init.d/rcS
::shutdown:/etc/init.d/rcK
::shutdown:/bin/umount -a -r
""",
    "etc/init.d/rcS": """#!/bin/sh
for script in /etc/init.d/S??*; do $script start || echo $script >>/run/failed; done
touch /run/booted
""",
    "etc/init.d/rcK": """#!/bin/sh
for script in $(ls -r /etc/init.d/S??*); do $script stop; done
""",
    # It holds the boot, and then the shutdown, until the test has looked.
    "etc/init.d/S50service": """#!/bin/sh
[ $1 = stop ] || until /etc/init.d/scanout progress 50; do sleep 1; done
echo test: shown >/dev/kmsg
touch /run/waiting
until [ -e /run/may-$1 ]; do sleep 0.1; done
rm /run/waiting
""",
    "etc/scanout/boot.scene": "image boot.png 0 0\nrect 0 470 ${progress}% 10 lime\n",
    "etc/scanout/shutdown.scene": "image shutdown.png 0 0\n",
    "etc/scanout/splash.conf": "theme = boot.scene\nshutdown-theme = shutdown.scene\n",
}
LOGOS = {"boot.png": "a.png", "shutdown.png": "b.png"}
START = """ln -s scanout /etc/init.d/S01scanout; ln -s scanout-finish /etc/init.d/S99scanout-finish
mkdir -p /usr/bin; ln -s /bin/scanout /usr/bin; mount -t tmpfs run /run
echo The console >/dev/tty1; echo test: init >/dev/kmsg
exec init"""


class Firmware(Guest):
    def __init__(self, kernel, *, append="", binaries=(), more_files=(), machine=PC,
                 device="VGA,id=gpu,xres=%d,yres=%d" % SIZE, modules=("bochs",)):
        self._folder = tempfile.TemporaryDirectory(prefix="scanout-vm-")
        self.size, self.programs = SIZE, []
        work = Path(self._folder.name)
        contents = {f"etc/init.d/{path.name}": path for path in PROJECT.glob("packaging/init/*")}
        contents |= {f"etc/scanout/{name}": files() / source for name, source in LOGOS.items()}
        for name, text in TEXTS.items():
            contents[name] = work / Path(name).name
            contents[name].write_text(text)
            contents[name].chmod(0o755)
        initramfs = build_initramfs(work / "initramfs", kernel, load=modules, binaries=binaries,
                                    files=contents | dict(more_files), then=START, machine=machine)
        VM.__init__(self, kernel, initramfs, work, device=device, machine=machine,
                    append=f"vt.global_cursor_default=0 {append}", qemu_args=["-no-shutdown"])

    def wait_for(self, path):
        eventually(lambda: self.run(f"test -e {path}")[0] == 0, f"no {path}")

    def go_on(self):
        self.check("touch /run/may-start")
        self.wait_for("/run/booted")
        self.check("! cat /run/failed")

    def let_stop(self):
        """init may end the runner before it has answered."""
        self.send("touch /run/may-stop")

    def expect_logo(self, name):
        logo = np.asarray(Image.open(files() / LOGOS[name]))
        eventually(lambda: matches(self.screenshot()[:200, :300], logo),
                   lambda: f"no {name}: {self.check('dmesg | tail')}")


def screen_with(name):
    screen = Image.new("RGB", SIZE)
    screen.paste(Image.open(files() / LOGOS[name]))
    return np.array(screen)


def expect_boot(guest):
    guest.wait_for("/run/waiting")
    picture = screen_with("boot.png")
    picture[470:, :320] = BAR
    guest.expect(picture)
    return picture


def expect_picture_to_the_end(guest):
    """Through the unmounting, init's SIGTERM and SIGKILL, and the seconds after them."""
    picture = screen_with("shutdown.png")
    guest.check("poweroff")
    guest.expect(picture)
    # As an application does that init has started again.
    guest.check("sleep 600 <>/dev/fb0 >/dev/null 2>&1 &")
    guest.let_stop()

    def is_over():
        screen, is_off = guest.screenshot(), guest.is_off()
        assert matches(screen, picture), "the picture went before the power did"
        return is_off
    eventually(is_over, "the shutdown hangs")
