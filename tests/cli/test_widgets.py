# SPDX-License-Identifier: MIT
"""The options of plot, progress and clock that data calls for."""
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from command import difference, draw, refusal, run

SIZE = (100, 100)
ZONES = Path("/usr/share/zoneinfo")
with_zones = pytest.mark.skipif(not (ZONES / "Asia/Tokyo").exists(), reason="it needs tzdata")


@pytest.mark.parametrize("value", [30, 2.5, -45])
@pytest.mark.parametrize("turns, direction", enumerate(["right", "up", "left", "down"]))
def test_a_bar_fills_in_its_direction(turns, direction, value):
    box = "40 0 20 100" if turns % 2 else "0 40 100 20"
    look = f"white value={value} track=blue radius=10"
    got = draw(f"progress {box} {look} direction={direction}", size=SIZE)
    assert difference(got, np.rot90(draw(f"progress 0 40 100 20 {look}", size=SIZE), turns)) <= 2


def test_fill_takes_the_place_of_the_faint_one():
    plot = 'plot "5 5" 0 0 100 100 white'
    assert tuple(draw(plot + " fill=red", size=SIZE)[80, 50]) == (255, 0, 0)
    assert not draw(plot + " fill=transparent", size=SIZE)[60:].any()
    shaded = draw(plot + " fill=linear-gradient(white, black)", size=SIZE)
    assert abs(shaded[79, 50, 0] - 255 * 0.205) <= 1.5


@pytest.mark.parametrize("gap", ["nan", "NaN", "null", "NULL"])
def test_a_gap_parts_a_plot(gap):
    look = "white min=0 max=9 width=2"
    got = draw(f'plot "1 8 {gap} 2 9 4" 0 0 100 100 {look}', size=SIZE)
    parts = draw(f'plot "1 8" 0 0 20 100 {look}\nplot "2 9 4" 60 0 40 100 {look}', size=SIZE)
    assert not got[:, 22:58].any()
    assert difference(got[:, :20], parts[:, :20]) == difference(got[:, 60:], parts[:, 60:]) == 0


def test_a_lone_value_is_a_dot_and_only_gaps_are_nothing():
    got = draw('plot "null 3 null" 0 0 100 100 white width=4', size=SIZE)[..., 0]
    assert got[50, 50] == 255 and got.sum() == got[46:54, 46:54].sum()
    assert abs(got.sum() / 255 - np.pi * 16) < 1
    for values in "nan", "null,null":
        assert not draw(f"plot {values} 0 0 100 100 white min=0", size=SIZE).any()
    assert "not a list" in refusal("draw", "-", "--check", stdin=b"plot nanny 0 0 9 9 red")


@with_zones
def test_each_cell_has_the_time_of_its_zone(monkeypatch):
    monkeypatch.setenv("TZ", "AAA-1")
    got = draw("group 0 0 100 3 each=a rows=3\nclock z %-:::z zone=${item}\npixel 50${z} 0 white\n"
               "end", "--set", "a.count=3", "--set", "a.0=Asia/Tokyo", "--set", "a.1=Etc/GMT+5",
               size=SIZE)
    assert np.argwhere(got[..., 0]).tolist() == [[0, 59], [1, 45], [2, 51]]


@with_zones
@pytest.mark.parametrize("name, words", [
    ("Asia/Tokio", "unknown time zone 'Asia/Tokio'"), ("Asia", "unknown time zone"),
    ("../outside", "unknown time zone"), ("Asia/../../outside", "unknown time zone"),
    ("{}/outside", "unknown time zone"), ("Cut", "not a time zone's file"),
])
def test_a_zone_is_a_sound_file_in_the_zone_folder(name, words):
    Path("zones/Asia").mkdir(parents=True)
    for copy in "outside", "zones/UTC", "zones/Asia/Tokyo":
        shutil.copy(ZONES / "Asia/Tokyo", copy)
    Path("zones/Cut").write_bytes(Path("outside").read_bytes()[:-3])
    how = {"stdin": b"clock t %R zone=${z}", "env": {**os.environ, "TZDIR": "zones"}}
    assert run("draw", "-", "--check", "--set", "z=Asia/Tokyo", **how).returncode == 0
    assert words in refusal("draw", "-", "--check", "--set", "z=" + name.format(Path.cwd()), **how)


@pytest.mark.parametrize("word, warns", [
    (r'"Z\u00fcrich"', True), (r'"\"\u00FC"', True), (r'"Z\\u00fc"', False), (r'"C:\users"', False),
    (r'a # "\u00fc"', False),
])
def test_an_escape_of_json_gets_a_warning(word, warns):
    done = run("draw", "-", "--check", stdin=f"set city {word}".encode())
    assert done.returncode == 0 and (b"--data" in done.stderr) == warns == bool(done.stderr)
