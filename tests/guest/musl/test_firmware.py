# SPDX-License-Identifier: MIT
"""The splash on 32-bit ARM, from /init to power-off, and the smallest useful build of it."""

import re
import subprocess

import numpy as np
import pytest

from firmware import SIZE, Firmware, expect_boot, expect_picture_to_the_end
from guest import BUILD, arm_command
from vm import Kernel, Machine

FOLDER = BUILD / "firmware"
SYSTEM = FOLDER / "system"
# Each instruction takes a nanosecond of the guest's time, however busy the host is.
ARM = Machine("qemu-system-arm -M virt,highmem=off -cpu cortex-a15 -icount shift=0",
              "ttyAMA0", "ttyS0", "-device pci-serial,chardev=shell")
GREY = 0x60


def test_the_musl_command_is_static_and_small():
    command = FOLDER / "scanout"
    headers = subprocess.check_output(["readelf", "-hl", command], text=True)
    assert "ARM" in headers and "INTERP" not in headers
    print(f"\n{command.stat().st_size / 1024:.0f} KiB")
    assert command.stat().st_size <= 700 * 1024


@pytest.mark.parametrize("command", [
    pytest.param({"bin/scanout": FOLDER / "scanout"}, id="musl_command"),
    pytest.param(arm_command("armhf"), id="glibc_command")])
def test_from_init_through_an_fbdev_program_to_power_off(command):
    programs = {"bin/busybox": SYSTEM / "bin/busybox", "bin/paint": FOLDER / "paint", **command}
    with Firmware(Kernel(SYSTEM, next((SYSTEM / "lib/modules").iterdir()).name), machine=ARM,
                  device="bochs-display,id=gpu,romfile=,xres=%d,yres=%d" % SIZE,
                  more_files=programs, append="scanout.end=kiosk") as guest:
        splash = expect_boot(guest)
        log = guest.check("dmesg")
        began, loaded, shown = (float(re.search(rf"([\d.]+)\] {words}", log)[1])
                                for words in ("Run /init", "test: init", "test: shown"))
        print(f"\n/init to the picture: {shown - began:.2f} s, "
              f"of which {loaded - began:.2f} s to mount and to load the driver")

        guest.go_on()
        guest.expect_steady(splash)
        application = np.full_like(splash, GREY)
        guest.check("paint >/dev/null 2>&1 &")
        guest.expect_between(splash, application)
        guest.expect_steady(application, 2)
        expect_picture_to_the_end(guest)
