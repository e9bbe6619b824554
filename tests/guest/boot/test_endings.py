# SPDX-License-Identifier: MIT
"""From the splash to whatever comes next: an application, a login, or the power going off."""
import os
import time

import pytest
from boot import Boot, has_unit
from guest import eventually

BOOTS = int(os.environ.get("SCANOUT_BOOTS") or 1)
# As on a real machine, systemd writes its status lines to the screen's terminal.
ON_SCREEN = "console=tty0 systemd.show_status=yes"
# A driver lights its console up to this long after its card appears, unless there is a master.
DRIVER_SECONDS = 2


def expect_hand_over(boot, driver_is_late=False):
    boot.expect("application")
    boot.expect_no_splash()
    time.sleep(5)
    boot.expect_booted()
    shots = boot.shots[boot.seen.index("splash"):]
    if (driver_is_late and shots[1].kind == "console" and
            shots[1].last - shots[0].first < DRIVER_SECONDS):
        shots = shots[2:]
    assert [shot.kind for shot in shots] == ["splash", "application"]


def start_logind(boot):
    boot.check("udevadm settle; systemctl start dbus systemd-logind")
    boot.until("journalctl -u systemd-logind | grep -q 'Watching system buttons.*keyboard'")


@pytest.mark.parametrize("repeat", range(BOOTS))
@pytest.mark.parametrize("card", ["bochs", pytest.param("virtio", marks=pytest.mark.thorough)])
def test_kiosk(card, repeat):
    with Boot(f"scanout.end=kiosk {ON_SCREEN}", card=card,
              wants=["kiosk.service", "lingering.service"]) as boot:
        expect_hand_over(boot, driver_is_late=True)
        boot.until("systemctl -q is-active getty@tty1")
        assert boot.seen[-1] == "application"
        boot.shut_down("reboot")


@pytest.mark.parametrize("initramfs, card", [
    ("initramfs-tools", "virtio"), pytest.param("dracut", "bochs", marks=pytest.mark.thorough)])
def test_from_the_initramfs(initramfs, card):
    with Boot(f"scanout.end=kiosk {ON_SCREEN}", card=card, initramfs=initramfs,
              wants=["kiosk.service", "gate.service"]) as boot:
        boot.expect("splash")
        boot.until("systemctl -q is-active scanout-splash && ! busybox pidof scanout | grep ' '")
        assert boot.check("cat /sys/class/tty/tty0/active") == "tty1\n"
        if initramfs == "dracut":
            boot.until("journalctl | grep -q 'scanout-initrd.service: Deactivated success'")
        # The first splash has gone, and has left the console hidden for the second.
        assert not boot.console_is_bound()
        boot.check("touch /run/go")
        expect_hand_over(boot)


@pytest.mark.parametrize("initramfs", [
    "initramfs-tools",
    *(pytest.param(each, marks=pytest.mark.thorough) for each in ("plain", "dracut"))])
def test_an_svg_theme_and_then_signage_without_root(initramfs):
    unit = "scanout-show@srv-signage.service"
    with Boot(f"scanout.end=kiosk scanout.theme=/etc/scanout/splash.svg {ON_SCREEN}",
              initramfs=initramfs, wants=[unit, "gate.service"]) as boot:
        boot.expect("splash")
        boot.until("systemctl -q is-active scanout-splash")
        boot.check("scanout ctl message here && touch /run/go")
        boot.expect("application")
        boot.expect_booted()
        assert boot.since("splash") == ["splash", "application"]
        assert "splash.svg" not in boot.check("journalctl -u 'scanout-*' -o cat")
        assert int(boot.check(f"stat -c %u /proc/$(systemctl show -P MainPID {unit})")) > 0
        boot.check("SCANOUT_SOCKET=/run/scanout-show/control scanout ctl power off")
        boot.expect("black")
        boot.check(f"systemctl kill -s KILL {unit}")
        boot.expect("application")


@pytest.mark.thorough
@pytest.mark.parametrize("initramfs", ["plain", "initramfs-tools"])
def test_an_application_with_no_ordering(initramfs):
    with Boot("scanout.release", initramfs=initramfs,
              wants=["unordered.service", "gate.service"]) as boot:
        boot.expect("splash")
        time.sleep(DRIVER_SECONDS)
        boot.check("touch /run/start")
        boot.expect("application")
        boot.check("touch /run/go")
        expect_hand_over(boot, driver_is_late=initramfs == "plain")


