# SPDX-License-Identifier: MIT
"""The init scripts, under BusyBox's own init."""

from firmware import Firmware, expect_boot, expect_picture_to_the_end
from guest import BUILD, PACKAGES, TESTED_BUILD, eventually, needs_kernel
from vm import fetch_kernel

pytestmark = needs_kernel("6.1")


def boot(append=""):
    return Firmware(fetch_kernel(BUILD / "kernels", PACKAGES["6.1"]), append=append,
                    binaries=[TESTED_BUILD / "scanout"])


def test_from_boot_to_power_off():
    with boot() as guest:
        expect_boot(guest)
        guest.go_on()
        guest.expect_console()
        assert guest.run("/etc/init.d/scanout status")[0] == 3

        # A splash that hangs cannot keep the console from the login.
        guest.check("/etc/init.d/scanout start")
        guest.expect_logo("boot.png")
        guest.check("kill -STOP $(cat /run/scanout/splash.pid); /etc/init.d/scanout finish")
        guest.expect_console()

        guest.check("/etc/init.d/scanout start")
        guest.expect_logo("boot.png")
        guest.check("/etc/init.d/scanout stop")
        guest.expect_console()

        expect_picture_to_the_end(guest)


def test_switched_off_it_holds_nothing_up():
    with boot("scanout=off") as guest:
        guest.wait_for("/run/waiting")
        assert guest.run("/etc/init.d/scanout status")[0] == 3
        guest.go_on()
        guest.expect_console()
        guest.check("poweroff")
        guest.let_stop()
        eventually(guest.is_off, "the shutdown hangs")
