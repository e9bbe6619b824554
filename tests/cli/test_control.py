# SPDX-License-Identifier: MIT
import json
import os
import socket
import stat
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from command import (Listening, Running, connect, ctl, difference, random_picture, refusal, run,
                     wait_until)
from PIL import Image

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


@pytest.fixture
def running():
    Path("a.scene").write_text("set color red\nbackground ${color}\n")
    with Listening("draw", "a.scene", "--listen") as running:
        yield running
        assert running.process.poll() is not None or running.finish() == (0, "")


def test_a_variable_shows_and_a_wrong_value_is_taken_back(running):
    ctl("set", "color", "blue")
    assert "a.scene:2: 'bleu' is not a colour" in refusal("ctl", "set", "color", "bleu")
    assert "cannot name a variable" in refusal("ctl", "set", "a b", "c")
    assert "not a number" in refusal("ctl", "progress", "nan")
    assert running.screen()[0, 0].tolist() == BLUE and running.variables() == {"color": "blue"}


@pytest.mark.parametrize("text", [
    "", " two  spaces ", "--help", 'a "b"\nquit\r\n\\n\\s\\', "${color} %s%n \033[2J", "Grüße 你好",
    "\\" * 60000,
], ids=lambda text: repr(text[:9]))
def test_text_stays_text(running, text):
    ctl("message", text)
    ctl("set", "note", text)
    assert running.variables() == {"color": "red", "message": text, "note": text}


def test_status_is_json_whatever_the_bytes(running):
    ctl("message", os.fsdecode(b"a\xffb"))
    ctl("progress", "-12.5")
    assert json.loads(ctl("status")) == {
        "pid": running.process.pid, "released": False,
        "outputs": [{"connector": "memory", "width": 64, "height": 48, "power": "on"}],
        "variables": {"color": "red", "message": "a\ufffdb", "progress": "-12.5"},
    }
    ctl("release")
    assert json.loads(ctl("status"))["released"]


def test_load_takes_either_kind_and_keeps_the_variables(running):
    picture = random_picture("b.png", 64, 48, "RGB")
    os.rename("b.png", "my picture")
    ctl("set", "color", "lime")
    ctl("load", "my picture")
    assert difference(running.screen(), picture) == 0
    ctl("load", "a.scene")
    assert running.screen()[0, 0].tolist() == GREEN


@pytest.mark.parametrize("name, content, cause", [
    ("b.scene", "lien", "b.scene:1: unknown statement"),
    ("b.scene", "image no.png 0 0", "no.png: cannot open it"),
    ("b.png", "<html>", "HTML"),
    ("b.png", "", "empty"),
    ("gone", None, "cannot open it"),
    ("/dev/zero", None, "not a file"),
])
def test_a_bad_load_leaves_the_picture(running, name, content, cause):
    if content is not None:
        Path(name).write_text(content)
    assert cause in refusal("ctl", "load", name)
    assert running.screen()[0, 0].tolist() == RED


def test_load_on_one_connector_lasts_until_the_next_for_all(running):
    Image.new("RGB", (4, 3), "blue").save("b.png")
    assert "there is: memory" in refusal("ctl", "load", "b.png", "--connector", "DP-9")
    for _ in range(2):
        ctl("load", "b.png", "--connector", "memory")
        assert running.screen()[0, 0].tolist() == BLUE
    ctl("load", "a.scene")
    assert running.screen()[0, 0].tolist() == RED


def test_show_listens_too():
    for name in "red", "blue":
        Image.new("RGB", (4, 3), name).save(f"{name}.png")
    with Listening("show", "red.png", "--listen") as running:
        assert running.screen()[0, 0].tolist() == RED
        ctl("load", "blue.png")
        assert running.screen()[0, 0].tolist() == BLUE


def test_quit_returns_with_the_socket_gone(running):
    ctl("quit")
    assert not Path("control").exists() and running.process.wait(60) == 0
    assert "nothing is listening" in refusal("ctl", "quit")


def test_the_socket_is_private_and_a_second_listener_is_refused(running):
    assert stat.S_IMODE(os.stat("control").st_mode) == 0o600
    assert "running already" in refusal("splash", "--device", "memory")
    ctl("ping")


def test_a_stale_socket_is_replaced_but_a_file_is_not():
    Path("control").write_text("precious")
    assert "not a socket" in refusal("splash", "--device", "memory")
    assert Path("control").read_text() == "precious"
    os.unlink("control")
    with socket.socket(socket.AF_UNIX) as stale:
        stale.bind("control")
    with Listening("splash"):
        ctl("ping")


