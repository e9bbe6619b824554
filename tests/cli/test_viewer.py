# SPDX-License-Identifier: MIT
"""Which picture `show` puts up, and when. Enter prints the name of the one on screen."""
import os
import select
import shutil
import subprocess
from pathlib import Path

import pytest
from command import Running, peak_kib, random_picture, refusal, render, run, wait_until
from PIL import Image

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


def save(path, color=RED):
    Path(path).parent.mkdir(exist_ok=True)
    Image.new("RGB", (4, 3), tuple(color)).save(path, "PNG")


def shown(*arguments, **how):
    return render("show", *arguments, size=(4, 3), **how)[0, 0].tolist()


def viewer(*arguments):
    return Running("show", *arguments, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL)


def pick(running, count=1, seconds=60):
    """Enter gets no answer while no picture is up, so a caller that polls gives fewer seconds."""
    names = []
    for _ in range(count):
        running.type("\r")
        if select.select([running.process.stdout], [], [], seconds)[0]:
            names.append(running.process.stdout.readline().decode().strip())
    return names


def test_a_folder_is_in_natural_order_without_its_strays():
    names = ["d/9.png", "d/010.png", "d/a.png", "d/B1", "d/b2.png", "d/b10.png"]
    for name in *names, "d/.hidden.png":
        save(name)
    os.mkdir("d/inner")
    os.mkfifo("d/pipe.png")
    Path("d/a.txt").write_text("notes")
    Path("d/Thumbs.db").touch()
    with viewer("d/") as running:
        assert pick(running, 7) == names + names[:1]
        assert running.finish() == (0, "")


def test_arguments_keep_their_order():
    for name in "z.png", "d/a.png", "b.png":
        save(name)
    with viewer("z.png", "d", "b.png", "z.png") as running:
        assert pick(running, 4) == ["z.png", "d/a.png", "b.png", "z.png"]


@pytest.mark.parametrize("keys, name", [
    (" ", "2"), ("jn\033[6~", "4"), ("\033[C\033[C\033[D", "2"), ("k", "5"), ("\033[5~\177", "4"),
    ("3g", "3"), ("99g", "5"), ("jjg", "1"), ("9999s\033[C", "1"), ("j" * 12, "3"),
])
def test_keys_move(keys, name):
    for number in range(1, 6):
        save(f"d/{number}")
    with viewer("d") as running:
        running.type(keys)
        assert pick(running) == [f"d/{name}"]


@pytest.mark.parametrize("key", ["q", "\033", "e"])
def test_keys_quit(key):
    save("a.png")
    with viewer("a.png") as running:
        running.type(key)
        assert running.process.wait(60) == 0


def test_shuffle_shows_each_once_a_pass():
    names = [f"d/{number}" for number in range(12)]
    for name in names:
        save(name)
    with viewer("d", "--shuffle") as running:
        order = pick(running, 12)
    assert order != names and sorted(order) == sorted(names)


def test_output_is_the_first_picture_or_with_once_the_last():
    save("d/1.png", RED), save("d/2.png", GREEN), save("d/3.png", BLUE)
    assert shown("d") == RED
    assert shown("d", "--once") == BLUE


def test_once_ends_after_the_last_fade():
    save("d/1.png"), save("d/2.png")
    done = run("show", "d", "--once", "--interval", 0.01, "--fade", 0.05, "--device", "memory")
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("text", [
    "d/1.png\nd/my 2.png\n", "\ufeffd/1.png\r\n\r\n  d/my 2.png \r\n", "# note\n1.png\nmy 2.png",
    "d\n",
])
def test_a_list_as_people_save_it(text):
    save("d/1.png", RED), save("d/my 2.png", GREEN)
    Path("d/list").write_bytes(text.encode())
    assert shown("--list", "d/list") == RED
    assert shown("--list", "d/list", "--once") == GREEN


def test_a_list_from_a_pipe():
    save("a.png", BLUE)
    assert shown("--list", "-", stdin=b"a.png") == BLUE


