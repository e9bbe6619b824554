# SPDX-License-Identifier: MIT
"""The recipes in examples/kiosk, from the logo to the application and on to the power going off."""
import os
import re
import time
from dataclasses import dataclass

import pytest
from boot import CONSOLE_GREY, Boot
from guest import CARDS, eventually

BOOTS = int(os.environ.get("SCANOUT_BOOTS") or 1)
KILLS = 3 if os.environ.get("SCANOUT_QUICK") else 20
# As on a real machine, systemd writes its status lines to the screen's terminal.
ON_SCREEN = "console=tty0 systemd.show_status=yes"
thorough = pytest.mark.thorough


@dataclass(frozen=True)
class Kiosk:
    unit: str
    terminal: int
    # The process that shows black of its own before the application has drawn, if one does.
    starts_black: str = ""
    append: str = ""


KIOSKS = {
    "weston-tty1": Kiosk("weston-tty1.service", 1),
    "weston-tty7": Kiosk("weston-tty7.service", 7),
    "cage": Kiosk("cage.service", 1, "cage"),
    "startx": Kiosk("getty@tty1.service", 1, "Xorg", "lab.autologin"),
    "lightdm": Kiosk("lightdm.service", 7, "Xorg", "systemd.unit=graphical.target"),
}
WESTON = KIOSKS["weston-tty1"]
# cage needs a card that can import buffers, and bochs cannot.
RUNS = [pytest.param(name, card, marks=[thorough] * (card == "bochs"))
        for card in ("virtio", "bochs") for name in KIOSKS if (name, card) != ("cage", "bochs")]


def start(kiosk, card, append, wants=()):
    # Under emulation udev finds the card only as the boot ends, which leaves no time for a logo.
    driver = f"modules_load={CARDS[card][1].split()[-1]}"
    return Boot(f"{ON_SCREEN} {driver} {kiosk.append} {append}", card=card,
                wants=["dbus.service", "systemd-logind.service", kiosk.unit, *wants])


def setting(boot, unit, name):
    return boot.check(f"systemctl show --value -p {name} {unit}").strip()


def owners(boot):
    """Who made the framebuffers that are on the card's planes."""
    state = boot.check("cat /sys/kernel/debug/dri/0/state")
    return set(re.findall(r"allocated by = (\S+)", state))


def watch_the_start(boot):
    """Waits for the application. Gives the owners of each black shot that could be asked about."""
    asked = {}

    def is_up():
        index = len(boot.shots) - 1
        if "splash" in boot.seen and boot.shots[index].kind == "black" and index not in asked:
            asked[index] = owners(boot)
        return boot.seen[-1:] == ["application"]
    boot.check("true")
    eventually(is_up, lambda: f"no application: {boot.timeline()}", 150)
    print(f"{boot.timeline()}; black belongs to {asked}")
    return asked


def expect_first_try(boot, kiosk, starts=1):
    boot.until(f"test $(cat /tmp/kiosk-starts | wc -l) = {starts}")
    assert setting(boot, kiosk.unit, "NRestarts") == "0"
    if kiosk.starts_black == "Xorg":
        # lightdm would start X again by itself, and X keeps the log of the try before.
        boot.check("! ls /var/log/Xorg.*.old && ! ls /home/kiosk/.local/share/xorg/*.old")


def expect_keys(boot, word):
    """The window may get the focus a moment after its first frame, so this types until it has."""
    def has_arrived():
        boot.type(word + "\n")
        return word in boot.run("sleep 0.5; cat /tmp/kiosk-keys")[1]
    eventually(has_arrived, "the keys do not reach the application", 30)


def expect_a_login_and_the_way_back(boot, kiosk):
    boot.key("ctrl-alt-f2")
    boot.until("grep -qx tty2 /sys/class/tty/tty0/active")
    boot.expect_on_console("login:")
    # A cursor alone has a few dozen pixels.
    eventually(lambda: (boot.screenshot() == CONSOLE_GREY & 0xFF).all(axis=2).sum() > 400,
               "the prompt is not on screen")
    boot.key(f"ctrl-alt-f{kiosk.terminal}")
    boot.expect("application")
    # Weston 10's kiosk shell gives no window the focus when it is back, splash or no splash.
    if not kiosk.unit.startswith("weston"):
        expect_keys(boot, "back")
    assert boot.seen[-1] == "application"
    expect_first_try(boot, kiosk)


