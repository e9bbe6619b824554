# SPDX-License-Identifier: MIT
"""Gradients, against the formulas of CSS Images."""
from math import atan2, cos, degrees, hypot, radians, sin, sqrt
from pathlib import Path

import numpy as np
import pytest
from command import difference, draw, needs, refusal

SIZE = (200, 120)
W, H = 160, 80
Y, X = np.indices((H, W)) + 0.5


def in_box(gradient, *arguments):
    return draw(f"rect 30 20 {W} {H} {gradient}", *arguments, size=SIZE)[20:20 + H, 30:30 + W]


def linear(angle):
    across, down = sin(radians(angle)), -cos(radians(angle))
    return 0.5 + ((X - W / 2) * across + (Y - H / 2) * down) / (abs(W * across) + abs(H * down))


def radial(x, y, across, down=None):
    return np.hypot((X - x) / across, (Y - y) / (down or across))


def conic(x, y, start):
    return (np.degrees(np.arctan2(X - x, y - Y)) - start) % 360 / 360


@pytest.mark.parametrize("start, offsets", [
    ("linear-gradient(", linear(180)),
    ("linear-gradient(to right,", linear(90)),
    ("Linear-Gradient( TO Top ,", linear(0)),
    ("linear-gradient(0,", linear(0)),
    ("linear-gradient(30deg,", linear(30)),
    ("linear-gradient(-0.3turn,", linear(-108)),
    ("linear-gradient(2rad,", linear(degrees(2))),
    ("linear-gradient(150grad,", linear(135)),
    ("linear-gradient(to top left,", linear(-degrees(atan2(H, W)))),
    ("linear-gradient(to right bottom,", linear(180 - degrees(atan2(H, W)))),
    ("radial-gradient(", radial(80, 40, 80 * sqrt(2), 40 * sqrt(2))),
    ("radial-gradient(circle,", radial(80, 40, hypot(80, 40))),
    ("radial-gradient(closest-side,", radial(80, 40, 80, 40)),
    ("radial-gradient(closest-side circle at 25% 30px,", radial(40, 30, 30)),
    ("radial-gradient(circle farthest-side at top,", radial(80, 0, 80)),
    ("radial-gradient(ellipse closest-corner at 40 75%,",
     radial(40, 60, 40 * sqrt(2), 20 * sqrt(2))),
    ("radial-gradient(at bottom left,", radial(0, 80, 160 * sqrt(2), 80 * sqrt(2))),
    ("radial-gradient(50px at center right,", radial(160, 40, 50)),
    ("radial-gradient(50px at left 10px,", radial(0, 10, 50)),
    ("radial-gradient(25% 50% at bottom 10px right 25%,", radial(120, 70, 40, 40)),
    ("conic-gradient(", conic(80, 40, 0)),
    ("conic-gradient(from 0.25turn at 25% 25%,", conic(40, 20, 90)),
], ids=lambda value: value if isinstance(value, str) else "")
def test_geometry(start, offsets):
    assert difference(in_box(start + " black, white)")[..., 0], 255 * offsets.clip(0, 1)) <= 1.5


@pytest.mark.parametrize("stops, offsets, reds", [
    ("red, black, red", [0, 0.5, 1], [255, 0, 255]),
    ("red 25%, black, #800, black 100%", [0.25, 0.5, 0.75, 1], [255, 0, 136, 0]),
    ("red -50%, black 150%", [-0.5, 1.5], [255, 0]),
    ("red 40px, black 100%-40px", [0.25, 0.75], [255, 0]),
    ("red 0 25%, black 25% 50%, red", [0.25, 0.25, 0.5, 1], [255, 0, 0, 255]),
    ("black, red 50%, black 10%, red", [0, 0.5, 0.5, 1], [0, 255, 0, 255]),
    ("rgb(255, 0, 0) 0%,hsv(0 100% 20%)", [0, 1], [255, 51]),
    ("red", [0], [255]),
])
def test_stops(stops, offsets, reds):
    got = in_box(f"linear-gradient(to right, {stops})")[..., 0]
    assert difference(got, np.interp(X / W, offsets, reds)) <= 2


def test_stops_go_on_past_the_ellipse_and_round_the_turn():
    got = in_box("radial-gradient(20px, black, red 200%)")[..., 0]
    assert difference(got, 255 * radial(80, 40, 40).clip(0, 1)) <= 2
    got = in_box("conic-gradient(red 90deg, black 50%, red 1turn)")[..., 0]
    assert difference(got, np.interp(conic(80, 40, 0), [0.25, 0.5, 1], [255, 0, 255])) <= 2