def test_an_edited_list_is_read_on_the_next_pass():
    save("a"), save("b"), save("c")
    Path("list").write_text("a\nb\n")
    with viewer("--list", "list") as running:
        assert pick(running) == ["a"]
        Path("list").write_text("a\nb\nc\n")
        wait_until(lambda: pick(running, seconds=2) == ["c"])


@pytest.mark.parametrize("arguments, cause", [
    (["a.png", "gone.png"], "gone.png: cannot open it"),
    (["empty"], "empty: no pictures there"),
    (["--list", "gone"], "gone: cannot open it"),
    (["--list", "a.png"], "a.png: not UTF-8 text"),
    (["--list", "/dev/null"], "no pictures there"),
    (["--list", "/dev/zero"], "over the limit"),
])
def test_nothing_to_show(arguments, cause):
    save("a.png")
    os.mkdir("empty")
    assert cause in refusal("show", *arguments, "-o", "x.png")
    assert not Path("x.png").exists()


def test_a_bad_file_among_those_named_is_skipped_and_fails_the_run():
    save("a.png"), save("c.png")
    Path("b.png").write_text("no")
    with viewer("a.png", "b.png", "c.png") as running:
        assert pick(running, 4) == ["a.png", "c.png"] * 2
        status, messages = running.finish()
    assert status == 1 and messages.count("b.png") == 1


def cut_jpeg():
    random_picture("whole.jpg", 200, 200, "RGB")
    data = Path("whole.jpg").read_bytes()
    return data[:len(data) // 2], data[len(data) // 2:]


def test_a_cut_jpeg_shows_with_a_warning_only_when_named():
    save("d/2.png", GREEN)
    Path("d/1.jpg").write_bytes(cut_jpeg()[0])
    for argument, is_green in ("d/1.jpg", False), ("d", True):
        done = run("show", argument, "--size", "4x3", "-o", "x.png")
        assert done.returncode == 0 and done.stderr.count(b"\n") == done.stderr.count(b"1.jpg") == 1
        assert (list(Image.open("x.png").getpixel((1, 1))) == GREEN) == is_green


def test_a_folder_is_watched():
    os.mkdir("d")
    start, end = cut_jpeg()
    with viewer("d") as running:
        assert b"waiting" in running.process.stderr.readline()
        save("first.png")
        os.rename("first.png", "d/1.png")
        wait_until(lambda: pick(running, seconds=2) == ["d/1.png"])

        with open("d/2.jpg", "wb", buffering=0) as copy:
            copy.write(start)
            assert b"d/2.jpg" in running.process.stderr.readline()
            assert pick(running, 3) == ["d/1.png"] * 3
            copy.write(end)
        wait_until(lambda: pick(running, seconds=2) == ["d/2.jpg"])

        shutil.rmtree("d")
        # A picture that goes just as it is put up has a warning of its own.
        assert any(b"d: cannot open it" in running.process.stderr.readline() for _ in range(2))
        save("d/3.png")
        wait_until(lambda: pick(running, seconds=2) == ["d/3.png"])
        assert running.finish() == (0, "")


def test_a_picture_that_goes_while_it_is_looked_at_stays_up_and_is_no_failure():
    save("d/1.png")
    with viewer("d") as running:
        assert pick(running) == ["d/1.png"]
        os.remove("d/1.png")
        running.type("+")
        while b"1.png: cannot open it" not in running.process.stderr.readline():
            assert running.process.poll() is None
        assert running.finish()[0] == 0


def test_ten_thousand_changes_take_no_more_memory():
    random_picture("a.jpg", 90, 60, "RGB"), random_picture("b.png", 50, 70)
    peaks = []
    for count in 500, 10000:
        lines = b"a.jpg\nb.png\n" * (count // 2)
        peaks.append(peak_kib("show", "--list", "-", "--once", "--size", "160x120", "-o", "x.ppm",
                              stdin=lines))
    # The list itself takes up to half of this.
    assert peaks[1] < peaks[0] + 3072
