# SPDX-License-Identifier: MIT
import json
import os
import re
import signal
import subprocess

import numpy as np
import pytest
from command import BUILD, ROOT, Listening, ctl, needs, pixels, render, run, wait_until


def test_the_readme_shows_hello_as_it_is():
    source = (ROOT / "examples/hello.c").read_text()
    shown = re.search(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    assert shown == source and source.count("\n") <= 25


def test_headless():
    done = subprocess.run([BUILD / "examples/headless", "a.png"], capture_output=True, check=True)
    assert done.stdout.count(b"ok: ") == 3 and pixels("a.png")[60, 100].tolist() == [64, 208, 128]


def with_its_data(name):
    return ROOT / f"examples/{name}.scene", "--data", ROOT / f"examples/{name}.json"


def changed(name, **keys):
    """The example at 1000x600, with these top-level keys in place of its own."""
    scene, _, data = with_its_data(name)
    document = json.dumps({**json.loads(data.read_text()), **keys})
    return render("draw", scene, "--data", "-", size=(1000, 600), stdin=document.encode())


@needs("JSON")
@pytest.mark.parametrize("name", ["departures", "weather", "thermostat"])
def test_a_scene_and_its_data_draw_no_warning(name):
    done = run("draw", *with_its_data(name), "--check")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    for size in (1920, 1080), (800, 480), (320, 240):
        assert render("draw", *with_its_data(name), size=size).std() > 10


@needs("JSON")
def test_the_board_has_a_row_for_each_train():
    board = changed("departures", trains=[{"time": "1", "color": "red"}, {"color": "lime"}])
    badges = [board[int(6 * (24 + 13.2 * (row + 0.5))), 201].tolist() for row in range(5)]
    assert badges[:2] == [[255, 0, 0], [0, 255, 0]] and np.max(badges[2:]) < 64


@needs("JSON")
def test_the_dots_of_the_weather_lie_on_its_plot():
    degrees = [0, 0, 10, 10, None, 5, 5, 5]
    panel = changed("weather", scale={"min": 0, "max": 10}, hours={"temperature": degrees})

    def lit(x, is_lit):
        return np.flatnonzero(is_lit(panel[370:520, int(81.25 + 62.5 * x)])) + 370.5
    for hour in 0, 2, 5:
        y = 510 - 13.32 * degrees[hour]
        line = lit(hour + 0.5, lambda column: column[:, 0] > 160)
        dot = lit(hour, lambda column: column.min(axis=1) > 250)[-4:]
        assert abs(line.mean() - y) <= 3 and abs(dot.mean() - y) <= 3
    assert not lit(4, lambda column: column[:, 0] > 160).size


@pytest.fixture
def thermostat():
    with subprocess.Popen(
            [ROOT / "examples/thermostat.sh", "--device", "memory", "--size", "400x240"],
            env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}, stdin=subprocess.DEVNULL,
            start_new_session=True) as script:
        try:
            wait_until(lambda: script.poll() is not None or not run("ctl", "ping").returncode)
            yield
            ctl("quit")
            script.wait(60)
        finally:
            if script.poll() is None:
                os.killpg(script.pid, signal.SIGKILL)


def comes_to(**values):
    wait_until(lambda: values.items() <= Listening.variables().items())


def key_at(name):
    row, column = divmod("1 2 3 4 5 6 7 8 9 backspace 0 enter".split().index(name), 3)
    return 63.5 + 31 * (column + 0.5) / 3, 26 + 65.5 * (row + 0.5) / 4


@needs("JSON")
def test_the_thermostats_slider(thermostat):
    for step, target, knob in (("down 20.5% 87%", "15", 82), ("move 99% 0", "30", 208),
                               ("up 0 50%", "10", 40)):
        ctl("touch", *step.split())
        comes_to(target=target)
        wait_until(lambda: Listening.screen()[208, knob].tolist() == [255, 255, 255])


@needs("JSON")
@pytest.mark.parametrize("press", [
    lambda name: ctl("key", name), lambda name: ctl("tap", *(f"{n:.1f}%" for n in key_at(name))),
], ids=["keyboard", "keypad"])
def test_the_thermostats_keys(thermostat, press):
    for names, typed, target in (("1 9 backspace 8 enter", "", "18"), ("4 5 enter 6", "6", "18"),
                                 ("7 3", "3", "18"), ("0 enter 2", "2", "30")):
        for name in names.split():
            press(name)
        comes_to(typed=typed, target=target)


@needs("JSON")
def test_only_the_key_under_the_finger_lights_up(thermostat):
    def keypad():
        return Listening.screen()[62:, 250:, 0]
    wait_until(lambda: "keys.count" in Listening.variables())
    ctl("set", "typed=")
    before = keypad()
    x, y = key_at("6")
    ctl("touch", "down", f"{x:.1f}%", f"{y:.1f}%")
    rows, columns = np.nonzero(keypad() > before + 20)
    assert abs(columns.mean() + 250 - 4 * x) < 2 and abs(rows.mean() + 62 - 2.4 * y) < 2
    ctl("touch", "up", "0", "0")
    assert (keypad() == before).all()


@pytest.mark.parametrize("size", [(1920, 1080), (480, 800), (320, 240)])
def test_the_test_card(size):
    card = render("testcard", size=size)

    def at(x, y):
        return card[int(y * size[1] / 100), int(x * size[0] / 100)].tolist()
    corners = [card[y, x].tolist() for y in (0, -1) for x in (0, -1)]
    assert corners == [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]]
    assert at(50, 0) == at(0, 50) == [255, 255, 255]
    bars = [at(12 + i * 10.75, 22) for i in range(8)]
    assert bars == [[255 * (n >> bit & 1) for bit in (1, 2, 0)] for n in range(7, -1, -1)]
    ramp = card[int(0.8 * size[1]), round(0.07 * size[0]):round(0.93 * size[0]), 0]
    assert (np.diff(ramp) >= 0).all() and len(set(ramp)) == 256
    columns = card[int(0.35 * size[1]), int(0.76 * size[0]):][:8, 0]
    assert (abs(np.diff(columns)) == 255).all()


def test_the_test_card_on_a_tiny_panel():
    assert render("testcard", size=(1, 1)).shape == (1, 1, 3)
