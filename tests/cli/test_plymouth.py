# SPDX-License-Identifier: MIT
"""Plymouth's socket, in a network namespace of the test's own. Guests have the real one."""
import ctypes
import json
import os
import select
import socket
import subprocess
from pathlib import Path

import pytest
from command import ROOT, SCANOUT, Listening, ctl, needs, run, start, wait_until
from PIL import Image

ADDRESS = "\0/org/freedesktop/plymouthd"
YES, NO, NO_ANSWER = b"\x06", b"\x15", b"\x05"
CLONE_NEWNET = 0x40000000


@pytest.fixture(autouse=True)
def in_own_network():
    """So that no test can reach a Plymouth on this machine, or take its socket."""
    library = ctypes.CDLL(None)
    with open("/proc/thread-self/ns/net") as usual:
        if library.unshare(CLONE_NEWNET):
            pytest.skip("a network namespace takes root")
        yield
        assert library.setns(usual.fileno(), CLONE_NEWNET) == 0


def serving(*arguments):
    return Listening("splash", "--plymouth", "yes", *arguments, size=(320, 240))


def connect():
    client = socket.socket(socket.AF_UNIX)
    client.settimeout(60)
    client.connect(ADDRESS)
    return client


def request(verb, text=None):
    if text is None:
        return verb.encode() + b"\0"
    return b"%s\2%c%s\0" % (verb.encode(), len(text.encode()) + 1, text.encode())


def answer(text):
    return b"\2" + len(text.encode()).to_bytes(4, "little") + text.encode()


def plymouth(*arguments):
    done = run("plymouth", *arguments)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def state():
    return json.loads(ctl("status"))["state"]


def test_in_memory_it_is_served_only_on_request_and_never_taken_from_another():
    with Listening("splash"):
        assert run("plymouth", "--ping").returncode == 1
    with socket.socket(socket.AF_UNIX) as daemon:
        daemon.bind(ADDRESS)
        with serving() as splash:
            assert splash.screen().any()
            assert "another program has its socket" in splash.finish()[1]


def test_the_command_is_the_client_under_that_name():
    os.symlink(SCANOUT, "plymouth")
    assert subprocess.run(["./plymouth", "--ping"]).returncode == 1
    assert subprocess.run(["./plymouth", "--wait", "quit"]).returncode == 0
    with serving():
        assert subprocess.run(["./plymouth", "--ping"]).returncode == 0


def test_what_clients_tell_becomes_variables():
    with serving() as splash:
        def expect(**variables):
            wait_until(lambda: variables.items() <= splash.variables().items())
        plymouth("change-mode", "--updates")
        expect(mode="updates", message="Installing updates", progress="0")
        plymouth("system-update", "--progress=40"), plymouth("update", "--status", "a.service")
        plymouth("display-message", "--text=${a} \"b\""), plymouth("hide-message", "--text=other")
        expect(progress="40", unit="a.service", message='${a} "b"')
        plymouth("hide-message", "--text=${a} \"b\"")
        expect(message="")
        plymouth("message", "--text=" + "é" * 200)
        expect(message="é" * 127)
        plymouth("message", "--text=fsckd-cancel-msg:Press it")
        plymouth("--update=fsckd:1:12.5:Checking: 1 disk")
        expect(fsck="12", message="Checking: 1 disk\nPress it")
        plymouth("--update=fsckd:0:100.0:Checking 0 disks")
        expect(fsck="", message="")


@needs("TEXT")
def test_the_built_in_theme_names_the_unit():
    with Listening("splash", "--plymouth", "yes", size=(800, 600)) as splash:
        assert splash.screen()[570:].max() < 40
        plymouth("update", "--status=a.service")
        assert splash.screen()[570:].max() > 100


@needs("TEXT")
def test_a_message_shows_beside_a_prompt():
    with Listening("splash", "--plymouth", "yes", size=(800, 600)) as splash, connect() as client:
        client.sendall(request("*") + request("P"))
        assert client.recv(1) == YES and splash.screen()[550:].max() < 40
        plymouth("message", "--text=Wrong passphrase")
        assert splash.screen()[550:].max() > 200


def test_one_who_hangs_up_at_once_is_still_heard():
    with serving() as splash:
        with connect() as systemd:
            systemd.sendall(request("U", "a.service") + request("U", "b.service"))
        wait_until(lambda: splash.variables() == {"unit": "b.service"})


@needs("TEXT")
def test_questions_are_asked_in_turn_and_a_secret_is_in_no_variable():
    with serving() as splash, connect() as first, connect() as gone, connect() as second:
        before = splash.screen()
        for client, verb in (first, "*"), (gone, "*"), (second, "W"):
            client.sendall(request(verb, "Say") + request("P"))
            assert client.recv(1) == YES
        gone.close()
        splash.type("x\x15sésamee\x7f")
        wait_until(splash.is_idle)
        assert (splash.screen() != before).any() and b"same" not in ctl("status")
        splash.type("\r")
        assert first.recv(99) == answer("sésame")
        splash.type("yes\r")
        assert second.recv(99) == answer("yes")
        assert (splash.screen() == before).all()
        first.sendall(request("c"))
        assert first.recv(1) == NO_ANSWER


