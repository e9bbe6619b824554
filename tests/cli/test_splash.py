# SPDX-License-Identifier: MIT
"""The splash in memory, where it leaves systemd, the kernel's arguments and /etc alone."""
import json
import os
import socket
from pathlib import Path

import numpy as np
import pytest
from command import (Listening, Running, ctl, difference, needs, peak_kib, pixels, random_picture,
                     render, run, wait_until)
from PIL import Image

SIZE = 400, 300


def bar(screen):
    """How much of the left and the right half of the bar is filled."""
    filled = screen[246, 140:260, 0] > 200
    return filled[:60].mean().round(1), filled[60:].mean().round(1)


@needs("TEXT")
def test_a_bare_picture_keeps_its_size_and_gets_a_bar_and_a_message():
    picture = random_picture("logo.png", 40, 30, "RGB")
    with Listening("splash", "logo.png", size=SIZE) as splash:
        before = splash.screen()
        assert difference(before[135:165, 180:220], picture) == 0 and not before[:135].any()
        assert bar(before) == (0, 0) and not before[252:].any()
        for value, filled in (50, (1, 0)), (100, (1, 1)), (25, (0.5, 0)), (-50, (0, 1)):
            ctl("progress", value)
            assert bar(splash.screen()) == filled
        ctl("message", "Hello")
        assert splash.screen()[252:].any()


def test_a_logo_of_any_size_is_fitted_with_no_rebuild():
    Image.new("RGB", (1600, 400), "red").save("logo.png")
    red = (render("splash", "logo.png", size=SIZE) == (255, 0, 0)).all(axis=2)
    assert red[100:200].all() and red.sum() == 400 * 100


@needs("TEXT")
def test_the_message_is_dark_on_a_light_background():
    Image.new("RGB", (1, 1), "white").save("logo.png")
    screen = render("splash", "logo.png", "--background", "white", "--set", "message=HHH",
                    size=(1000, 1000))
    assert screen[850:].min() < 64


@pytest.mark.parametrize("content, cause", [
    ("lien", "bad:1: unknown"), ("image no.png 0 0", "no.png"), ("", "empty"),
    (None, "cannot open"),
])
def test_a_broken_theme_falls_back_and_says_why(content, cause):
    if content is not None:
        Path("bad").write_text(content)
    built_in = render("splash", size=SIZE)
    done = run("splash", "bad", "--size", "400x300", "-o", "x.ppm")
    assert done.returncode == 1 and cause in done.stderr.decode() and b"built-in" in done.stderr
    assert difference(pixels("x.ppm"), built_in) == 0 and built_in.std() > 5


@pytest.fixture
def themes():
    os.mkdir("etc")
    for color in "red", "lime", "blue":
        Path(f"etc/{color} theme").write_text(f"rect 0 0 50% 50% {color}")


def corners(*arguments):
    screen = render("splash", "--config", "etc/splash.conf", *arguments, size=(2, 2))
    return screen[0].tolist()


@pytest.mark.parametrize("text", [
    "theme = red theme\nrotate = 90\n",
    "theme\xa0=\xa0red theme\nrotate = 90\xa0\n",
    "\ufeff[Splash]\r\n\r\n# note\r\n\tTHEME=red theme # mine\r\n; old\r\nRotate = 90",
    'theme = "red theme" # mine\rrotate=180\rrotate=\'90\'\r',
])
def test_the_config_file_as_people_save_it(themes, text):
    Path("etc/splash.conf").write_bytes(text.encode())
    assert corners() == [[0, 0, 0], [255, 0, 0]]
    assert corners("etc/blue theme", "--rotate", "0") == [[0, 0, 255], [0, 0, 0]]


def test_a_wrong_setting_is_named_and_costs_only_itself(themes):
    Path("etc/splash.conf").write_text("rotate = 45\ncolour = red\nwords\ntheme = red theme\n")
    done = run("splash", "--config", "etc/splash.conf", "--size", "2x2", "-o", "x.ppm")
    places = [line.split(": ")[0] for line in done.stderr.decode().splitlines()]
    assert done.returncode == 0 and places == [f"etc/splash.conf:{n}" for n in (1, 2, 3)]
    assert pixels("x.ppm")[0, 0].tolist() == [255, 0, 0]


