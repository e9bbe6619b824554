# SPDX-License-Identifier: MIT
import json
from pathlib import Path

import numpy as np
import pytest
from command import (Listening, ctl, difference, draw, needs, peak_kib, random_picture, refusal,
                     render, run, wait_until)
from PIL import Image

SIZE = (120, 80)
RED, LIME, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def boxes(*each):
    picture = np.zeros((SIZE[1], SIZE[0], 3), int)
    for x, y, width, height, color in each:
        picture[y:y + height, x:x + width] = color
    return picture


def sets(values):
    return [word for pair in values.split() for word in ("--set", pair)]


def shows(scene, values, *each, time=0):
    assert difference(draw(scene, *sets(values), "--time", time, size=SIZE), boxes(*each)) == 0


def mistake(scene):
    Path("test.scene").write_text(scene)
    assert refusal("draw", "test.scene", "--check") == refusal("draw", "test.scene", "-o", "o.png")
    return refusal("draw", "test.scene", "--check")


def test_the_box_is_the_origin_the_whole_and_the_clip():
    shows("rect 0 0 5 5 white\ngroup 50% 50% 40 20 anchor=center\nbackground blue\n"
          "rect 50% 100%-5 99 99 red\nGROUP -10 0 20 50%\nbackground lime\nEND\nend\n"
          "rect 100%-5 0 5 5 white", "",
          (0, 0, 5, 5, WHITE), (40, 30, 40, 20, BLUE), (60, 45, 20, 5, RED),
          (40, 30, 10, 10, LIME), (115, 0, 5, 5, WHITE))


@pytest.mark.parametrize("inside", [
    "circle 50% 50% 40% white stroke=10%", "image p.png 10% 10% size=50%x50% radius=9%",
    "image p.png 0 20 size=30x30 above=50%", 'path "M0 0h9v9z" 10% 20% white scale=5%',
    pytest.param("text Ag 100% 50% white size=50% anchor=right", marks=needs("TEXT")),
], ids=lambda text: text.split()[0])
def test_a_group_shows_what_a_screen_of_its_size_would(inside):
    random_picture("p.png", 20, 20)
    expected = boxes()
    expected[33:73, 17:77] = draw(inside, size=(60, 40))
    assert expected.any()
    assert difference(draw(f"group 17 33 60 40\n{inside}\nend", size=SIZE), expected) == 0


def test_conditions_and_opacity_reach_all_that_is_inside():
    scene = ("group 0 0 50 50 if=${a} unless=${b} opacity=50%\ngroup 0 0 9 9 opacity=0.8\n"
             "background white opacity=0.5\nend\nend")
    shows(scene, "a=1", (0, 0, 9, 9, (51, 51, 51)))
    shows(scene, "")
    shows(scene, "a=1 b=1")


def test_a_box_moves():
    shows("animate x 100 1\ngroup ${x} 0 ${x} 10\nrect 50% 0 99 99 red\nend", "",
          (60, 0, 20, 10, RED), time=0.4)


def test_cells_fill_across_and_then_down_as_far_as_the_count():
    shows("group 0 0 90 40 each=a rows=2 columns=3\nbackground ${item}\nend",
          "a.0=red a.1=lime a.2=blue a.3=white a.4=red a.count=4",
          (0, 0, 30, 20, RED), (30, 0, 30, 20, LIME), (60, 0, 30, 20, BLUE), (0, 20, 30, 20, WHITE))


def test_cells_leave_no_gap():
    shows("group 3 3 100 50 each=a rows=7 columns=3\nbackground red\nend", "a.count=99",
          (3, 3, 100, 50, RED))


@needs("JSON")
@pytest.mark.parametrize("outer, inner", [("item", "item"), ("row", "item"), ("item", "stop")])
def test_an_array_within_an_element(outer, inner):
    Path("d.json").write_text(json.dumps({"items": 10, "a": [
        {"stops": [{"c": "red"}, {"c": "lime"}]}, {"stops": [{"c": "blue"}]}]}))
    got = draw(f"group 0 0 40 60 each=a rows=3 as={outer}\n"
               f"group 0 0 100% ${{items}} each={outer}.stops columns=2 as={inner}\n"
               f'background "${{{inner}.c}}"\nend\nend', "--data", "d.json", size=SIZE)
    assert difference(got, boxes((0, 0, 20, 10, RED), (20, 0, 20, 10, LIME),
                                 (0, 20, 20, 10, BLUE))) == 0


