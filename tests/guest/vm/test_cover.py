# SPDX-License-Identifier: MIT
"""Who gets the keys, the screen and the console while a picture covers it, and afterwards."""

import itertools
import struct
import time

import numpy as np
import pytest

from guest import KERNELS, PATIENCE, PATTERN, Guest, eventually, in_corner, matches, rendered
from test_standby import SPLASH, STATES, end, expect_state, start_splash, status

thorough = pytest.mark.thorough
FBCON = "$(dirname $(grep -l frame /sys/class/vtconsole/*/name))"
APPLICATIONS = {"kms": "client bare '*=b.png'", "fbdev": "client bare fbdev '*=b.png'",
                "scanout": "scanout draw /tmp/b.scene"}


@pytest.fixture(scope="module", params=[
    pytest.param(kernel, marks=[thorough] * (kernel == "6.1")) for kernel in KERNELS])
def booted(request):
    with Guest(request.param, "bochs") as guest:
        guest.check("modprobe evdev; printf 'background black\\nimage /files/b.png 0 0\\n' "
                    ">/tmp/b.scene")
        yield guest


def start_reader(guest, terminal="tty1"):
    """It stands for a shell."""
    guest.check(rf"printf '\033cThe console' >/dev/{terminal}")
    reader = guest.start(f"sh -c 'exec cat </dev/{terminal}'")
    eventually(lambda: terminal in reader.open_files(), "it does not read")
    return reader


def expect_to_read_only(guest, reader, word):
    """Keys arrive in order, so any earlier ones would be there too."""
    guest.type(word + "\n")
    reader.expect(word)
    assert reader.log() == word + "\n"


def type_unheard(guest):
    guest.type("z\n")
    # QEMU queues the keys, and holds each for a tenth of a second.
    guest.check("usleep 500000")


def is_bound(guest):
    return guest.check(f"cat {FBCON}/bind") == "1\n"


def is_console(screen):
    """Text is grey, and no picture here has that grey on black."""
    return not screen[-100:].any() and (screen[:64] == 170).all(axis=2).sum() > 50


def start_application(guest, kind):
    program = guest.start(APPLICATIONS[kind])
    guest.expect(in_corner("b.png", guest.size))
    return program


@pytest.mark.parametrize("state, way_out", [
    pytest.param(*case, marks=[thorough] * (case not in (("booting", "kill"), ("holding", "esc"))))
    for case in itertools.product(("booting", "sharing", "holding", "shutdown"), ("esc", "kill"))])
def test_what_is_typed_at_the_splash_reaches_no_terminal(guest, state, way_out):
    arguments, orders = STATES[state]
    reader, splash = start_reader(guest), start_splash(guest, arguments)
    guest.check(" && ".join(f"scanout ctl {order}" for order in ["ping", *orders]))
    type_unheard(guest)
    if way_out == "esc":
        guest.key("esc")
        assert splash.wait() == 0
    else:
        end(splash, "KILL")
    guest.expect_console()
    expect_to_read_only(guest, reader, "ok")


def ask(guest, request):
    """The splash serves its clients in turn, so a reply to a later one shows that it has heard."""
    client = guest.start(f"scanout plymouth {request}")
    eventually(lambda: "socket" in client.open_files(), "it does not ask")
    eventually(lambda: client.status("State") == "S", "it does not wait")
    guest.check("scanout plymouth --ping")
    return client


@pytest.mark.parametrize("request_, keys, answer", [
    ("ask-for-password", "secret\n", "secret"),
    pytest.param("watch-keystroke --keys=c", "ab\nc", "c", marks=thorough)])
def test_an_answer_reaches_no_terminal(guest, request_, keys, answer):
    reader, splash = start_reader(guest), start_splash(guest)
    client = ask(guest, request_)
    guest.type(keys)
    assert client.wait() == 0 and client.log().strip() == answer
    ask(guest, request_)
    type_unheard(guest)
    end(splash, "KILL")
    guest.expect_console()
    expect_to_read_only(guest, reader, "ok")


