# SPDX-License-Identifier: MIT
"""A Debian with only the packages installed: no unit is enabled or edited."""
import re
import time

import pytest
from boot import PASSPHRASE, Boot
from guest import eventually
from test_kiosks import KIOSKS, Kiosk, expect_hand_over
from test_passwords import dots, enter

SPLASH = "console=tty0 splash"


def test_an_encrypted_root_wrong_and_then_right():
    with Boot(f"{SPLASH} root=/dev/mapper/vault", initramfs="cryptroot", disks=["encrypted"],
              wants=["gate.service"]) as boot:
        enter(boot, "wrong")
        plain = boot.screenshot()[528:660]
        boot.key("caps_lock")
        eventually(lambda: (boot.screenshot()[528:660] != plain).any(), "no word of Caps Lock")
        boot.key("caps_lock")
        boot.key("ret")
        eventually(lambda: dots(boot) != 5, "it was not taken")
        enter(boot, PASSPHRASE)
        boot.key("ret")
        boot.until("grep -q '^/dev/mapper/vault / ' /proc/mounts && "
                   "systemctl -q is-active scanout-splash")
        assert "set up successfully" in boot.status()["variables"]["message"]
        assert boot.since("splash") == ["splash"]
        boot.check("touch /run/go")
        boot.expect_booted()
        boot.log_in()


def test_a_check_of_a_disk_shows_and_can_be_cancelled():
    with Boot(f"{SPLASH} modules_load=bochs fsck.mode=force", wants=["gate.service"],
              disks=["disk", "unchecked,throttling.bps-total=1000000"]) as boot:
        boot.until("systemctl -q is-active basic.target")
        boot.expect("splash")
        assert not (boot.screenshot()[670:] > 200).any()
        boot.check("systemctl --no-block start systemd-fsck@dev-vdb.service")
        boot.until("scanout ctl status | grep -q '.fsck.: .[1-9]'")
        assert re.match(r"Checking in progress.*%.*\n.*Ctrl\+C",
                        boot.status()["variables"]["message"])
        assert (boot.screenshot()[670:] > 200).any()
        boot.key("ctrl-c")
        boot.until("! busybox pidof fsck.ext2 && scanout ctl status | grep -q '.fsck.: \"\"'")
        assert boot.since("splash") == ["splash"]


@pytest.mark.parametrize("kiosk, disk", [
    (KIOSKS["lightdm"], "disk"), (Kiosk("cage@tty7.service", 7, "cage"), "cage")],
    ids=["lightdm", "cage"])
def test_a_stock_unit_follows_with_no_console(kiosk, disk):
    with Boot(f"{SPLASH} systemd.show_status=yes systemd.unit=graphical.target", card="virtio",
              initramfs="scanout", disks=[disk],
              wants=["dbus.service", "systemd-logind.service"]) as boot:
        expect_hand_over(boot, kiosk)
        boot.expect_no_splash()


@pytest.mark.thorough
def test_a_greeter_in_text_is_seen():
    with Boot(f"{SPLASH} modules_load=bochs systemd.unit=graphical.target", disks=["greetd"],
              wants=["dbus.service", "systemd-logind.service"]) as boot:
        boot.expect("splash")
        boot.until("busybox pidof agreety && grep -q login: /dev/vcs")
        eventually(lambda: boot.seen[-1] == "console", "the login is hidden", 20)


def test_emergency_mode_shows_the_console():
    with Boot(f"{SPLASH} systemd.unit=emergency.target", initramfs="scanout",
              wants=["runner.service"]) as boot:
        boot.expect("splash")
        boot.expect("console")
        boot.expect_on_console("emergency mode")
        boot.expect_no_splash()


def test_a_serial_login_comes_with_a_hung_splash():
    with Boot("splash modules_load=bochs", wants=["gate.service"]) as boot:
        boot.until("systemctl -q is-active scanout-splash")
        boot.check("kill -STOP $(systemctl show --value -p MainPID scanout-splash); touch /run/go")
        start = time.monotonic()
        eventually(lambda: "login:" in boot.serial(), "no login", 60)
        print(f"the login came after {time.monotonic() - start:.0f} s")
        boot.log_in()


@pytest.mark.parametrize("words, disk", [
    ("", "disk"), ("splash nosplash", "disk"), ("splash plymouth.enable=0", "disk"),
    ("splash", "removed")])
def test_it_boots_with_no_splash_where_none_is_wanted(words, disk):
    """The last still has the initramfs from before the removal."""
    with Boot(f"console=tty0 {words}", initramfs="scanout", disks=[disk]) as boot:
        boot.expect_booted()
        boot.expect_no_splash()
        boot.log_in()
        assert disk == "removed" or "splash" not in boot.seen
