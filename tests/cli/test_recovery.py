# SPDX-License-Identifier: MIT
"""What a running command does when files, clients and the machine let it down."""
import os
import re
import resource
import select
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest
from command import (BUILD, Listening, Running, connect, ctl, pixels, random_picture, refusal, run,
                     start, wait_until)
from PIL import Image

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]
unsanitized = pytest.mark.skipif("sanitized" in str(BUILD), reason="a sanitizer has its own needs")


def save(path, color):
    Path(path).parent.mkdir(exist_ok=True)
    Image.new("RGB", (64, 48), tuple(color)).save(path, "PNG")


def color():
    return Listening.screen()[24, 32].tolist()


def await_color(wanted):
    wait_until(lambda: not run("ctl", "screenshot", "s.ppm").returncode and
               pixels("s.ppm")[24, 32].tolist() == wanted)


def stalling(*paths):
    """The environment in which opening these waits until `resume`."""
    for path in paths:
        Path(f"{path}.stall").touch()
    return {**os.environ, "LD_PRELOAD": str(BUILD / "tests/cli/stall.so"),
            "ASAN_OPTIONS": "verify_asan_link_order=0"}


def resume(path):
    os.remove(f"{path}.stall")


@pytest.mark.parametrize("arguments", [
    ["show", "a.png"], ["show", "a.png", "--interval", 0.3], ["show", "--list", "list"],
    ["draw", "scene"]], ids=range(4))
def test_a_picture_that_is_emptied_and_written_again_is_followed(arguments):
    save("a.png", RED)
    Path("list").write_text("a.png")
    Path("scene").write_text("image a.png 0 0")
    with Listening(*arguments, "--listen") as running:
        assert color() == RED
        Path("a.png").write_bytes(b"")
        assert b"a.png" in running.process.stderr.readline()
        assert color() == RED
        save("a.png", GREEN)
        await_color(GREEN)
        assert running.finish()[0] == 0


@pytest.mark.parametrize("arguments", [["show", "a.jpg"], ["draw", "scene"]], ids=range(2))
def test_half_a_copy_does_not_replace_a_whole_picture(arguments):
    save("a.jpg", RED)
    random_picture("new.jpg", 64, 48, "RGB")
    Path("scene").write_text("image a.jpg 0 0")
    with Listening(*arguments, "--listen") as running:
        assert color() == RED
        Path("a.jpg").write_bytes(Path("new.jpg").read_bytes()[:1200])
        assert b"a.jpg" in running.process.stderr.readline()
        assert (running.screen() == RED).all()


def test_a_share_that_comes_late_starts_the_show():
    os.mkdir("empty")
    os.symlink("empty", "share")
    save("volume/a.png", BLUE)
    with Listening("show", "share", "--listen") as running:
        assert b"waiting" in running.process.stderr.readline()
        os.symlink("volume", "new")
        os.rename("new", "share")
        await_color(BLUE)