def test_the_element_on_the_group_line_is_each_cells():
    shows("group 0 0 30 10 each=a columns=3 unless=${item.off}\nbackground red\nend",
          "a.count=3 a.1.off=yes", (0, 0, 10, 10, RED), (20, 0, 10, 10, RED))


def test_a_value_is_only_text():
    assert "'${b}'" in refusal("draw", "-", "-o", "o.png", *sets("a.count=1 a.0=${b} b=red"),
                               stdin=b"group 0 0 9 9 each=a rows=1\nbackground ${item}\nend")


def test_each_cell_has_its_own_variables():
    shows("set w 5\ngroup 0 0 100 40 each=a rows=2\nmap w ${item.load} 0 4 0% 100%\n"
          "animate grown ${w} 2\nset ink blue\nset ink red if=${item.hot}\n"
          "group 0 0 100% 100%\nrect 0 0 ${grown} 100% ${ink}\nend\nend\nrect 0 70 ${w} 5 lime",
          "a.count=2 a.0.load=4 a.1.load=2 a.0.hot=y",
          (0, 0, 50, 20, RED), (0, 20, 25, 20, BLUE), (0, 70, 5, 5, LIME), time=1)


def test_set_on_the_command_line_wins_over_a_cells_default():
    shows("group 0 0 9 9 each=a rows=1\nset ink blue\nbackground ${ink}\nend",
          "a.count=1 ink=red", (0, 0, 9, 9, RED))


def test_from_a_pipe_each_frame_has_its_own_groups():
    frame = "background black\ngroup {} 0 20 9 each=a columns=2\nbackground red\nend\npresent\n"
    text = "set a.count 2\n" + frame.format(0) + frame.format(50) + "set a.count 1\n"
    got = render("draw", "-", size=SIZE, stdin=text.encode())
    assert difference(got, boxes((50, 0, 10, 9, RED))) == 0


def test_a_running_scene_follows_its_array_and_refuses_a_bad_value():
    Path("test.scene").write_text("group 0 0 40 10 each=a columns=2\nset c ${item}\n"
                                  "map w ${size} 0 1 0 100%\nrect 0 0 ${w} 10 ${c}\nend")
    with Listening("draw", "test.scene", "--listen", size=SIZE) as running:
        ctl("set", "size=1", "a.0=red", "a.1=blue", "a.count=2")
        wait_until(lambda: not difference(
            running.screen(), boxes((0, 0, 20, 10, RED), (20, 0, 20, 10, BLUE))))
        assert "test.scene:4" in refusal("ctl", "set", "a.1=nonsense")
        assert "test.scene:3" in refusal("ctl", "set", "size=nonsense")
        ctl("set", "a.count=1")
        wait_until(lambda: not difference(running.screen(), boxes((0, 0, 20, 10, RED))))


def test_a_variation_moves_a_group_and_fills_its_cells():
    random_picture("p.png", 30, 20)
    Path("test.scene").write_text("set a.count 2\ngroup ${picture.count}0 0 20 9 each=a columns=2\n"
                                  "map h ${picture.count} 0 2 0 8\nrect 0 0 5 ${h} red\nend")
    got = render("show", "p.png", "--scene", "test.scene", size=SIZE)
    assert difference(got, boxes((10, 0, 5, 4, RED), (20, 0, 5, 4, RED))) == 0


