# SPDX-License-Identifier: MIT
"""A run goes on whatever its files and pipes do, and every verb treats keys and options alike."""
import datetime
import fcntl
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from command import SCANOUT, Listening, Running, connect, ctl, refusal, run, start, wait_until
from test_live import saved
from test_recovery import BLUE, GREEN, RED, await_color, color, resume, save, stalling, unsanitized
from test_stream import flat


def replace(path, shade):
    save("new", shade)
    os.rename("new", path)


def full_pipe():
    reader, writer = os.pipe()
    os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)))
    return reader, writer


@pytest.mark.parametrize("how", [[], ["--watch"]], ids=["plain", "watch"])
def test_a_picture_that_is_missing_at_midnight_costs_one_line(how):
    now = datetime.datetime.now(datetime.timezone.utc)
    lead = (-3 - now.hour * 3600 - now.minute * 60 - now.second) % 86400
    zone = "EVE-%d:%02d:%02d" % (lead // 3600, lead // 60 % 60, lead % 60)
    save((now + datetime.timedelta(seconds=lead)).strftime("%F.png"), RED)
    Path("scene").write_text("image ${clock.date}.png 0 0")
    with Listening("draw", "scene", *how, "--listen", env={**os.environ, "TZ": zone}) as running:
        assert b".png: cannot open it" in running.process.stderr.readline()
        assert color() == RED
        assert running.finish()[1] == ""


def test_a_scene_loaded_over_an_empty_folder_outlives_its_picture():
    os.mkdir("empty")
    save("a.png", RED), save("c.png", BLUE)
    Path("scene").write_text("clock s %S\nimage a.png 0 0 if=${s}")
    with Listening("show", "empty", "--listen") as running:
        assert b"waiting" in running.process.stderr.readline()
        ctl("load", "scene")
        await_color(RED)
        os.remove("a.png")
        assert b"a.png" in running.process.stderr.readline()
        assert run("ctl", "load", "missing.png").returncode == 1
        assert color() == RED
        ctl("load", "c.png")
        assert color() == BLUE


def test_a_picture_loaded_over_a_slow_theme_stays():
    save("a.png", RED), save("b.png", GREEN)
    with Listening("splash", "a.png", env=stalling("a.png")):
        ctl("load", "b.png")
        await_color(GREEN)
        resume("a.png")
        for _ in range(200):
            assert color() == GREEN
            time.sleep(0.02)


def test_abandoned_loads_of_a_hung_file_do_not_stop_the_show():
    save("a.png", RED), save("b.png", GREEN), save("hung.png", BLUE), save("c.png", BLUE)
    hung = os.path.abspath("hung.png")
    with Listening("show", "a.png", "b.png", "--interval", 0.1, "--listen", env=stalling(hung)):
        for _ in range(40):
            with connect() as client:
                client.sendall(f"load {hung}\n".encode())
                ctl("ping")
        await_color(RED), await_color(GREEN), await_color(RED)
        ctl("pause")
        ctl("load", "c.png")
        assert color() == BLUE


def test_warnings_that_nobody_reads_are_dropped_and_counted():
    with Listening("draw", "-", "--listen") as running:
        pipe = running.process.stdin
        fcntl.fcntl(running.process.stderr, fcntl.F_SETPIPE_SZ, 4096)
        mistakes = b"".join(b"wrong%d\n" % n for n in range(500))
        pipe.write(b"background red\npresent\n"), pipe.flush()
        await_color(RED)
        pipe.write(mistakes + b"background lime\npresent\n"), pipe.flush()
        await_color(GREEN)
        assert any(b"messages were dropped" in line for line in running.process.stderr)


@pytest.mark.parametrize("arguments", [
    ["draw", "scene", "--watch", "-o", "-"], ["draw", "scene", "--listen", "-o", "-"],
    ["draw", "-", "--listen", "--device", "memory"]], ids=range(3))
def test_full_pipes_do_not_keep_it_from_ending(arguments):
    reader, writer = full_pipe()
    Path("scene").write_text("background red\nrect 0 0 1 1 red if=${a}>5")
    with subprocess.Popen([SCANOUT, *arguments, "--size", "64x48"], stdin=subprocess.PIPE,
                          stdout=writer, stderr=writer, start_new_session=True) as process:
        try:
            process.stdin.write(b"background red\npresent\nwrong\n"), process.stdin.flush()
            if "--listen" in arguments:
                await_color(RED)
            else:
                wait_until(lambda: any("pipe_write" in path.read_text() for path in
                                       Path(f"/proc/{process.pid}/task").glob("*/wchan")))
            process.terminate()
            assert process.wait(60) >= 0
        finally:
            process.kill()
    os.close(reader), os.close(writer)


def test_a_hung_picture_keeps_its_look_while_the_rest_moves_and_obeys():
    save("a.png", RED)
    Path("scene").write_text("image a.png 0 0\nspinner 10 10 9 white\nrect 60 0 4 4 ${ink}\n"
                             "clock s %S\nrect 0 47 ${s} 1 white")
    with Listening("draw", "scene", "--listen", env=stalling()) as running:
        assert color() == RED
        stalling("a.png")
        replace("a.png", GREEN)
        spinners, clocks = set(), set()

        def both_have_moved():
            time.sleep(0.1)
            screen = running.screen()
            spinners.add(screen[:20, :20].tobytes()), clocks.add(screen[47].tobytes())
            return len(clocks) >= 4 and len(spinners) > 4

        wait_until(both_have_moved)
        ctl("set", "ink", "blue")
        assert color() == RED and running.screen()[0, 63].tolist() == BLUE
        resume("a.png")
        await_color(GREEN)


def test_a_set_does_not_wait_behind_one_that_names_a_hung_picture():
    save("a.png", RED), save("b.png", GREEN)
    Path("scene").write_text("set p a.png\nimage ${p} 0 0\nrect 60 0 4 4 ${ink}")
    with Listening("draw", "scene", "--listen", env=stalling("b.png")) as running:
        assert color() == RED
        with connect() as client:
            client.sendall(b"set p b.png\n")
            ctl("set", "ink", "blue")
            assert color() == RED and running.screen()[0, 63].tolist() == BLUE
            resume("b.png")
            await_color(GREEN)


@unsanitized
def test_a_saved_scene_follows_its_picture_and_outlives_a_full_disk():
    save("a.png", RED)
    Path("scene").write_text("image a.png 0 0")
    with start("draw", "scene", "--watch", "--size", "64x48", "-o", "out.png",
               preexec_fn=lambda: signal.signal(signal.SIGXFSZ, signal.SIG_IGN)) as process:
        try:
            wait_until(lambda: saved() == RED)
            replace("a.png", GREEN)
            wait_until(lambda: saved() == GREEN)
            usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (10, usual[1]))
            Path("scene").write_text("background blue")
            assert b"out.png" in process.stderr.readline() and saved() == GREEN
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
            wait_until(lambda: saved() == BLUE)
        finally:
            process.terminate()
        assert process.wait(60) == 0