@unsanitized
def test_a_good_picture_is_tried_again_after_a_lack_of_descriptors():
    save("a.png", RED), save("b.png", GREEN)
    with Listening("show", "a.png", "b.png", "--interval", 0.05, "--listen") as running:
        await_color(GREEN)
        usual = resource.prlimit(running.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(running.process.pid, resource.RLIMIT_NOFILE, (8, usual[1]))
        assert re.search(b"Too many open files|No file descriptors",
                         running.process.stderr.readline())
        resource.prlimit(running.process.pid, resource.RLIMIT_NOFILE, usual)
        await_color(RED), await_color(GREEN), await_color(RED)


def test_a_folder_that_does_not_answer_is_passed_over_until_it_does():
    save("local/a.png", RED), save("share/b.png", GREEN), save("share/c.png", GREEN)
    save("other/d.png", BLUE)
    with Listening("show", "local/a.png", "share/b.png", "share/c.png", "other", "--interval", 0.2,
                   "--listen", env=stalling("share/b.png", "share/c.png")) as running:
        assert b"share/b.png: slow to read" in running.process.stderr.readline()
        await_color(BLUE), await_color(RED), await_color(BLUE)
        resume("share/b.png"), resume("share/c.png")
        await_color(GREEN)
        assert running.finish() == (0, "")


@pytest.mark.thorough
def test_a_theme_that_does_not_come_has_a_stand_in():
    save("logo.png", RED)
    with Listening("splash", "logo.png", env=stalling("logo.png")) as splash:
        assert b"meanwhile" in splash.process.stderr.readline()
        wait_until(lambda: not run("ctl", "screenshot", "s.ppm").returncode)
        assert pixels("s.ppm").any() and color() != RED
        resume("logo.png")
        await_color(RED)


def test_others_are_served_and_frames_painted_while_a_load_is_under_way():
    save("slow.png", BLUE)
    Path("scene").write_text("background ${back}")
    with Listening("draw", "scene", "--set", "back=red", "--listen", env=stalling("slow.png")):
        with connect() as loader:
            loader.sendall(b"load slow.png\n")
            ctl("ping")
            ctl("set", "back", "lime")
            assert color() == GREEN
            assert not select.select([loader], [], [], 0)[0]
            resume("slow.png")
            assert loader.recv(99) == b"ok 0\n"
        assert color() == BLUE


def test_a_load_that_is_overtaken_is_still_shown():
    save("slow.png", BLUE), save("a.png", RED), save("b.png", GREEN)
    with Listening("show", "a.png", "b.png", "--listen", env=stalling("slow.png")):
        with connect() as loader:
            loader.sendall(b"load slow.png\n")
            ctl("ping"), ctl("next")
            assert color() == GREEN
            resume("slow.png")
            assert loader.recv(99) == b"ok 0\n" and color() == BLUE


def test_a_pipe_that_never_ends_holds_nobody_up():
    os.mkfifo("endless")
    with Listening("show", "endless", "--listen") as running, open("endless", "wb", 0) as writer:
        writer.write(b"P6 9 9 255\n")
        ctl("ping")
        assert "not a file" in refusal("ctl", "load", "endless")
        ctl("quit")
        assert running.process.wait(60) == 0


def test_pause_keeps_a_loaded_picture_and_resume_goes_on():
    save("d/1.png", RED), save("d/2.png", RED), save("notice.png", BLUE)
    with Listening("show", "d", "--interval", 0.05, "--listen"):
        ctl("pause"), ctl("load", "notice.png")
        time.sleep(0.3)
        assert color() == BLUE
        ctl("resume")
        await_color(RED)


def test_next_and_previous():
    save("d/1.png", RED), save("d/2.png", GREEN), save("d/3.png", BLUE)
    with Listening("show", "d", "--listen"):
        for verb, wanted in ("next", GREEN), ("previous", RED), ("previous", BLUE):
            ctl(verb)
            assert color() == wanted


def test_next_counts_before_the_first_picture_is_up():
    save("d/1.png", RED), save("d/2.png", GREEN), save("d/3.png", BLUE)
    with Listening("show", "d", "--listen", env=stalling("d/1.png")), connect() as client:
        client.sendall(b"next\n")
        ctl("ping")
        resume("d/1.png")
        await_color(GREEN)


def test_watch_follows_its_file_through_an_empty_moment_a_pipe_and_a_new_folder():
    os.mkdir("d")
    scene = Path("d/scene")
    scene.write_text("background red")
    with Listening("draw", scene, "--watch", "--listen") as running:
        assert color() == RED
        scene.write_text("")
        time.sleep(0.3)
        assert color() == RED
        scene.unlink(), os.mkfifo(scene)
        time.sleep(0.3)
        shutil.rmtree("d"), os.mkdir("d")
        scene.write_text("background blue")
        await_color(BLUE)
        assert running.finish() == (0, "")


@unsanitized
def test_screenshots_that_are_never_read_take_bounded_memory():
    save("a.png", RED)
    with Listening("show", "a.png", "--listen", size=(1920, 1080)) as running:
        clients = [connect() for _ in range(100)]
        for client in clients:
            client.sendall(b"screenshot\n")
        ctl("ping")
        for _ in range(20):
            files = Path(f"/proc/{running.process.pid}/fd").iterdir()
            # The limit allows for a walk that counts both a dropped screenshot and its successor.
            assert sum(size_of(file) for file in files) < 80 << 20
            time.sleep(0.05)


def size_of(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def test_a_wrong_name_is_refused_before_there_is_a_picture():
    os.mkdir("d")
    with Listening("show", "d", "--listen"):
        assert "cannot name a variable" in refusal("ctl", "set", "bad name", "x")
        save("d/a.png", RED)
        await_color(RED)


def test_a_refused_value_leaves_the_variable_unset():
    Path("scene").write_text("rect 0 0 ${screen.width} 48 red")
    with Listening("draw", "scene", "--listen") as running:
        assert "junk" in refusal("ctl", "set", "screen.width", "junk")
        assert color() == RED and running.variables() == {}


def test_own_variables_and_half_a_request_are_not_carried_out():
    with Listening("splash") as splash:
        assert "scanout's own" in refusal("ctl", "set", "scanout.notice", "x")
        splash.process.send_signal(signal.SIGSTOP)
        with connect() as client:
            client.sendall(b"message half")
        splash.process.send_signal(signal.SIGCONT)
        ctl("ping"), ctl("progress", "5%")
        assert splash.variables() == {"progress": "5"}


def test_standard_input_stays_with_its_own_scene():
    Path("scene").write_text("background blue")
    with Listening("draw", "-", "--listen") as running:
        ctl("load", "scene")
        running.process.stdin.write(b"background red\npresent\n")
        running.process.stdin.flush()
        wait_until(running.is_idle)
        assert color() == BLUE


def test_the_same_fault_in_each_frame_is_one_line():
    with Running("draw", "-") as running:
        running.process.stdin.write(b"background red\npresent\n")
        running.process.stdin.flush()
        for _ in range(5):
            wait_until(running.is_idle)
            running.process.stdin.write(b"rect 0 0 9 9 reed\npresent\n")
            running.process.stdin.flush()
        wait_until(running.is_idle)
        assert running.finish()[1].count("reed") == 1


@pytest.mark.parametrize("verb", [["draw", "scene"], ["splash", "scene"]], ids=range(2))
def test_output_is_the_frame_at_the_end_of_the_duration(verb):
    frames = [Image.new("RGB", (4, 4), tuple(each)) for each in (RED, GREEN)]
    frames[0].save("a.gif", save_all=True, append_images=frames[1:], duration=[100, 60000])
    Path("scene").write_text("image a.gif 0 0")
    for duration, wanted in (0, RED), (0.2, GREEN):
        assert not run(*verb, "--duration", duration, "--size", "4x4", "-o", "x.ppm").returncode
        assert pixels("x.ppm")[0, 0].tolist() == wanted


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


def test_a_limit_on_file_size_is_an_error_and_leaves_no_litter():
    assert "too large" in refusal("testcard", "-o", "x.ppm",
                                  preexec_fn=limit(resource.RLIMIT_FSIZE, 4096))
    assert os.listdir() == []


def test_a_signal_while_saving_leaves_no_litter():
    random_picture("a.ppm", 2000, 2000, "RGB")
    os.mkdir("out")
    with start("show", "a.ppm", "--size", "2000x2000", "-o", "out/x.png") as process:
        def is_writing():
            try:
                return any("/out/" in os.readlink(fd)
                           for fd in Path(f"/proc/{process.pid}/fd").iterdir())
            except FileNotFoundError:
                return False
        wait_until(lambda: process.poll() is not None or is_writing())
        process.terminate()
    assert os.listdir("out") in ([], ["x.png"])


@unsanitized
def test_a_test_card_that_is_short_of_memory_is_whole_or_fails(monkeypatch):
    Path("fonts.conf").write_text(f"<fontconfig><cachedir>{Path.cwd()}</cachedir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(Path("fonts.conf").resolve()))
    arguments = "testcard", "--size", "320x200", "-o", "x.ppm"
    assert not run(*arguments).returncode
    whole, outcomes = Path("x.ppm").read_bytes(), set()
    # With much less, the dynamic linker itself may crash.
    for kib in range(1024, 8192, 128):
        Path("x.ppm").unlink(missing_ok=True)
        done = run(*arguments, preexec_fn=limit(resource.RLIMIT_DATA, kib << 10))
        outcomes.add(done.returncode)
        assert done.returncode or Path("x.ppm").read_bytes() == whole, kib
    assert {0, 1} <= outcomes <= {0, 1, 127}


def test_a_client_says_so_when_the_server_goes():
    with socket.socket(socket.AF_UNIX) as server:
        server.bind("control")
        server.listen()
        with start("ctl", "screenshot", "x.png", stdin=subprocess.DEVNULL) as client:
            with server.accept()[0] as connection:
                connection.recv(99)
            assert b"has gone" in client.stderr.read()