def test_progress_then_the_login_then_power_off():
    with Boot(ON_SCREEN, wants=["gate.service", "lingering.service"]) as boot:
        boot.expect("splash")
        figures = [0]

        def has_reached_the_gate():
            figures.append(float(boot.status()["variables"].get("progress", 0)))
            return figures[-1] >= 80
        eventually(has_reached_the_gate, lambda: figures, 90)
        assert figures == sorted(figures) and figures[-1] < 100

        boot.check("echo MSG hello >/run/psplash_fifo; scanout ctl progress 50")
        variables = boot.status()["variables"]
        assert (variables["message"], variables["progress"]) == ("hello", "50")
        assert variables["unit"].endswith((".service", ".mount"))
        assert boot.check("stat -c %a /run/scanout/control") == "600\n"
        assert boot.run("scanout splash")[0] == 1
        boot.check("touch /run/go")
        boot.expect_on_console("login:")
        boot.expect_no_splash()
        boot.expect_booted()
        assert boot.since("splash")[:1] == ["splash"] and boot.since("splash").count("splash") == 1

        # With nothing left to end, any number of times.
        boot.check("for i in 1 2; do systemctl start scanout-quit scanout-release || exit; done")
        boot.shut_down("poweroff")


@pytest.mark.parametrize("action, picture", [
    pytest.param("halt", "poweroff", marks=pytest.mark.thorough),
    pytest.param("kexec", "reboot", marks=pytest.mark.thorough), ("poweroff", "poweroff")])
def test_a_held_logo_gives_way_straight_to_the_shutdown_picture(action, picture):
    with Boot(f"scanout.end=kiosk {ON_SCREEN}", wants=["lingering.service"]) as boot:
        boot.expect("splash")
        boot.expect_state("holding")
        boot.expect_booted()
        boot.check(f"systemctl --no-block start {action}.target --job-mode=replace-irreversibly")
        boot.expect(picture)
        seen = boot.expect_to_the_end(picture)
        assert seen[seen.index("splash"):] == ["splash", picture]


@pytest.mark.thorough
def test_the_power_key_and_ctrl_alt_del_work_under_the_grab():
    with Boot(f"scanout.end=kiosk modules_load=bochs {ON_SCREEN}",
              wants=["lingering.service"]) as boot:
        boot.expect_state("holding")
        boot.check("echo HandlePowerKey=ignore >>/etc/systemd/logind.conf")
        start_logind(boot)
        boot.until("grep -q login: /dev/vcs")
        boot.type("unheard")
        boot.key("power")
        boot.until("journalctl -u systemd-logind | grep -q 'Power key pressed'")
        boot.check("! grep unheard /dev/vcs")
        boot.key("ctrl-alt-delete")
        boot.expect_to_the_end("reboot")


@pytest.mark.skipif(not has_unit("soft-reboot.target"), reason="the guest's systemd is before 254")
def test_a_soft_reboot_starts_the_splash_again():
    with Boot(f"scanout.end=standby {ON_SCREEN}", wants=["kiosk.service"]) as boot:
        boot.expect("application")
        boot.expect_state("standby")
        boot.check("systemctl --no-block soft-reboot")
        # The guest takes no more commands after that, so the screen has to tell.
        boot.expect("splash")
        eventually(lambda: boot.seen.count("application") == 2, boot.timeline, 240)
        print(boot.timeline())
        seen = [kind for kind in boot.since("application") if kind != "black"]
        assert seen[:2] == ["application", "splash"] and seen[-2:] == ["splash", "application"]


def test_with_no_display_the_serial_login_comes():
    with Boot("scanout.end=kiosk", card=None, wants=["gate.service"]) as boot:
        boot.until("systemctl -q is-active scanout-splash")
        assert boot.status()["outputs"] == []
        boot.check("touch /run/go")
        eventually(lambda: "login:" in boot.serial(), "no login", 90)
        boot.expect_booted()


@pytest.mark.thorough
def test_with_no_fbdev_emulation():
    with Boot("drm_kms_helper.fbdev_emulation=0 scanout.end=kiosk") as boot:
        boot.expect("splash")
        eventually(lambda: "login:" in boot.serial(), "no serial login", 90)
        boot.expect_booted()
        boot.check("! ls /dev/fb0")
        assert boot.since("splash") == ["splash"]