def test_transparent_adds_no_black():
    got = draw("background white\nrect 0 0 160 80 linear-gradient(to right, red, transparent)",
               size=(W, H))
    assert got[..., 0].min() >= 254 and difference(got[..., 1], 255 * X / W) <= 1.5


def test_quotes_and_variables_make_no_difference():
    plain = in_box("linear-gradient(90deg, red 10%, transparent)")
    for word in ('"linear-gradient(90deg, red 10%, transparent)"', "${whole}",
                 "linear-gradient(90deg,\xa0rgb(255,\xa00,0)\xa010%,\ttransparent)",
                 "linear-gradient(${angle}deg, ${from} ${at}%, ${unset})"):
        assert difference(plain, in_box(
            word, "--set=whole=linear-gradient(90deg,red 10%,transparent)", "--set=angle=90",
            "--set=from=red", "--set=at=10")) == 0
    assert difference(in_box("linear-gradient(${unset}, red)"),
                      in_box("linear-gradient(${unset}deg, red, transparent)")) <= 1


@pytest.mark.parametrize("statement, left, right", [
    ("background {}", 0, 200),
    ("rect 20 20 100 80 {} radius=9 stroke=9 dash=20,5", 20, 120),
    ("circle 100 60 50 {} stroke=9 to=200", 50, 150),
    ("spinner 100 60 50 {}", 50, 150),
    ("line 20 60 180 60 {} width=10", 15, 185),
    ("line 20 60 180 90 {}", 19.5, 180.5),
    ("polygon 20 20 180 30 60 100 {}", 20, 180),
    ('path "M0 0 C9 0 9 9 0 9z" 40 10 {} scale=10', 40, 107.5),
    ("progress 20 20 160 20 {} value=60", 20, 180),
    ("progress 20 20 160 20 transparent track={}", 20, 180),
    ('plot "1 5 2" 20 20 160 80 {} width=6', 20, 180),
    pytest.param("text Wide 30 9 #0000 size=40 backdrop={}", None, None, marks=needs("TEXT")),
], ids=lambda value: value.split()[0] if isinstance(value, str) else "")
def test_it_lies_over_the_box_of_any_shape(statement, left, right):
    cover = draw(statement.format("white"), size=SIZE)[..., 0]
    got = draw(statement.format("linear-gradient(to right, black, white)"), size=SIZE)[..., 0]
    if left is None:
        left, right = np.nonzero(cover.any(axis=0))[0][[0, -1]] + (0, 1)
    ramp = ((np.arange(SIZE[0]) + 0.5 - left) / (right - left)).clip(0, 1)
    wrong = np.abs(got - cover * ramp)
    # A thin line that is not DDA has other pixels here and there.
    assert got.max() > 100 and wrong[(got > 0) & (cover > 0)].max() <= 2.5


@pytest.mark.parametrize("statement, cause", [
    ("background repeating-linear-gradient(red, blue 9px)", "repeats, which is not supported"),
    ("background diamond-gradient(red, blue)", "is not a linear-gradient()"),
    ("background linear-gradient(red, 30%, blue)", "hints are not supported"),
    ("background linear-gradient(in oklab, red, blue)", "only sRGB"),
    ("background linear-gradient(to right in hsl, red, blue)", "only sRGB"),
    ("background linear-gradient(45, red, blue)", "needs an angle in deg"),
    ("background linear-gradient(to middle, red, blue)", "'middle' where it needs left"),
    ("background linear-gradient(to right red, blue)", "'red' where it needs a comma"),
    ("background linear-gradient(red, bleu)", "did you mean 'blue'?"),
    ("background linear-gradient(red 2em, blue)", "'2em' where it needs a position"),
    ("background linear-gradient(red,)", "needs a colour"),
    ('background "linear-gradient(red, blue"', "ends where it needs"),
    ("background linear-gradient(red)x", "'x' where it needs to end"),
    ("background linear-gradient(" + "red," * 64 + "red)", "over the limit of 64 stops"),
    ("background radial-gradient(circle 50%, red, blue)", "one radius in pixels"),
    ("background radial-gradient(-5px, red, blue)", "negative radius"),
    ("background conic-gradient(at, red, blue)", "needs a place"),
    ("background linear-gradient(red, blue) to=red", "leave out to="),
    ("text a 0 0 linear-gradient(red, blue)", "only a plain colour"),
], ids=lambda text: text[11:40])
def test_refusals(statement, cause):
    Path("test.scene").write_text(statement)
    message = refusal("draw", "test.scene", "-o", "frame.ppm")
    assert "test.scene:1: " in message and cause in message