@pytest.mark.parametrize("scene, line, words", [
    ("pixel 0 0 red\ngroup 0 0 9 9\ngroup 0 0 9 9\nend\npixel 0 0 red", 2, "has no 'end'"),
    ("group 0 0 9 9\nend\nend", 3, "has no 'group'"),
    ("group 0 0 9 9\npresent", 2, "group of line 1 has no 'end'"),
    ("group 0 0 9 9\nend group", 2, "a word too many"),
    ("group 0 0 9\ngroup 0 0 9 9\nend\nend", 1, "a word is missing"),
    ('group 0 0 9 "9\nend', 1, "closing"),
    ("group 0 0 9 9 rows=2\nend", 1, "need each="),
    ("group 0 0 9 9 each=${a}\nend", 1, "bare name"),
    ("group 0 0 9 9 each=a rows=${n}\nend", 1, "plain number"),
    ("group 0 0 9 9 each=a rows=0\nend", 1, "from 1 to"),
    ("group 0 0 9 9 each=a rows=9\nrect 0 0 9 9 rde\nend", 2, "rde"),
    ("set a.count 9\ngroup 0 0 9 9 each=a rows=9\nimage gone.png 0 0\nend", 3, "gone.png"),
    ("group 0 0 9 9\n" * 17 + "end\n" * 17, 17, "limit of 16"),
    ("group 0 0 9 9 each=a rows=99999 columns=99999\nend", 1, "limit of 100000"),
    ("group 0 0 9 9 each=a rows=1000\n" * 2 + "end\n" * 2, 2, "limit of 100000"),
    ("group 0 0 9 9 each=a rows=50000\npixel 0 0 red\npixel 0 0 red\nend", 4, "limit of 100000"),
    ("group 0 0 9 9 each=a rows=9000\npixel 0 0 red tap=" + "a" * 60000 + "\nend", 3, "16 MiB"),
], ids=range(17))
def test_a_mistake_is_told_once_with_its_line(scene, line, words):
    told = mistake(scene)
    assert f"test.scene:{line}: " in told and words in told


@pytest.mark.parametrize("words, value, width", [
    ("10 20 30 50", "15", 40), ("10 20 30 50", "99", 50), ("10 20 30 50", "-1", 30),
    ("20 10 30 50", "12.5", 45), ("10 20 50 30", "12.5", 45), ("0 1 0 50%", "0.5", 30),
    ("-10 10 0 100", "", 50), ("5 5 10 20", "4", 10), ("5 5 10 20", "5", 20),
    ("0 100 0 10", "70%", 7), ("-1e300 1e300 0 100", "0", 50),
    ("1767225600000 1767225660000 0 100", "1767225615000", 25),
])
def test_map(words, value, width):
    shows(f"map w ${{v}} {words}\nrect 0 0 ${{w}} 9 red", f"v={value}", (0, 0, width, 9, RED))


def test_map_follows_an_animate_and_feeds_one():
    shows("animate t 1 2\nmap w ${t} 0 1 0 80\nmap to ${v} 0 1 0 50%\nanimate x ${to} 2\n"
          "rect ${x} 0 ${w} 9 red", "v=1", (30, 0, 40, 9, RED), time=1)


def test_one_cell_for_a_whole_array_is_doubted():
    done = run("draw", "-", "--check", stdin=b"group 0 0 9 9 each=a\nend")
    assert done.returncode == 0 and b"without rows= or columns=" in done.stderr


@pytest.mark.parametrize("scene, words", [
    ("map x 5 0 10 0 100\nmap x 5 0 10 0 20", "give it another name"),
    ("map x ${t} 0 1 0 100\nanimate t 1 1", "move it below this line")])
def test_a_map_that_cannot_be_meant_gets_a_warning(scene, words):
    done = run("draw", "-", "--check", stdin=scene.encode())
    assert done.returncode == 0 and ":2: warning: " in done.stderr.decode()
    assert words in done.stderr.decode()


def test_a_small_cell_keeps_little_of_a_large_turned_picture():
    Image.new("RGB", (300, 300), "red").save("n.png")
    Path("test.scene").write_text(
        "set a.count 400\ngroup 0 0 100% 100% each=a rows=20 columns=20\n"
        "image n.png 50% 50% size=1000x1000 anchor=center rotate=3\nend\n")
    assert peak_kib("draw", "test.scene", "--size", "640x480", "-o", "a.ppm") < 64 << 10
