# SPDX-License-Identifier: MIT
"""--check with --data names the variables that nothing sets."""
import json
from pathlib import Path

import pytest
from command import needs, run

pytestmark = needs("JSON")

DATA = {"station": "Bern", "alert": None, "news": [], "now": {"windSpeed": 3}, "trains": [
    {"to": "Thun", "gate": 4, "stops": []}, {"to": "Biel", "stops": [{"name": "Lyss"}]},
    {"to": "Brig", "platform": 7, "cancelled": True, "stops": []}]}
ROWS = "group 0 0 99 99 each=trains rows={}\n{}\nend"


def use(*names):
    return "pixel 0 0 red tap=" + "".join("${%s}" % name for name in names)


def warnings(scene, data=DATA):
    Path("s").write_text(scene)
    Path("d.json").write_text(json.dumps(data))
    done = run("draw", "s", "--check", "--data", "d.json")
    assert done.returncode == 0, done.stderr
    return done.stderr.decode().splitlines()


@pytest.mark.parametrize("scene", [
    use("station", "alert", "alert.text", "news.0.title", "trains.count", "trains.9.to"),
    "set a 1\nset b 1 if=${alert}\nset c@mono 1\nanimate d 1 1\nmap e 1 0 1 0 1\nclock f %R\n" +
    use(*"abcdef", "screen.width", "clock.time"),
    ROWS.format(2, use("item.to", "item.gate", "item.platform")),
    ROWS.format(9, "set a ${item.to}\nmap b ${item.gate} 0 1 0 1\n" + use("a", "b")),
    ROWS.format(9, "group 0 0 9 9 each=item.stops rows=2\n" + use("item.name") + "\nend"),
    ROWS.format(9, use("item.delay") + " if=${item.late}"),
    "group 0 0 9 9 each=news rows=3\n" + use("item.title") + "\nend",
    "group 0 0 9 9 if=${error}\n" + use("error", "reason") + "\nend",
    'pixel 0 0 red tap="go on" if=${touch.go_on}',
    ROWS.format(9, use("item.to")) + "\npixel 0 0 red if=${touch.Biel} unless=${touch.Sion}",
], ids=range(10))
def test_a_sound_scene_is_silent(scene):
    assert warnings(scene) == []


@pytest.mark.parametrize("scene, line, name, nearest", [
    ("\n" + use("staton") + "\n" + use("staton"), 2, "staton", "station"),
    (use("now.windspeed"), 1, "now.windspeed", "now.windSpeed"),
    (use("trians.1.too"), 1, "trians.1.too", "trains.1.to"),
    (use("humidity"), 1, "humidity", None),
    (use("station.name"), 1, "station.name", None),
    ("pixel 0 0 red if=${trains}", 1, "trains", None),
    ("set a ${staton}", 1, "staton", "station"),
    ("map a ${now.windSped} 0 1 0 1", 1, "now.windSped", "now.windSpeed"),
    (ROWS.format(9, use("item.platfrom")), 2, "item.platfrom", "item.platform"),
    (ROWS.format(9, use("item.colour")), 2, "item.colour", None),
    (ROWS.format(9, use("itme.to")), 2, "itme.to", "item.to"),
    (ROWS.format(9, "pixel 0 0 red if=${item.canceled}"), 2, "item.canceled", "item.cancelled"),
    (ROWS.format(9, "group 0 0 9 9 each=item.stop rows=2\n" + use("item.name") + "\nend"),
     2, "item.stop.count", "item.stops.count"),
    (ROWS.format(9, "set xy 1") + "\n" + use("xy"), 4, "xy", None),
    ("group 0 0 9 9 each=trian rows=3\n" + use("item.to") + "\nend",
     1, "trian.count", "trains.count"),
    ("pixel 0 0 red tap=start if=${touch.go}", 1, "touch.go", None),
    ("pixel 0 0 red tap=start if=${touch.strat}", 1, "touch.strat", "touch.start"),
], ids=range(17))
def test_a_typo_is_named_once(scene, line, name, nearest):
    told, = warnings(scene)
    assert told.startswith("s:%d: warning: nothing sets ${%s}" % (line, name))
    assert told.endswith("did you mean ${%s}?" % nearest) if nearest else "mean" not in told


def test_a_large_document():
    scene = "\n".join(use(f"kye{i}x") for i in range(2000))
    told = warnings(scene, {f"key{i}x": i for i in range(90000)})
    assert len(told) == 1000 and told[0].endswith("${key0x}?")


def test_without_data_nothing_is_named():
    assert run("draw", "-", "--check", stdin=use("a").encode()).stderr == b""
