# SPDX-License-Identifier: MIT
"""A show that nobody attends: slow copies, servers that hang, and converters that fail."""
import contextlib
import os
import shutil
import time
from pathlib import Path

import pytest
from command import BUILD, Listening, ctl, needs, wait_until
from PIL import Image
from samples import encode
from test_frame import save, showing, status, walk
from test_recovery import BLUE, GREEN, RED, await_color, color, resume, stalling

WHITE = [255, 255, 255]


def path_on_screen():
    return status().get("picture", {}).get("path")


@pytest.mark.parametrize("kind", ["BMP", "PPM", "TGA", pytest.param("TIFF", marks=needs("TIFF")),
                                  pytest.param("WEBP", marks=needs("WEBP"))])
@pytest.mark.parametrize("stays_open", [False, True])
def test_a_copy_at_full_length_waits_until_it_has_settled(kind, stays_open):
    data = encode(Image.new("RGB", (64, 48), "white"), kind)
    half = len(data) // 2
    os.mkdir("d")
    with Listening("show", "d", "--listen"), open(f"d/.a.{kind}", "wb", buffering=0) as file:
        file.write(data[:half] + bytes(len(data) - half))
        if not stays_open:
            file.close()
        os.rename(f"d/.a.{kind}", f"d/a.{kind}")
        time.sleep(0.6)
        assert path_on_screen() is None
        with open(f"d/a.{kind}", "r+b") as again:
            again.write(data)
        file.close()
        wait_until(path_on_screen)
        await_color(WHITE)
        assert (Listening.screen() == 255).all()


def test_a_picture_that_ends_in_black_is_shown():
    picture = Image.new("RGB", (64, 48))
    picture.paste("red", (0, 0, 64, 30))
    os.mkdir("d")
    picture.save("d/a.ppm")
    with showing("d") as running:
        await_color(RED)
        assert not running.screen()[30:].any()
        assert running.finish() == (0, "")


def test_an_animation_gets_to_its_end_before_the_interval_takes_it_away():
    frames = [Image.new("RGB", (64, 48), tuple(each)) for each in (RED, WHITE, GREEN)]
    save("d/b.png", BLUE)
    frames[0].save("d/a.gif", save_all=True, append_images=frames[1:], duration=700, loop=0)
    with showing("d", "--interval", 0.1):
        await_color(GREEN), await_color(BLUE)


@pytest.mark.parametrize("fault", ["missing", "killed", "starved"])
@needs("TIFF")
def test_a_picture_whose_converter_failed_is_tried_again(fault):
    os.mkdir("d"), os.mkdir("converters")
    Image.new("RGB", (64, 48), "lime").save("d/a.tif")
    save("d/b.png", BLUE)
    real = max(BUILD.glob("converters/tiff-[0-9]"))
    converter = Path("converters", real.name)
    if fault != "missing":
        converter.write_text("#!/bin/sh\n" + ("kill -KILL $$" if fault == "killed" else
                                              f'ulimit -v 1000; exec "{real}" "$@"'))
        converter.chmod(0o755)
    with Listening("show", "d", "--interval", 0.1, "--listen",
                   env={**os.environ, "SCANOUT_CONVERTERS": "converters"}) as running:
        assert b"d/a.tif" in running.process.stderr.readline()
        await_color(BLUE)
        os.symlink(real, "new")
        os.rename("new", converter)
        await_color(GREEN)
        assert running.finish() == (0, "")


@pytest.mark.parametrize("count", [12, 100])
@pytest.mark.parametrize("marker", ["stall", "dead"])
@pytest.mark.parametrize("from_the_start", [False, True])
def test_local_pictures_go_on_while_a_server_hangs(count, marker, from_the_start):
    def hang():
        for number in range(count):
            for name in f"nas/{number}", f"nas/{number}/a.png":
                Path(f"{name}.{marker}").touch()

    save("local/a.png", RED), save("local/b.png", GREEN)
    for number in range(count):
        save(f"nas/{number}/a.png", WHITE)
    if from_the_start:
        hang()
    with Listening("show", "local", "nas", "--recursive", "--interval", 0.2, "--listen",
                   env=stalling()):
        wait_until(path_on_screen)
        hang()
        await_color(GREEN), await_color(RED), await_color(GREEN)
        save("local/c.png", BLUE)
        await_color(BLUE), await_color(RED)
        for path in Path("nas").rglob(f"*.{marker}"):
            path.unlink()
        await_color(WHITE)


def test_one_hung_file_in_the_only_folder_costs_one_turn():
    save("d/a.png", RED), save("d/b.png", GREEN), save("d/c.png", BLUE)
    with Listening("show", "d", "--interval", 0.2, "--listen", env=stalling("d/b.png")):
        for _ in range(3):
            wait_until(lambda: path_on_screen() == "d/c.png", 30)
            wait_until(lambda: path_on_screen() == "d/a.png", 30)
        resume("d/b.png")
        await_color(GREEN)


def test_folders_that_leave_a_tree_lose_their_watches():
    def watches():
        count = 0
        for path in Path(f"/proc/{running.process.pid}/fdinfo").iterdir():
            with contextlib.suppress(FileNotFoundError):
                count += path.read_text().count("inotify wd:")
        return count

    save("d/a.png")
    for number in range(30):
        os.makedirs(f"d/old/{number}")
    with showing("d", "--recursive") as running:
        wait_until(lambda: watches() >= 32)
        shutil.move("d/old", "elsewhere")
        wait_until(lambda: watches() <= 2)


def test_numbers_are_steady_among_files_that_are_passed_over():
    save("d/a.png"), save("d/c.png"), save("d/e.png")
    for name in "b.png", "b.txt", "d", "f.pdf":
        Path("d", name).write_text("no picture")
    seen = []
    with showing("d"):
        for _ in range(9):
            seen.append(status()["picture"])
            walk(1)
    assert seen == seen[:3] * 3 and len({each["count"] for each in seen}) == 1


def test_watch_follows_the_scene_around_the_pictures():
    save("d/a.png", RED)
    scene, picture = Path("a.scene"), "image ${picture.path} 0 0 size=64x48\n"
    scene.write_text(picture)
    with showing("d", "--scene", scene, "--watch") as running:
        await_color(RED)
        scene.write_text(picture + "rect 0 0 40 48 lime")
        await_color(GREEN)
        scene.write_text("wrong")
        assert b"a.scene:1" in running.process.stderr.readline()
        assert color() == GREEN
        scene.write_text(picture + "rect 0 0 40 48 blue")
        await_color(BLUE)
        assert running.screen()[24, 50].tolist() == RED


def test_a_file_that_changes_faster_than_it_loads_holds_up_nothing():
    def has_gone_on():
        shutil.copy("camera.png", "d/.new")
        os.rename("d/.new", "d/b.png")
        return path_on_screen() == "d/c.png"

    save("d/a.png", RED), save("d/c.png", BLUE)
    Image.new("RGB", (5000, 4000), "lime").save("camera.png")
    shutil.copy("camera.png", "d/b.png")
    with showing("d", "--interval", 0.2):
        wait_until(has_gone_on)


def test_a_file_that_is_replaced_during_its_fade_does_not_cut_it_short():
    save("d/a.png", RED), save("d/b.png", GREEN), save("new.png", BLUE)
    with showing("d", "--fade", 1000):
        ctl("next")
        wait_until(lambda: path_on_screen() == "d/b.png")
        os.rename("new.png", "d/b.png")
        time.sleep(1)
        assert color()[0] > 200
