# SPDX-License-Identifier: MIT
"""--events, ${touch.NAME}, `ctl touch` and `ctl key`."""
import fcntl
import os
import socket
import subprocess
from pathlib import Path

import pytest
from command import Listening, ctl, refusal

PANEL = """background black
rect 20 10 50 20 blue tap="the dial" unless=${gone}
rect 80 0 20 50 blue tap=edge
rect 0 0 5 5 red if=${touch.the_dial}
"""


def panel(*arguments):
    Path("panel.scene").write_text(PANEL)
    return Listening("draw", "panel.scene", "--listen", *arguments, size=(100, 50),
                     stdout=subprocess.PIPE)


def lines(program):
    assert program.finish() == (0, "")
    return program.process.stdout.read().decode().splitlines()


def touch(*steps):
    for step in steps:
        ctl("touch", *step.split())


def test_a_drag_is_in_per_cents_of_the_box_that_it_began_in():
    with panel("--events") as program:
        touch("down 30 15", "move 45 29", "move 90 -8", "up 0 50%", "down 1 40", "move 30 15",
              "up 30 15", "move 30 15")
        ctl("tap", "90", "25")
        assert lines(program) == [
            "down 20 25 the dial", "move 50 95 the dial", "move 100 0 the dial",
            "up 0 75 the dial", "down 50 50 edge", "up 50 50 edge"]


def test_without_events_only_taps_are_printed():
    with panel() as program:
        touch("down 30 15", "up 31 15", "down 30 15", "move 60 15", "up 30 15")
        assert lines(program) == ["the dial"]


def test_a_variable_says_that_a_touch_is_down():
    with panel() as program:
        for step, red in ("down 30 15", 255), ("move 90 40", 255), ("up 90 40", 0):
            touch(step)
            assert program.screen()[0, 0, 0] == red
        assert program.variables() == {}


def test_a_cell_knows_its_own_tap_from_one_with_a_like_name():
    Path("keys.scene").write_text(
        'set a.count 2\nset a.0 +\nset a.1 *\ngroup 0 0 2 1 each=a columns=2 tap=${item}\n'
        "background red if=${touch.${item}}\nend\n")
    with Listening("draw", "keys.scene", "--listen", size=(2, 1)) as program:
        touch("down 1.5 0.5")
        assert program.screen()[0, :, 0].tolist() == [0, 255]


@pytest.mark.parametrize("ending, more", [
    ([("set", "gone=yes"), ("touch", "up", "45", "20")], []),
    ([("touch", "down", "90", "25")], ["down 50 50 edge", "up 50 50 edge"]),
    ([("power", "off"), ("touch", "up", "45", "20")], []),
    ([], []),
])
def test_every_down_gets_its_up(ending, more):
    with panel("--events") as program:
        touch("down 30 15", "move 45 20")
        for request in ending:
            ctl(*request)
        assert lines(program) == ["down 20 25 the dial", "move 50 50 the dial",
                                  "up 50 50 the dial", *more]


def test_keys_are_printed_and_none_quits():
    names = ["q", "é", "-", "?", "space", "enter", "tab", "backspace", "up", "page-down", "ctrl-a",
             "esc"]
    with panel("--events") as program:
        program.type("qé-? \r\t\x7f\x1b[A\x1b[6~\x01\x1b")
        assert [program.process.stdout.readline().decode() for _ in names] == [
            f"key {name}\n" for name in names]
        for name in names:
            ctl("key", name.upper() if len(name) > 1 else name)
        assert "not a key" in refusal("ctl", "key", "entre")
        assert lines(program) == [f"key {name}" for name in names]


@pytest.mark.parametrize("arguments, key", [((), "q"), (("--events",), "ctrl-c")])
def test_a_posted_key_quits_as_a_typed_one_does(arguments, key):
    with panel(*arguments) as program:
        ctl("key", key)
        assert program.process.wait(60) == 0


@pytest.mark.parametrize("pipe_size, moves", [(4096, ["20"]), (65536, ["1", "20"])])
def test_a_reader_that_is_behind_gets_the_latest_move_and_holds_nothing_up(pipe_size, moves):
    name = "x" * 900
    Path("panel.scene").write_text(f"rect 0 0 100 50 blue tap={name}")
    with Listening("draw", "panel.scene", "--listen", "--events", size=(100, 50),
                   stdout=subprocess.PIPE) as program, socket.socket(socket.AF_UNIX) as client:
        fcntl.fcntl(program.process.stdout, fcntl.F_SETPIPE_SZ, pipe_size)
        client.connect(os.environ["SCANOUT_SOCKET"])
        requests = ["touch down 0 0", *(f"touch move {x} 0" for x in range(1, 21)), "touch up 20 0",
                    *["tap 5 0"] * 5]
        client.sendall("".join(f"{request}\n" for request in requests).encode())
        replies = client.makefile()
        assert {replies.readline() for _ in requests} == {"ok 0\n"}
        expected = [["down", "0"], *(["move", x] for x in moves), ["up", "20"],
                    *[["down", "5"], ["up", "5"]] * 5]
        assert [program.process.stdout.readline().decode().split()[:2]
                for _ in expected] == expected


def test_a_slow_reader_is_never_far_behind_the_finger():
    with panel("--events") as program:
        touch("down 20 10")
        assert program.process.stdout.readline() == b"down 0 0 the dial\n"
        touch(*(f"move {20 + x} 10" for x in range(1, 11)))
        assert [line.split()[1] for line in lines(program)] == ["2", "4", "6", "8", "20", "20"]


def test_a_reader_that_has_gone_ends_the_run():
    with panel("--events") as program:
        program.process.stdout.close()
        program.type("a")
        assert program.process.wait(60) == 1
        program.process.stdout = None