@needs("TEXT")
def test_the_client_tries_a_password_until_its_command_takes_it():
    with serving() as splash:
        before = splash.screen()
        with start("plymouth", "ask-for-password", f"--command=grep {'-x ' * 99}right",
                   stdout=subprocess.PIPE) as client:
            for word in "wrong", "right":
                wait_until(lambda: (splash.screen() != before).any())
                splash.type(word + "\r")
                wait_until(splash.is_idle)
            assert (client.stdout.read(), client.wait()) == (b"right\n", 0)


def test_a_key_goes_to_the_one_who_watches_for_it():
    with serving() as splash, connect() as fsck, connect() as other:
        for client, keys in (fsck, "\x18"), (other, "ab"):
            client.sendall(request("K", keys) + request("P"))
            assert client.recv(1) == YES
        splash.type("z\x18")
        assert fsck.recv(99) == answer("\x18")
        plymouth("ignore-keystroke", "--keys=ab")
        assert other.recv(99) == NO_ANSWER


def test_a_display_managers_hand_over_is_a_release():
    with serving() as splash, start("plymouth", "--wait") as waiter:
        plymouth("deactivate")
        assert state() == "holding" and run("plymouth", "ask-question").returncode == 1
        plymouth("reactivate")
        assert state() == "booting" and waiter.poll() is None
        plymouth("quit", "--retain-splash")
        assert waiter.wait(60) == 0 and run("plymouth", "--ping").returncode == 1
        assert state() == "holding" and splash.screen().any()


@pytest.mark.parametrize("ending", [lambda splash: plymouth("deactivate"),
                                    lambda splash: splash.type("\033")], ids=["deactivate", "Esc"])
@needs("TEXT")
def test_a_question_that_can_no_longer_be_asked_gets_no_answer(ending):
    with serving() as splash, connect() as client:
        client.sendall(request("*") + request("P"))
        assert client.recv(1) == YES
        ending(splash)
        assert client.recv(1) == NO_ANSWER


def test_with_no_keys_nobody_waits_for_one():
    with serving("--keys", "no"):
        assert run("plymouth", "watch-keystroke").returncode == 1


def test_quit_ends_it():
    with serving() as splash:
        plymouth("--wait", "quit")
        assert splash.process.wait(60) == 0


def test_the_socket_goes_with_a_hand_over():
    with serving("--initramfs"):
        plymouth("message", "--text=early")
        ctl("screenshot", "a.ppm")
        with serving() as second:
            wait_until(lambda: str(second.process.pid).encode() in run("ctl", "status").stdout)
            plymouth("update", "--status=late")
            wait_until(lambda: second.variables() == {"message": "early", "unit": "late"})


@pytest.mark.parametrize("data", [b"P\1", b"M\2\0", b"M\2\2ab"])
def test_a_malformed_request_costs_only_its_connection(data):
    with serving(), connect() as good, connect() as bad:
        bad.sendall(data)
        assert bad.recv(1) == b""
        good.sendall(request("?") + request("M") + request("u", "x") + request("P"))
        assert b"".join(good.recv(1) for _ in range(4)) == NO + YES * 3


@needs("TEXT")
def test_silent_slow_and_deaf_clients_hold_nobody_up():
    with serving() as splash, connect() as asker:
        asker.sendall(request("W") + request("P"))
        assert asker.recv(1) == YES
        crowd = [connect() for _ in range(200)]
        crowd[-1].sendall(b"M\2\x20half")
        crowd[-2].sendall(request("P") * 5000)
        plymouth("--ping")
        splash.type("ok\r")
        assert asker.recv(99) == answer("ok")


def test_only_root_is_served():
    with serving() as splash:
        os.seteuid(65534)
        try:
            stranger = connect()
        finally:
            os.seteuid(0)
        stranger.sendall(request("Q", "") + request("*"))
        assert stranger.recv(1) + stranger.recv(1) == NO * 2
        assert state() == "booting" and not select.select([stranger], [], [], 0)[0]
        assert splash.finish() == (0, "")


def test_a_reset_has_a_bar_but_is_not_called_an_update():
    with serving("--set", "progress=70") as splash:
        plymouth("change-mode", "--system-reset")
        variables = splash.variables()
        assert [variables.get(name, "") for name in ("mode", "updating", "progress", "message")] \
            == ["system-reset", "yes", "0", ""]


def test_reload_reads_the_theme_again_and_keeps_the_picture_if_that_fails():
    Image.new("RGB", (40, 30), "red").save("logo.png")
    with serving("logo.png") as splash:
        assert tuple(splash.screen()[120, 160]) == (255, 0, 0)
        Image.new("RGB", (40, 30), "blue").save("logo.png")
        plymouth("reload")
        wait_until(lambda: tuple(splash.screen()[120, 160]) == (0, 0, 255))
        os.unlink("logo.png")
        plymouth("reload")
        assert b"logo.png" in splash.process.stderr.readline()
        assert tuple(splash.screen()[120, 160]) == (0, 0, 255)


@pytest.mark.parametrize("words, is_wanted", [
    ("quiet", False), ("splash", True), ("rhgb", True), ("splash=silent", True),
    ("splash=verbose", False), ("rhgb splash=verbose splash", False), ("splash nosplash", False)])
def test_the_kernels_words_that_ask_for_a_splash(words, is_wanted):
    Path("cmdline").write_text(f"root=/dev/vda {words}\n")
    helper = (ROOT / "systemd/splash-helper").read_text().replace("/proc/cmdline", "cmdline")
    done = subprocess.run(["sh", "-c", helper, "helper", "is-asked-for"])
    assert done.returncode == 1 - is_wanted
