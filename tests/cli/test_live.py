# SPDX-License-Identifier: MIT
"""`draw -` and `draw --watch`."""
import os
import subprocess
from pathlib import Path

import pytest
from command import Running, peak_kib, pixels, random_picture, refusal, run, start, wait_until


def saved():
    return Path("out.png").exists() and pixels("out.png")[0, 0].tolist()


def test_watch_saves_at_each_change_and_keeps_the_last_good_picture():
    scene = Path("a.scene")
    scene.write_text("background red")
    Path("link.scene").symlink_to(scene)
    with start("draw", "link.scene", "--watch", "--size", "2x2", "-o", "out.png") as process:
        try:
            wait_until(lambda: saved() == [255, 0, 0])
            scene.write_text("background lime")
            wait_until(lambda: saved() == [0, 255, 0])
            for text, cause in ("lien", b":2: unknown"), ("image no.png 0 0", b":2: no.png"):
                scene.write_text("background white\n" + text)
                assert cause in process.stderr.readline()
                assert saved() == [0, 255, 0]
            Path("new").write_text("background blue")
            os.rename("new", scene)
            wait_until(lambda: saved() == [0, 0, 255])
        finally:
            process.terminate()
        assert process.wait(60) == 0


def test_watch_fails_if_it_never_had_a_picture():
    Path("a.scene").write_text("wrong")
    assert "a.scene:1: " in refusal("draw", "a.scene", "--watch", "--duration", 0.1, "-o", "x.png")


def test_watch_needs_a_file():
    assert "gone: cannot open it" in refusal("draw", "gone", "--watch", "-o", "x.png")
    assert "needs a file" in refusal("draw", "-", "--watch", "-o", "x.png", status=2)


def test_a_still_scene_does_not_wake():
    with Running("draw", "-") as running:
        running.process.stdin.write(b"rect 0 0 ${w} 5 red\nset w 9\npresent\n")
        running.process.stdin.flush()
        wait_until(lambda: all(running.is_idle() for _ in range(25)))


def test_a_mistake_after_the_first_frame_keeps_the_picture_until_the_input_ends():
    with Running("draw", "-", stdout=subprocess.DEVNULL) as running:
        pipe = running.process.stdin
        os.write(pipe.fileno(), b"background red\npresent\n")
        wait_until(lambda: all(running.is_idle() for _ in range(5)))
        for line in 3, 4:
            os.write(pipe.fileno(), b"wrong\n")
            assert running.process.stderr.readline().startswith(b"standard input:%d:" % line)
        running.process.stdin = None
        pipe.close()
        assert running.process.wait(60) == 1


FRAMES = {
    "variables": lambda n: f"set x {n % 97}\nset note \"frame {n}\"\npresent\n",
    "whole": lambda n: f"background navy\nimage a.png {n % 97} 0 size={n % 50}x9\npresent\n",
}


@pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
def test_fifty_thousand_frames_take_no_more_memory_than_five_thousand(frame):
    random_picture("a.png", 16, 16)

    def peak(count):
        text = "rect ${x} 0 5 5 red\n" + "".join(map(frame, range(count)))
        return peak_kib("draw", "-", "--size", "160x120", "-o", "x.ppm", stdin=text.encode())
    # Where the libraries are mapped can move a peak by more than 512 KiB, hence the tries.
    assert any(peak(50000) < peak(5000) + 512 for _ in range(3))


def test_a_fast_script_is_not_held_to_the_screens_rate():
    """At 60 frames a second these would take an hour, and run() would give up."""
    frames = b"rect ${x} 0 5 5 red\n" + b"set x 1\npresent\n" * 200000
    done = run("draw", "-", "--device", "memory", stdin=frames + b"wrong\n")
    assert done.stderr.startswith(b"standard input:400002: ")
