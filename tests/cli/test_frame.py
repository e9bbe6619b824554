# SPDX-License-Identifier: MIT
"""A photo frame: inner folders, a new order each pass, and a scene around each picture."""
import json
import os
from pathlib import Path

import pytest
from command import ROOT, Listening, ctl, refusal, render, run, wait_until
from PIL import Image
from test_viewer import BLUE, GREEN, RED, shown


def save(path, color=RED):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (4, 3), tuple(color)).save(path, "PNG")


def status():
    return json.loads(ctl("status"))


def showing(*arguments):
    running = Listening("show", *arguments, "--listen")
    wait_until(lambda: "picture" in status())
    return running


def walk(count, verb="next"):
    paths = []
    for _ in range(count):
        before = status()["picture"]
        paths.append(before["path"])
        ctl(verb)
        wait_until(lambda: status()["picture"]["path"] != before["path"])
    return paths


def test_inner_folders_come_in_natural_order_and_once_each():
    names = ["d/1.png", "d/trip/9.png", "d/trip/day 1/a.png", "d/trip 2/a.png", "d/Trip 10/a.png",
             "d/z.png"]
    for name in *names, "d/.thumbs/a.png", "d/trip/@eaDir/a.png":
        save(name)
    Path("d/trip/9.xmp").write_text("notes")
    os.symlink("..", "d/trip/up")
    os.symlink("trip", "d/very same")
    os.symlink("loop", "d/loop")
    with showing("d", "--recursive") as running:
        assert status()["picture"] == {"path": names[0], "number": 1, "count": 6}
        assert walk(7) == [*names, names[0]]
        assert running.finish() == (0, "")


def test_a_tree_is_followed_as_it_changes():
    save("d/a/1.png", RED)
    with showing("d", "--recursive") as running:
        save("d/new/deep/2.png", GREEN)
        wait_until(lambda: status()["picture"]["count"] == 2)
        os.remove("d/a/1.png")
        wait_until(lambda: running.screen()[24, 32].tolist() == GREEN)


def test_a_folder_of_folders_gets_a_hint():
    save("d/a/1.png")
    assert "--recursive" in refusal("show", "d", "-o", "x.png")
    assert shown("d", "--recursive") == RED


@pytest.mark.parametrize("count", [2, 3, 6])
def test_each_pass_of_a_shuffle_is_new_and_none_repeats_across_the_join(count):
    names = [f"d/{number}.png" for number in range(count)]
    for name in names:
        save(name)
    with showing("d", "--shuffle"):
        paths = walk(count * (12 if count < 6 else 4))
        assert walk(2 * count + 1, "previous")[1:] == paths[::-1][:2 * count]
    passes = [tuple(paths[i:i + count]) for i in range(0, len(paths), count)]
    assert all(sorted(each) == names for each in passes)
    assert len(set(passes)) > 1 or count == 2


def test_pause_and_resume_show_in_the_status():
    save("d/1.png"), save("d/2.png")
    with showing("d", "--interval", 100):
        ctl("pause")
        assert status()["paused"]
        ctl("resume")
        assert not status()["paused"]


def test_a_scene_knows_each_picture_and_a_name_is_only_text():
    odd = 'a" ${x} if= #\n.png'
    save(f"d/May/{odd}", GREEN)
    os.utime(f"d/May/{odd}", (0, 981200000))
    tags = Image.Exif()
    tags[0x8769] = {0x9003: "1999:12:31 23:59:59"}
    Image.new("RGB", (4, 3), "blue").save("d/May/b.jpg", exif=tags)
    os.mkdir("scenes")
    Path("scenes/f.scene").write_text("set edge 0\nimage ${picture.path} ${edge} 0 size=64x48")
    with showing("d/May", "--scene", "scenes/f.scene", "--set", "edge=32") as running:
        assert running.variables() == {
            "picture.path": f"{Path.cwd()}/d/May/{odd}", "picture.name": odd, "edge": "32",
            "picture.folder": "May", "picture.date": "2001-02-03", "picture.number": "1",
            "picture.count": "2"}
        assert running.screen()[0, 31:33].tolist() == [[0, 0, 0], GREEN]
        save("d/May/c.png", BLUE)
        wait_until(lambda: running.variables()["picture.count"] == "3")
        ctl("next")
        wait_until(lambda: running.variables()["picture.date"] == "1999-12-31")
        assert running.variables()["picture.number"] == "2"


def test_a_wrong_scene_is_refused_at_the_start():
    save("d/1.png")
    Path("f.scene").write_text("\nimag x 0 0")
    assert "f.scene:2: " in refusal("show", "d", "--scene", "f.scene", "--device", "memory")


def test_the_example_frame_shows_the_photo_whole_and_passes_over_a_broken_one():
    save("d/2.png", GREEN)
    Path("d/1.png").write_bytes(Path("d/2.png").read_bytes()[:-20])
    arguments = "show", "d", "--scene", ROOT / "examples/frame.scene"
    assert run(*arguments, "-o", "x.png").stderr.count(b"\n") == 1
    os.remove("d/1.png")
    frame = render(*arguments, size=(640, 360))
    assert frame[180, 320].tolist() == GREEN and 0 < frame[180, 5, 1] < 255


def test_a_fault_in_the_scenes_own_file_is_not_held_against_the_photos():
    for name in "d/1.png", "d/2.png", "d/3.png", "logo.png":
        save(name)
    Path("f.scene").write_text("image ${picture.path} 0 0\nimage logo.png 9 9")
    with showing("d", "--scene", "f.scene", "--interval", 0.1) as running:
        Path("logo.png").write_bytes(b"")
        assert b"logo.png" in running.process.stderr.readline()
        seen = set()
        wait_until(lambda: seen.add(status()["picture"]["path"]) or len(seen) == 3)
        assert running.finish() == (0, "")