# QEMU's name and the kernel's number of each key in the keymap below.
LETTERS = dict(zip("qwertyuiop", range(16, 26))) | dict(zip("asdfghjkl", range(30, 39)))
SPECIALS = {  # with its entry in every table
    "shift": (42, 0x700), "alt_r": (100, 0x701), "alt": (56, 0x703), "ret": (28, 0x201),
    "spc": (57, 0x020), "caps_lock": (58, 0x207), "num_lock": (69, 0x208), "z": (44, 0x20e),
    "x": (45, 0xa06), "c": (46, 0xc00), "v": (47, 0xd5e), "b": (48, 0x402), "n": (49, 0x403),
    "m": (50, 0x401), "kp_add": (78, 0x30a)}
DIGITS = {"kp_6": (77, 6), "kp_9": (73, 9)}


def load_keymap(guest):
    """Letters, other characters, dead keys, Compose, a lock as Debian's, and a sticky Shift."""
    tables = {0: lambda key: 0xb00 | ord(key), 1: lambda key: 0xb00 | ord(key.upper()),
              2: lambda key: 0xf000 ^ 0x3cf + ord(key), 3: lambda key: ord(key) + 0x80,
              8: ord, 64: lambda key: ord(key.upper()), 65: ord}
    data = b"bkeymap" + bytes(number in tables for number in range(256))
    for number, entry in tables.items():
        entries = dict(SPECIALS.values()) | {code: entry(key) for key, code in LETTERS.items()}
        entries |= {code: (0x900 if number == 8 else 0x300) | digit
                    for code, digit in DIGITS.values()}
        data += struct.pack("<128H", *(entries.get(code, 0x200) for code in range(128)))
    guest.check("dumpkmap >/tmp/usual.kmap; : >/tmp/kmap.hex")
    for at in range(0, len(data), 256):
        guest.check(f"echo {data[at:at + 256].hex()} >>/tmp/kmap.hex")
    guest.check("xxd -r -p /tmp/kmap.hex | loadkmap")


@thorough
def test_an_answer_is_typed_as_the_kernel_would_type_it(guest):
    chords = ("q shift-w alt_r-e shift-alt_r-r caps_lock t shift-y alt_r-u caps_lock x i shift-o x "
              "c p a b a v shift-e m o b spc n q b b spc z a e z shift-a shift-e kp_add "
              "num_lock kp_9 kp_6 num_lock alt-kp_6-kp_9 b ret").split()
    load_keymap(guest)
    try:
        reader = start_reader(guest)
        for chord in chords:
            guest.key(chord)
        reader.expect("\n")
        by_kernel = reader.log()
        assert {"â", "Ê", "ó", "æ", "д"} < set(by_kernel)
        start_splash(guest)
        client = ask(guest, "ask-question")
        for chord in chords:
            guest.key(chord)
        assert client.wait() == 0 and client.log().strip() == by_kernel.strip()
    finally:
        guest.check("loadkmap </tmp/usual.kmap")


def test_a_visit_to_another_terminal_has_the_keys_and_the_logo_takes_them_back(guest):
    reader, _ = start_reader(guest), start_splash(guest, "--end standby")
    guest.check("scanout ctl finish")
    visitor = start_reader(guest, "tty2")
    guest.key("ctrl-alt-f2")
    eventually(lambda: is_console(guest.screenshot()), "no console")
    expect_to_read_only(guest, visitor, "hi")
    guest.key("ctrl-alt-f1")
    guest.expect(rendered(SPLASH, guest.size))
    type_unheard(guest)
    guest.check("scanout ctl console")
    expect_to_read_only(guest, reader, "ok")


@thorough
def test_with_no_keys_ctrl_alt_del_does_nothing(guest):
    """This init leaves that chord to the kernel, which would restart the machine."""
    assert guest.check("cat /proc/sys/kernel/ctrl-alt-del") == "1\n"
    start_splash(guest, "--keys no")
    guest.key("ctrl-alt-delete")
    guest.expect_steady(rendered(SPLASH, guest.size), 0.7)


