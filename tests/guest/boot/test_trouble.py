# SPDX-License-Identifier: MIT
"""A boot that goes wrong is never hidden or held up."""
import time

import pytest
from boot import Boot, has_unit
from guest import eventually

ON_SCREEN = "console=tty0"


def test_emergency_mode_gets_the_screen():
    with Boot(ON_SCREEN, wants=["gate.service"]) as boot:
        boot.expect("splash")
        boot.check("systemctl --no-block start emergency.target")
        boot.expect_on_console("emergency mode")
        boot.expect_no_splash()


@pytest.mark.thorough
def test_rescue_mode_gets_the_screen():
    with Boot(f"{ON_SCREEN} systemd.unit=rescue.target", initramfs="initramfs-tools") as boot:
        boot.expect("splash")
        boot.expect_on_console("rescue mode")
        boot.expect_no_splash()


def test_a_killed_splash_leaves_the_console():
    with Boot(wants=["gate.service"]) as boot:
        boot.expect("splash")
        boot.check("echo Still here >/dev/tty1; systemctl kill -s KILL scanout-splash")
        boot.expect_on_console("Still here")
        boot.check("touch /run/go")
        boot.log_in()
        boot.expect_booted(failed=["scanout-splash.service"])


@pytest.mark.thorough
@pytest.mark.parametrize("state", ["holding", "standby"])
def test_a_kiosks_killed_splash_leaves_a_login(state):
    """tests/guest/vm has every state. Here the splash's own helper process is killed with it."""
    with Boot("scanout.end=standby", card="virtio",
              wants=["kiosk.service"] * (state == "standby")) as boot:
        boot.expect_state(state)
        boot.check("systemctl kill -s KILL scanout-splash; systemctl stop kiosk")
        boot.log_in()


def test_firstboots_questions_are_seen_and_answered():
    with Boot(f"{ON_SCREEN} systemd.condition-first-boot=yes modules_load=bochs",
              wants=["gate.service", "unconfigured.service"]) as boot:
        boot.expect("splash")
        boot.expect_on_console("Press any key")
        boot.key("spc")
        boot.expect_on_console("timezone")
        boot.type("1")
        boot.expect_on_console("options): 1")
        boot.key("ret")
        boot.until("test -L /etc/localtime")
        boot.expect("splash")
        boot.expect_state("booting")


@pytest.mark.skipif(not has_unit("systemd-homed-firstboot.service"),
                    reason="the guest has no systemd-homed of version 256 or later")
def test_homeds_question_is_seen_and_answered():
    with Boot(f"{ON_SCREEN} systemd.condition-first-boot=yes modules_load=bochs "
              "systemd.mask=systemd-firstboot.service",
              wants=["gate.service", "dbus.service", "userless.service"]) as boot:
        boot.expect("splash")
        boot.until("grep -Eq 'Press any key|user name' /dev/vcs")
        eventually(lambda: boot.seen[-1] == "console", "the question is hidden", 20)

        def has_been_skipped():
            boot.key("ret")
            return boot.run("systemctl -q is-active systemd-homed-firstboot")[0] == 0
        eventually(has_been_skipped, "it takes no answer", 30)
        boot.expect("splash")


@pytest.mark.parametrize("initramfs", [
    "initramfs-tools", pytest.param("dracut", marks=pytest.mark.thorough)])
def test_a_shell_in_place_of_init_is_seen_and_takes_commands(initramfs):
    with Boot(f"{ON_SCREEN} init=/bin/sh loglevel=7", initramfs=initramfs) as boot:
        # A key that arrives while the kernel probes the i8042 can leave it with no keyboard.
        eventually(lambda: "Set 2 keyboard" in boot.serial(), "there is no keyboard", 120)

        def has_obeyed():
            boot.type("echo obeyed >/dev/ttyS0\n")
            return "obeyed" in boot.serial()
        eventually(has_obeyed, "the shell takes no commands", 120)
        boot.expect("console")
        assert "splash" not in boot.seen


@pytest.mark.thorough
def test_the_initramfs_is_seen_to_give_up_even_if_it_may_start_no_shell():
    with Boot(f"{ON_SCREEN} rootfstype=none rootdelay=10 panic=0",
              initramfs="initramfs-tools") as boot:
        boot.expect("splash")
        eventually(lambda: "System halted" in boot.serial(), "it has not given up", 90)
        eventually(lambda: boot.seen[-1] == "console", "the reason is hidden", 10)


@pytest.mark.thorough
def test_a_hung_splash_holds_up_no_login():
    with Boot(wants=["gate.service"]) as boot:
        boot.expect("splash")
        boot.check("systemctl kill -s STOP scanout-splash; touch /run/go")
        eventually(lambda: "login:" in boot.serial(), "no serial login", 90)
        boot.expect_on_console("login:")
        boot.expect_no_splash()


@pytest.mark.thorough
def test_an_application_that_never_comes_is_named_and_esc_shows_the_console():
    with Boot("scanout.end=kiosk scanout.timeout=8", card="virtio",
              wants=["doomed.service"]) as boot:
        boot.expect("splash")
        boot.until("journalctl -u scanout-splash | grep -q 'not started. Failed: doomed.service'")
        eventually(lambda: (boot.screenshot()[530:] == (255, 212, 121)).all(axis=2).sum() > 500,
                   "no notice on screen")
        time.sleep(1)
        boot.key("esc")
        boot.expect("console")
        boot.log_in()
        boot.expect_no_splash()
        boot.expect_booted(failed=["doomed.service"])


@pytest.mark.thorough
def test_it_can_be_turned_off_and_its_units_are_sound():
    with Boot("scanout=off") as boot:
        boot.expect_on_console("login:")
        boot.expect_booted()
        assert "splash" not in boot.seen

        for unit in "splash", "release", "quit", "initrd", "shutdown@reboot":
            assert boot.check(f"systemd-analyze verify --man=no scanout-{unit}.service") == ""
            boot.check(f"systemd-analyze security --threshold=40 scanout-{unit}.service")