def story(boot, first):
    """The kinds of shot from that index on, with weston's backdrop as part of the application."""
    kinds = ["application" if kind == "backdrop" else kind for kind in boot.seen[first:]]
    return " ".join(kind for kind, last in zip(kinds, [None, *kinds]) if kind != last)


def expect_hand_over(boot, kiosk):
    asked = watch_the_start(boot)
    expect_first_try(boot, kiosk)
    expect_keys(boot, "hi")
    boot.expect_booted()
    assert "splash" in boot.seen
    logo = boot.seen.index("splash")
    assert re.fullmatch("splash( black)? application", story(boot, logo))
    for index, kind in enumerate(boot.seen):
        if index > logo and kind == "black":
            assert kiosk.starts_black, "this program has no black of its own"
            assert asked.get(index, {kiosk.starts_black}) == {kiosk.starts_black}


@pytest.mark.parametrize("repeat", range(BOOTS))
@pytest.mark.parametrize("name, card", RUNS)
def test_the_logo_stays_until_the_application(name, card, repeat):
    kiosk = KIOSKS[name]
    end = ("kiosk", "standby")[(list(KIOSKS).index(name) + (card == "bochs") + repeat) % 2]
    with start(kiosk, card, f"scanout.end={end}") as boot:
        expect_hand_over(boot, kiosk)
        if end == "kiosk":
            boot.expect_no_splash()
        else:
            assert setting(boot, "scanout-splash", "MainPID") != "0"
        expect_a_login_and_the_way_back(boot, kiosk)


@thorough
@pytest.mark.parametrize("name, card", RUNS)
def test_the_recipe_works_with_no_splash(name, card):
    kiosk = KIOSKS[name]
    with start(kiosk, card, "scanout=off") as boot:
        watch_the_start(boot)
        expect_first_try(boot, kiosk)
        expect_keys(boot, "hi")
        boot.expect_booted()
        assert "splash" not in boot.seen
        assert "video" not in boot.check("id -Gn kiosk").split()
        expect_a_login_and_the_way_back(boot, kiosk)


def expect_asleep(boot):
    """The splash neither wakes nor keeps a frame while the application runs."""
    process = f"/proc/{setting(boot, 'scanout-splash', 'MainPID')}"
    switches = f"grep -h ctxt_switches {process}/task/*/status"

    def is_asleep():
        before, after = boot.check(f"{switches}; echo and; sleep 3; {switches}").split("and\n")
        return before == after
    # Any uevent wakes it, and those of the boot may not be over.
    eventually(is_asleep, "the splash keeps waking up", 20)
    assert not re.findall(r".*/dev/(?:dri/|fb).*", boot.check(f"cat {process}/maps"))


def wait_for(boot, kind, first):
    """The index of the first shot of that kind from `first` on, which may be over already."""
    eventually(lambda: kind in boot.seen[first:], lambda: f"no {kind}: {boot.timeline()}", 90)
    return boot.seen.index(kind, first)


def gap_before(boot, index):
    """Seconds from the application's last sample to that shot."""
    last = max(shot.last for shot in boot.shots[:index]
               if shot.kind in ("application", "backdrop"))
    return boot.shots[index].first - last


def end_application(boot, command, reason):
    """Gives the index of the shot that was ended, once the logo is back."""
    first = len(boot.shots) - 1
    boot.check(command)
    logo = wait_for(boot, "splash", first)
    print(f"{reason}: the logo came after {gap_before(boot, logo):.2f} s")
    eventually(lambda: boot.status()["variables"].get("standby") == reason,
               lambda: f"not a {reason}: {boot.status()}", 10)
    return first


def expect_weston_again(boot, first):
    boot.expect("application")
    # A card may go dark when its master dies, before anyone can know of that.
    assert re.fullmatch("application( black)? splash application", story(boot, first))


def bar_length(boot):
    """The longest bright run in any row below the logo. No letter has a long one."""
    bright = boot.screenshot()[520:].max(axis=2) > 160
    return max(len(run) for row in bright for run in row.tobytes().split(b"\0"))