def test_the_application_has_the_keys_once_it_has_drawn(guest):
    reader, _ = start_reader(guest), start_splash(guest, "--end standby")
    events = guest.start("cat /dev/input/$(cd /sys/class/input; "
                         "grep -l keyboard event*/device/name | cut -d/ -f1)")
    guest.check("scanout ctl finish")
    type_unheard(guest)
    assert events.log() == ""
    start_application(guest, "kms")
    expect_state(guest, "standby")
    expect_to_read_only(guest, reader, "ok")
    assert events.log()


@pytest.mark.parametrize("may_grab", [True, False])
def test_a_user_with_no_terminal_grabs_the_keyboard_or_says_why_not(guest, may_grab):
    reader = start_reader(guest)
    guest.check(f"chmod 666 /dev/dri/card0; chmod {666 if may_grab else 600} /dev/input/event*")
    program = guest.start(f"su user -c 'cd /files; exec scanout {PATTERN}'")
    guest.expect(rendered(PATTERN, guest.size))
    type_unheard(guest)
    if may_grab:
        assert program.log() == ""
        end(program, "KILL")
        expect_to_read_only(guest, reader, "ok")
    else:
        program.expect("what is typed still reaches the terminal")
        reader.expect("z")


@pytest.mark.parametrize("ending, kind", [
    pytest.param(ending, kind, marks=[thorough] * ((ending, kind) not in (
        ("kiosk", "fbdev"), ("standby", "scanout"))))
    for ending in ("console", "kiosk", "standby") for kind in APPLICATIONS])
def test_an_application_keeps_the_screen_until_it_ends(guest, ending, kind):
    guest.check(r"printf '\033cThe console\nlogin: ' >/dev/tty1")
    splash = start_splash(guest, f"--end {ending}")
    guest.check("scanout ctl release")
    application = start_application(guest, kind)
    eventually(lambda: '"holding"' not in guest.run("scanout ctl status")[1], "it is not noticed")
    guest.expect_steady(in_corner("b.png", guest.size), 0.5)
    end(application)
    if ending == "standby":
        guest.expect(logo := rendered(SPLASH, guest.size))
        guest.expect_steady(logo, 1.5)
    else:
        assert splash.wait() == 0
        guest.check(r"printf '\033cThe console' >/dev/tty1")
        guest.expect_console()


@pytest.mark.parametrize("ending", [
    "kiosk", *(pytest.param(each, marks=thorough) for each in ("console", "standby"))])
def test_text_is_no_successor_and_a_programs_switch_is_no_wish(guest, ending):
    start_splash(guest, f"--end {ending}")
    guest.check("scanout ctl release; chvt 4; printf 'Starting: ' >/dev/tty4")
    guest.expect_steady(rendered(SPLASH, guest.size), 1.5)
    assert status(guest)["state"] == "holding"


def test_a_program_that_writes_to_fbdev_and_exits_has_drawn_and_has_ended(guest):
    """One row, which a comparison of samples would miss."""
    splash = start_splash(guest, "--end kiosk")
    guest.check("scanout ctl finish; dd if=/dev/fb0 of=/dev/null count=1")
    guest.expect_steady(rendered(SPLASH, guest.size), 0.3)
    guest.check(f"kill -STOP {splash.pid}; "
                f"dd if=/dev/zero of=/dev/fb0 bs={4 * guest.size[0]} seek=3 count=1; "
                f"kill -CONT {splash.pid}")
    assert splash.wait() == 0
    guest.expect_console()


@thorough
def test_a_picture_written_to_fbdev_stays_while_the_node_is_open(guest):
    start_splash(guest, "--end kiosk")
    guest.check("scanout ctl finish")
    guest.check(f"yes @@@ | head -c {4 * guest.size[0] * guest.size[1]} >/tmp/picture")
    guest.start("sh -c '{ cat /tmp/picture; exec sleep 600; } >/dev/fb0'")
    expect_state(guest, "standby")
    guest.expect_color((64, 64, 64))