@pytest.mark.parametrize("line, variables", [
    ("message = Hello", {"message": "Hello"}),
    ("progress=50%", {"progress": "50"}),
    ('message="Hi # there" # note', {"message": "Hi # there"}),
    ("message\xa0=\xa0'Hi there'\xa0", {"message": "Hi there"}),
    ('"message= Hi"', {"message": " Hi"}),
    ('message="Hi" she said', {"message": '"Hi" she said'}),
    ("back=#102030", {"back": "#102030"}),
    ('"message = Hi # 1" # Two', {"message": "Hi # 1"}),
], ids=range(8))
def test_a_variable_in_the_config_means_what_it_says(line, variables):
    Path("splash.conf").write_text(f"set = {line}\n")
    with Listening("splash", "--config", "splash.conf") as splash:
        assert splash.variables() == variables
        assert splash.finish() == (0, "")


@pytest.mark.parametrize("line", ["my name=x", "progress=half", "scanout.ink=none", "=x", "x"])
def test_a_wrong_variable_in_the_config_costs_only_itself(line):
    Path("splash.conf").write_text(f"set = a=1\nset = {line}\nset = b=2\n")
    with Listening("splash", "--config", "splash.conf") as splash:
        assert splash.variables() == {"a": "1", "b": "2"} and splash.screen().any()
        status, messages = splash.finish()
    assert status == 0 and messages.startswith("splash.conf:2: ") and messages.count("\n") == 1


def test_output_never_touches_the_configs_display():
    Path("splash.conf").write_text("device = no-such-card\nconnector = HDMI-A-9\n")
    assert render("splash", "--config", "splash.conf", size=SIZE).any()


def test_shutdown_and_reboot_have_their_own_themes(themes):
    config = Path("etc/splash.conf")
    config.write_text("theme = red theme\nshutdown-theme = lime theme\n")
    assert corners("--shutdown", "poweroff")[0] == corners("--shutdown", "reboot")[0] == [0, 255, 0]
    config.write_text("theme = red theme\nreboot-theme = blue theme\n")
    assert corners("--shutdown", "poweroff")[0] == [255, 0, 0]
    assert corners("--shutdown", "reboot")[0] == [0, 0, 255]


def test_the_end_of_boot_quits_or_in_kiosk_mode_releases():
    with Listening("splash") as splash:
        ctl("finish")
        assert splash.process.wait(60) == 0
    with Listening("splash", "--end", "kiosk"):
        ctl("finish")
        assert json.loads(ctl("status"))["released"]


@needs("TEXT")
def test_an_application_that_never_comes_is_reported_on_screen():
    with Listening("splash", "--timeout", 0.2, size=SIZE) as splash:
        before = splash.screen()
        ctl("release")
        assert b"has not started" in splash.process.stderr.readline()
        after = splash.screen()
        assert np.array_equal(after[:190], before[:190]) and after[200:, :, 0].max() > 150
        wait_until(lambda: json.loads(ctl("status"))["released"])


def test_esc_shows_the_console_and_q_does_not():
    with Listening("splash") as splash:
        splash.type("q")
        wait_until(splash.is_idle)
        ctl("ping")
        splash.type("\033")
        assert splash.process.wait(60) == 0