@pytest.mark.parametrize("output", ["out.png", "-"])
def test_with_listen_each_frame_is_saved(output):
    Path("scene").write_text("set ink red\nbackground ${ink}")
    with start("draw", "scene", "--listen", "--size", "4x4", "-o", output,
               stdout=subprocess.PIPE) as process:
        try:
            for ink, shade in (None, RED), ("lime", GREEN), ("blue", BLUE):
                if ink:
                    ctl("set", "ink", ink)
                data = b""
                while output == "-" and data[-8:-4] != b"IEND":
                    data += process.stdout.read(1) or pytest.fail("the frames ended")
                if data:
                    Path("out.png").write_bytes(data)
                    assert saved() == shade
                wait_until(lambda: saved() == shade)
            ctl("quit")
            assert process.wait(60) == 0 and process.stdout.read() == b""
        finally:
            process.kill()


def test_a_stream_ends_with_its_input_if_asked():
    done = run("show", "--stream", "-", "--once", "--device", "memory", stdin=flat(9, "PNG") * 3)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_stream_refuses_to_be_shuffled():
    assert "--shuffle" in refusal("show", "--stream", "-", "--shuffle", "-o", "x.png", status=2)


@pytest.mark.parametrize("key", ["\x1b", "q"])
def test_a_key_ends_a_stream(key):
    with Running("show", "--stream", "-") as running:
        running.process.stdin.write(flat(9, "PNG")), running.process.stdin.flush()
        running.type(key)
        assert running.process.wait(60) == 0


def test_watching_an_empty_file_says_why_it_fails():
    Path("scene").touch()
    done = run("draw", "scene", "--watch", "--duration", 0.2, "-o", "x.png")
    assert done.returncode == 1 and b"scene" in done.stderr and b"empty" in done.stderr


def test_two_dashes_end_the_options_of_ctl():
    Path("scene").write_text("background red")
    with Listening("draw", "scene", "--listen") as running:
        ctl("set", "--", "v", "-x")
        assert running.variables()["v"] == "-x"


@pytest.mark.parametrize("verb", ["show", "draw"])
@pytest.mark.parametrize("name", [b"no\x9b31m.png", b"no\xc2\x9b31m.png", b"no\x1b[31m.png",
                                  b"2024-05-01T12:30:00.jpg", b"a:1: b.png"])
def test_a_name_in_an_error_is_only_data(verb, name):
    line = refusal(verb, os.fsdecode(name), "-o", "x.png")
    assert line.startswith("scanout: ") and line[:-1].isprintable()
