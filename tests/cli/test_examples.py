# SPDX-License-Identifier: MIT
import re
import subprocess

import numpy as np
import pytest
from command import BUILD, ROOT, pixels, render


def test_the_readme_shows_hello_as_it_is():
    source = (ROOT / "examples/hello.c").read_text()
    shown = re.search(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    assert shown == source and source.count("\n") <= 25


def test_headless():
    done = subprocess.run([BUILD / "examples/headless", "a.png"], capture_output=True, check=True)
    assert done.stdout.count(b"ok: ") == 3 and pixels("a.png")[60, 100].tolist() == [64, 208, 128]


def test_the_status_script_fills_in_its_scene():
    text = subprocess.check_output([ROOT / "examples/status.sh", "1"])
    disk = int(re.findall(rb'set disk "(\d+)"', text)[-1])
    bar = render("draw", "-", size=(1000, 500), stdin=text)[429, 390:635]
    assert abs((bar == (255, 110, 185)).all(axis=1).sum() - disk * 2.45) <= 2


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