def expect_an_update_screen(boot, starts):
    first = end_application(boot, f"systemctl stop {WESTON.unit}", "stop")
    boot.check("scanout ctl message Updating && scanout ctl progress 20")
    # The bar may glide, and may have been full at the end of the boot.
    eventually(lambda: 40 < bar_length(boot) < 200, lambda: f"a bar of {bar_length(boot)}", 20)
    time.sleep(1)
    short = bar_length(boot)
    boot.check("scanout ctl progress 80")
    eventually(lambda: bar_length(boot) > 3 * short, "the bar does not grow", 20)
    boot.check(f"systemctl start {WESTON.unit}")
    expect_weston_again(boot, first)
    expect_first_try(boot, WESTON, starts + 1)


def expect_the_shutdown_picture(boot, action):
    first = len(boot.shots) - 1
    boot.check(f"systemctl --no-block {action}")
    picture = wait_for(boot, action, first)
    assert "slow-to-stop is done" not in boot.serial()
    logo = min(index for index, kind in enumerate(boot.seen)
               if index > first and kind in ("splash", action))
    print(f"{action}: a logo came after {gap_before(boot, logo):.2f} s, "
          f"and the shutdown's own after {gap_before(boot, picture):.2f} s")
    boot.expect_to_the_end(action)
    assert boot.serial().count("slow-to-stop is done") == 2
    assert re.fullmatch(f"application( black)?( splash)? {action}( black)?", story(boot, first))


@pytest.mark.parametrize("card, action, kills", [
    ("virtio", "poweroff", KILLS), pytest.param("bochs", "reboot", KILLS, marks=thorough),
    pytest.param("virtio", "reboot", 1, marks=thorough),
    pytest.param("bochs", "poweroff", 1, marks=thorough)])
def test_standby_through_crashes_an_update_and_a_shutdown(card, action, kills):
    slow = ["slow-to-stop.service", "slow-to-stop-early.service"]
    with start(WESTON, card, "scanout.end=standby", slow) as boot:
        expect_hand_over(boot, WESTON)
        expect_asleep(boot)
        for kill in range(1, kills + 1):
            weston = setting(boot, WESTON.unit, "MainPID")
            first = end_application(boot, f"kill -KILL {weston}", "crash")
            expect_weston_again(boot, first)
            boot.until(f"test $(wc -l </tmp/kiosk-starts) = {1 + kill}")
            assert setting(boot, WESTON.unit, "NRestarts") == str(kill)
        expect_an_update_screen(boot, 1 + kills)
        expect_asleep(boot)
        expect_the_shutdown_picture(boot, action)


@thorough
@pytest.mark.parametrize("end", ["kiosk", "standby", None])
@pytest.mark.parametrize("name", ["qt", "sdl", "fbdev"])
def test_a_program_with_no_compositor(name, end):
    kiosk = Kiosk(f"{name}.service", 1)
    with start(kiosk, "virtio", f"scanout.end={end}" if end else "scanout=off") as boot:
        boot.expect("application")
        expect_first_try(boot, kiosk)
        if name != "fbdev":
            expect_keys(boot, "hi")
        boot.expect_booted()
        print(boot.timeline())
        if not end:
            assert "splash" not in boot.seen
            return
        if end == "kiosk" and name != "fbdev":
            boot.expect_no_splash()
        else:
            boot.expect_state("standby")
        black = "" if name == "fbdev" else "( black)?"
        assert re.fullmatch(f"splash{black} application", story(boot, boot.seen.index("splash")))
        if end == "standby":
            end_application(boot, f"systemctl stop {kiosk.unit}", "stop")
        else:
            boot.check(f"systemctl stop {kiosk.unit}; systemctl start getty@tty1")
            boot.expect_no_splash()
            boot.log_in()


@thorough
def test_a_program_that_exits_with_1_has_crashed_only_if_nobody_stopped_it():
    with Boot("scanout.end=standby modules_load=bochs", wants=["touchy.service"]) as boot:
        boot.expect("application")
        for command, reason in ("stop", "stop"), ("kill --kill-who=main", "crash"):
            boot.check("systemctl start touchy")
            boot.expect("application")
            boot.expect_state("standby")
            # The splash looks late, as on a busy machine, when the stop is no longer under way.
            splash = setting(boot, "scanout-splash", "MainPID")
            boot.check(f"kill -STOP {splash}; systemctl {command} touchy")
            boot.until("systemctl -q is-failed touchy")
            boot.check(f"kill -CONT {splash}")
            boot.until("scanout ctl status | grep -Eq '.standby.: .(stop|crash|restart)'")
            assert boot.status()["variables"]["standby"] == reason