@thorough
@pytest.mark.parametrize("kind", ["scanout", None])
def test_no_console_shows_at_a_shutdown_just_after_a_visit(guest, kind):
    guest.check(r"printf '\033clogin: ' | tee /dev/tty1 >/dev/tty2")
    start_splash(guest, "--end standby")
    guest.check("scanout ctl finish")
    picture = rendered(SPLASH, guest.size)
    if kind:
        application, picture = start_application(guest, kind), in_corner("b.png", guest.size)
        expect_state(guest, "standby")
    home = guest.active_vt()
    guest.key("ctrl-alt-f2")
    eventually(lambda: is_console(guest.screenshot()), "no console")
    guest.key(f"ctrl-alt-f{home}")
    guest.expect(picture)
    guest.start("scanout splash a.png --shutdown poweroff", "setsid")
    if kind:
        application.signal("TERM")
    last = rendered("splash a.png --shutdown poweroff", guest.size)

    def has_arrived():
        assert not is_console(screen := guest.screenshot())
        return matches(screen, last)
    eventually(has_arrived, "no picture for the shutdown")
    guest.expect_steady(last, 1.5)


def test_a_console_that_binds_itself_is_painted_over(guest):
    """Debian's kernels have no deferred takeover, so its binding and its uevent are made here."""
    start_splash(guest, "--end kiosk")
    guest.check("scanout ctl finish; for each in /sys/class/vtconsole/*; do "
                f"grep -q dummy $each/name && echo 0 >$each/bind; done; echo 1 >{FBCON}/bind")
    eventually(lambda: is_console(guest.screenshot()), "the console was not bound")
    guest.check(f"echo add >{FBCON}/uevent")
    guest.expect(rendered(SPLASH, guest.size))
    assert not is_bound(guest)


@pytest.mark.parametrize("height", [40, 14])
def test_the_font_comes_back(guest, height):
    """Each glyph is a bar, 8 pixels by 2, at the bottom of its cell."""
    def has_bars():
        guest.check(r"printf '\033cxxx' >/dev/tty1")
        eventually(lambda: np.array_equal(guest.screenshot()[:height, :24].any(axis=2), bars),
                   "that is another font")
    if height > 32 and guest.check("uname -r").startswith("6.1."):
        pytest.skip("this kernel has no fonts of over 32 pixels")
    bars = np.repeat(np.arange(height)[:, None] >= height - 2, 24, axis=1)
    guest.check(f"bar_font {height} </dev/tty1")
    has_bars()
    try:
        start_splash(guest).stop()
        has_bars()
    finally:
        end(start_splash(guest), "KILL")
        eventually(lambda: is_bound(guest), "the console is not back")


@pytest.mark.parametrize("way_out", ["TERM", "KILL"])
def test_udev_is_asked_to_set_the_console_up_again(guest, way_out):
    splash = start_splash(guest)
    before = int(guest.check("cat /sys/kernel/uevent_seqnum"))
    end(splash, way_out)
    eventually(lambda: int(guest.check("cat /sys/kernel/uevent_seqnum")) > before, "no uevent")


@pytest.mark.parametrize("verb, order", [
    (SPLASH, "release"), pytest.param(SPLASH, "ping", marks=thorough),
    pytest.param(f"{PATTERN} --listen", "ping", marks=thorough),
    pytest.param(None, None, marks=thorough, id="control")])
def test_the_picture_is_back_after_a_suspend(guest, verb, order):
    if verb:
        guest.start(f"scanout {verb}", "setsid")
        guest.expect(picture := rendered(PATTERN, guest.size))
        guest.check(f"scanout ctl {order}")
    guest.send("echo mem >/sys/power/state")
    eventually(lambda: guest.qmp("query-status")["status"] == "suspended", "it does not sleep")
    time.sleep(2)  # The kernel measures a sleep in whole seconds.
    guest.qmp("system_wakeup")
    # The old picture lasts until the driver has resumed.
    assert guest.receive(PATIENCE)[0] == 0
    if verb:
        guest.expect(picture)
    else:
        guest.check(r"printf '\033cThe console' >/dev/tty1")
        guest.expect_console()
