# SPDX-License-Identifier: MIT
"""An encrypted disk, unlocked on the splash or, with no splash, on the console."""
import time

import pytest
from boot import LUKS_UUID, PASSPHRASE, Boot
from guest import eventually

# Every byte that the process can write to, its stack included.
MEMORY = """pid=$(systemctl show -P MainPID scanout-splash); grep ' rw-p ' /proc/$pid/maps |
while IFS='- ' read -r a b _; do
dd if=/proc/$pid/mem bs=4096 skip=$((0x$a / 4096)) count=$(((0x$b - 0x$a) / 4096)) status=none
done"""


def dots(boot):
    """How many the prompt's box holds, or None with no prompt."""
    screen = boot.screenshot()
    if screen.shape != (800, 1280, 3) or tuple(screen[790, 5]) != (12, 15, 25):
        return None
    lit = screen[698, 330:950, 0] > 200
    return int((lit[1:] & ~lit[:-1]).sum())


def enter(boot, text):
    eventually(lambda: dots(boot) == 0, "no prompt", 150)
    boot.type(text)
    eventually(lambda: dots(boot) == len(text), "the keys do not show")


@pytest.mark.parametrize("initramfs, prefix", [
    ("plain", ""), pytest.param("dracut", "rd.", marks=pytest.mark.thorough)])
def test_a_passphrase_wrong_and_then_right(initramfs, prefix):
    with Boot(f"console=tty0 {prefix}luks.name={LUKS_UUID}=vault", luks=True, card="virtio",
              initramfs=initramfs, wants=["gate.service"]) as boot:
        enter(boot, "wrong")
        boot.key("ret")
        eventually(lambda: dots(boot) != 5, "it was not taken")
        if initramfs == "plain":
            boot.until("journalctl | grep -q 'Passphrase incorrect'")
        enter(boot, PASSPHRASE)
        if initramfs == "plain":
            assert "sesame" not in boot.check("scanout ctl status")
            assert boot.check(f"{MEMORY} | grep -ac sesame") == "1\n"
        boot.key("ret")
        boot.until("test -e /dev/mapper/vault && systemctl -q is-active scanout-splash")
        boot.until("! busybox pidof scanout | grep ' '")
        eventually(lambda: dots(boot) is None, "the prompt stays")
        assert boot.run(f"{MEMORY} | grep -ac sesame")[1] == "0\n"
        boot.check("! journalctl | grep sesame && ! grep -a sesame /dev/vcs?")
        assert boot.since("splash") == ["splash"]
        boot.check("touch /run/go")
        boot.expect_booted()


def test_initramfs_tools_asks_on_the_splash_and_on_a_serial_console():
    with Boot("console=tty0", luks=True, initramfs="cryptroot", wants=["gate.service"]) as boot:
        enter(boot, "wrong")
        boot.key("ret")
        eventually(lambda: boot.serial().count("Passphrase ") == 2, "no second prompt", 90)
        enter(boot, "abc")
        boot.type_on_serial(PASSPHRASE + "\n")
        boot.until("test -e /dev/mapper/vault && systemctl -q is-active scanout-splash")
        assert boot.since("splash") == ["splash"] and "sesame" not in boot.serial()


@pytest.mark.thorough
def test_initramfs_tools_asks_before_the_picture_if_the_splash_cannot():
    with Boot("console=tty0 scanout.plymouth=no", luks=True, initramfs="cryptroot",
              wants=["gate.service"]) as boot:
        eventually(lambda: "about to ask" in boot.serial(), "no prompt", 150)
        time.sleep(5)
        assert boot.seen[-1] == "console"
        boot.type(PASSPHRASE + "\n")
        boot.expect("splash")
        boot.until("test -e /dev/mapper/vault && systemctl -q is-active scanout-splash")


@pytest.mark.thorough
def test_the_console_asks_once_the_splash_has_gone():
    with Boot(f"console=tty0 luks.name={LUKS_UUID}=vault", luks=True) as boot:
        enter(boot, "abc")
        boot.key("esc")
        boot.expect_on_console("passphrase")
        boot.type(PASSPHRASE + "\n")
        boot.until("test -e /dev/mapper/vault")
        boot.expect_booted()


def test_a_passphrase_can_be_typed_on_a_serial_console_while_the_screen_asks():
    with Boot(f"console=tty0 luks.name={LUKS_UUID}=vault", luks=True,
              wants=["gate.service"]) as boot:
        enter(boot, "abc")
        eventually(lambda: "Please enter passphrase" in boot.serial(), "no serial prompt", 90)
        time.sleep(1)
        boot.type_on_serial(PASSPHRASE + "\n")
        boot.until("test -e /dev/mapper/vault")
        eventually(lambda: dots(boot) is None, "the prompt stays")

        boot.check("(systemd-ask-password --no-tty --echo=no Quiet >/run/answer &)")
        eventually(lambda: dots(boot) == 0, "no prompt")
        boot.type("abc")
        time.sleep(1)
        assert dots(boot) == 0
        boot.key("ret")
        boot.until("grep -qx abc /run/answer")
        assert boot.since("splash") == ["splash"]


@pytest.mark.thorough
def test_plymouths_question_reaches_a_serial_console_of_another_driver(tmp_path):
    """hvc0 has a major number of its own, as ttyAMA0 and most boards' ports have."""
    log = tmp_path / "hvc0"
    port = ["-device", "virtio-serial-pci", "-chardev", f"file,id=hvc,path={log}",
            "-device", "virtconsole,chardev=hvc"]
    with Boot("console=hvc0 console=tty0", wants=["gate.service"], qemu_args=port) as boot:
        boot.expect("splash")
        boot.until("grep -q hvc0 /sys/class/tty/console/active")
        boot.check("(scanout plymouth ask-for-password --prompt=Riddle >/dev/null &)")
        eventually(lambda: dots(boot) == 0, "no prompt")
        eventually(lambda: b"Riddle" in log.read_bytes(), "no question on hvc0", 10)