@pytest.mark.parametrize("arguments", ["", "dance", "set a", "message a b", "ping --connector a"])
def test_wrong_usage(arguments):
    refusal("ctl", *arguments.split(), status=2)


def test_the_wire_format(running):
    with connect() as client:
        client.sendall(b"message a b\\nc\r\nnonsense\nping extra\nset\nx\0y\nPING")
        client.shutdown(socket.SHUT_WR)
        replies = client.makefile().read().splitlines()
    assert [reply.split()[0] for reply in replies] == ["ok", *["error"] * 4, "ok"]
    assert running.variables()["message"] == "a b\nc"


def test_a_request_has_a_limit(running):
    assert "64 KiB" in refusal("ctl", "message", "x" * 65536)
    for size in 70000, 131074:
        with connect() as client:
            client.sendall(b"message ".ljust(size - 1, b"x") + (b"\n" if size < 1e5 else b"x"))
            assert b"64 KiB" in client.recv(200)


def test_silent_slow_and_flooding_clients_hold_nobody_up():
    Path("a.scene").write_text("background ${color}\n")
    with Listening("draw", "a.scene", "--listen", size=(800, 600)) as running, ExitStack() as stack:
        silent = [stack.enter_context(connect()) for _ in range(150)]
        slow, deaf, flood = silent[-3:]
        slow.sendall(b"set col")
        deaf.sendall(b"screenshot\n" * 50)
        pool = stack.enter_context(ThreadPoolExecutor(2))
        pool.submit(flood.sendall, b"ping\n" * 50000)
        replies = pool.submit(stack.enter_context(flood.makefile("rb")).read, 5 * 50000)
        ctl("set", "color", "blue")
        assert running.screen()[0, 0].tolist() == BLUE
        assert replies.result().count(b"ok 0\n") == 50000
        stack.close()
        wait_until(lambda: len(os.listdir(f"/proc/{running.process.pid}/fd")) < 16)


def test_many_clients_at_once_are_all_answered(running):
    with ThreadPoolExecutor(40) as pool:
        results = pool.map(lambda n: run("ctl", "set", f"v{n}", n), range(40))
    assert [done.returncode for done in results] == [0] * 40 and len(running.variables()) == 41


@pytest.fixture
def user():
    """Arguments that run the command as a user who is not root, with a folder of that user's."""
    with tempfile.TemporaryDirectory() as folder:
        how = {"cwd": folder, "env": {"TMPDIR": folder, "GCOV_PREFIX": folder}}
        if not os.geteuid():
            how["user"] = 65534
            os.chown(folder, 65534, -1)
        try:
            run("--version", **how)
        except PermissionError:
            pytest.skip("only root can reach this build")
        yield how


@pytest.mark.parametrize("runtime", ["own", "another's", None])
def test_a_user_needs_no_socket_set_up(user, runtime):
    folder = Path(user["cwd"])
    if runtime:
        user["env"]["XDG_RUNTIME_DIR"] = str(folder) if runtime == "own" else "/"
    place = folder / ("scanout" if runtime == "own" else f"scanout-{folder.stat().st_uid}")
    with Running("testcard", "--listen", **user) as running:
        wait_until(lambda: running.process.poll() is not None or (place / "control").exists())
        assert stat.S_IMODE(place.stat().st_mode) == 0o700
        wait_until(lambda: not run("ctl", "ping", **user).returncode)


def test_a_folder_that_others_can_write_to_is_not_trusted(user):
    place = Path(user["cwd"], f"scanout-{os.stat(user['cwd']).st_uid}")
    place.mkdir()
    os.chown(place, user.get("user", -1), -1)
    place.chmod(0o777)
    for verb in "ctl ping", "testcard --listen --device memory":
        assert "only you can write to" in refusal(*verb.split(), **user)


def test_yes_and_no_are_spelt_alike_everywhere(running):
    for word, power in ("No", "off"), ("true", "on"), ("0", "off"), ("on", "on"):
        ctl("power", word)
        assert json.loads(ctl("status"))["outputs"][0]["power"] == power
    for word in "off", "no":
        Path("b.scene").write_text(f"circle 8 8 6 white smooth={word}\n")
        assert not run("draw", "b.scene", "--size", "16x16", "-o", f"{word}.png").returncode
        assert len(Image.open(f"{word}.png").getcolors()) == 2