def test_readiness_is_reported(monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("notify")
        manager.settimeout(60)
        with Listening("splash"):
            assert manager.recv(100) == b"READY=1"


def test_a_splash_from_the_initramfs_hands_over_its_variables():
    with Listening("splash", "--initramfs") as first:
        assert Path(f"/proc/{first.process.pid}/cmdline").read_bytes().startswith(b"@")
        ctl("message", "a b\nc")
        with Listening("splash") as second:
            wait_until(lambda: str(second.process.pid).encode() in run("ctl", "status").stdout)
            assert second.variables() == {"message": "a b\nc"}
            assert first.finish() == (0, "")
            ctl("ping")


def tell(data):
    fifo = os.open("psplash_fifo", os.O_WRONLY | os.O_NONBLOCK)
    os.set_blocking(fifo, True)
    os.write(fifo, data)
    os.close(fifo)


@pytest.mark.parametrize("data, message, progress", [
    (b"MSG Hello  there\0", "Hello  there", "7"),
    (b"PROGRESS 42\nMSG two\n\n", "two", "42"),
    (b"PROGRESS -250\0MSG no end", "no end", "-100"),
    (b"MSG \0MSG\0PROGRESS\0msg x\0NONSENSE\0PROGRESS 9abc\0", "old", "9"),
    (b"".join(b"MSG number %d\0" % n for n in range(1000)), "number 999", "7"),
    (b"PROGRESS 1\nPROGRESS 2\n" * 9000 + b"PROGRESS 100\nMSG done\n", "done", "100"),
    (b"MSG " + b"x" * 4092 + b"QUIT now\nPROGRESS 8", "x" * 4092, "8"),
], ids=range(7))
def test_psplashs_fifo(monkeypatch, data, message, progress):
    monkeypatch.setenv("PSPLASH_FIFO_DIR", ".")
    with Listening("splash", "--set", "message=old", "--set", "progress=7") as splash:
        tell(data)
        wait_until(lambda: splash.variables() == {"message": message, "progress": progress})
        tell(b"QUIT\0")
        assert splash.process.wait(60) == 0 and not Path("psplash_fifo").exists()


def test_the_link_that_the_unit_leaves_behind_gives_way_to_the_fifo(monkeypatch):
    monkeypatch.setenv("PSPLASH_FIFO_DIR", ".")
    Path("psplash_fifo").symlink_to("scanout/psplash_fifo")
    with Listening("splash") as splash:
        tell(b"MSG heard\0")
        wait_until(lambda: splash.variables() == {"message": "heard"})


def test_psplashs_quit_releases_a_kiosk(monkeypatch):
    monkeypatch.setenv("PSPLASH_FIFO_DIR", ".")
    with Listening("splash", "--end", "kiosk"):
        tell(b"QUIT\0")
        wait_until(lambda: json.loads(ctl("status"))["released"])


def test_an_idle_splash_does_not_wake(monkeypatch):
    monkeypatch.setenv("PSPLASH_FIFO_DIR", ".")
    with Listening("splash") as splash:
        tell(b"MSG hello\0")
        ctl("progress", 30)
        wait_until(lambda: all(splash.is_idle() for _ in range(25)))


def test_it_fits_in_18_mib_at_1080p():
    assert peak_kib("splash", "--device", "memory", "--duration", 1, "--set", "progress=50",
                    "--set", "message=Starting the network") <= 18 * 1024


def state():
    return json.loads(ctl("status"))["state"]


@needs("TEXT")
def test_a_clients_progress_takes_the_notice_down(themes):
    with Listening("splash", "etc/red theme", "--timeout", 1, "--end", "kiosk",
                   size=SIZE) as splash:
        ctl("finish")
        assert b"has not started" in splash.process.stderr.readline()
        assert splash.screen()[290, 2].any()
        ctl("progress", 10)
        wait_until(lambda: ctl("progress", 20) == b"" and not splash.screen()[290, 2].any())


@pytest.mark.parametrize("settings, lines", [
    ("", 2), ("escape-text =", 1), ("keys = no", 1), ("no-application-text =", 0),
    ("no-application-text = Gleich geht es los\nescape-text = ''", 1)])
@needs("TEXT")
def test_the_notice_can_be_reworded_or_emptied(themes, settings, lines):
    Path("etc/splash.conf").write_text(f"theme = blue theme\ntimeout = 0.1\n{settings}\n")
    with Listening("splash", "--config", "etc/splash.conf", size=(800, 600)) as splash:
        ctl("release")
        assert b"The application has not started" in splash.process.stderr.readline()
        rows = (splash.screen()[400:, :, 0] > 100).any(axis=1)
        assert (rows[1:] & ~rows[:-1]).sum() == lines


@pytest.mark.parametrize("action, message", [
    ("poweroff", "Bis bald"), ("halt", "Bis bald"), ("reboot", ""), ("KEXEC", "")])
def test_each_way_of_shutting_down_has_its_words(themes, action, message):
    Path("etc/splash.conf").write_text("shutdown-text = Bis bald\nreboot_text =\n")
    with Listening("splash", "--config", "etc/splash.conf", "--shutdown", action) as splash:
        assert splash.variables() == {"shutdown": action.lower(), "message": message}
        assert not Path(f"/proc/{splash.process.pid}/cmdline").read_bytes().startswith(b"@")


def test_a_held_splash_makes_way_for_the_shutdowns():
    with Listening("splash", "--end", "standby"):
        ctl("finish")
        ctl("message", "Updating")
        with Listening("splash", "--shutdown", "reboot") as second:
            wait_until(lambda: b"shutdown" in run("ctl", "status").stdout)
            assert second.variables() == {"shutdown": "reboot", "message": "Restarting"}


def test_in_standby_esc_shows_the_console_and_the_splash_stays():
    with Listening("splash", "--end", "standby") as splash:
        splash.type("\033x")
        wait_until(splash.is_idle)
        assert state() == "booting"
        splash.type("\033")
        wait_until(lambda: state() == "console")


@pytest.mark.parametrize("verb", [["splash"], ["testcard"], ["show", "a.png"]])
def test_with_no_keys_none_does_anything(verb):
    random_picture("a.png", 4, 4)
    with Running(*verb, "--keys", "no") as running:
        for key in "q", "\033", "e":
            running.type(key)
        wait_until(running.is_idle)
        assert running.process.poll() is None
