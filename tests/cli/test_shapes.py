# SPDX-License-Identifier: MIT
import subprocess
from math import pi, radians
from pathlib import Path

import numpy as np
import pytest
from command import difference, draw, refusal

SIZE = (200, 120)


def grey(scene, *arguments):
    return draw(scene, *arguments, size=SIZE)[..., 0]


def box_of(lit):
    """X, Y, W and H."""
    rows, columns = np.nonzero(lit)
    return columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1


def refused(scene):
    Path("test.scene").write_text(scene)
    return refusal("draw", "test.scene", "-o", "frame.ppm")


def stroke(pen, width, *numbers):
    for x, y in zip(numbers[::2], numbers[1::2]):
        pen.line_to(x, y)
    pen.set_line_width(width)
    pen.stroke()


def rounded(pen, x, y, w, h, r):
    corners = [(x + w - r, y + h - r), (x + r, y + h - r), (x + r, y + r), (x + w - r, y + r)]
    for quarter, corner in enumerate(corners):
        pen.arc(*corner, r, quarter * pi / 2, (quarter + 1) * pi / 2)
    pen.close_path()


def arc(pen, radius, start, end):
    pen.arc(100.3, 60, radius, radians(start - 90), radians(end - 90))


@pytest.mark.parametrize("statement, in_cairo, worst", [
    ("line 3.2 7 190 101.6 white smooth=yes", lambda c: stroke(c, 1, 3.2, 7, 190, 101.6), 24),
    ("line 90 110 120 9 white smooth=yes width=7.5", lambda c: stroke(c, 7.5, 90, 110, 120, 9), 24),
    ("polyline 9 9 180 99 150 20 30 90 white smooth=yes width=9",
     lambda c: stroke(c, 9, 9, 9, 180, 99, 150, 20, 30, 90), 80),
    ("rect 10 10 150 90 white radius=17",
     lambda c: (rounded(c, 10, 10, 150, 90, 17), c.fill()), 24),
    ("rect 10 10 150 90 white radius=17 stroke=3",
     lambda c: (rounded(c, 11.5, 11.5, 147, 87, 15.5), stroke(c, 3)), 24),
    ("circle 100.3 60 50.5 white", lambda c: (arc(c, 50.5, 0, 360), c.fill()), 24),
    ("circle 100.3 60 50 white from=300 to=190",
     lambda c: (arc(c, 50, 300, 190), c.line_to(100.3, 60), c.fill()), 40),
    ("circle 100.3 60 50 white stroke=10 from=20 to=130",
     lambda c: (arc(c, 45, 20, 130), c.set_line_cap(1), stroke(c, 10)), 24),
])
def test_coverage_is_close_to_cairo(statement, in_cairo, worst):
    cairo = pytest.importorskip("cairo", reason="no python3-cairo; `make setup-dev` installs it")
    surface = cairo.ImageSurface(cairo.FORMAT_A8, 4 * SIZE[0], 4 * SIZE[1])
    pen = cairo.Context(surface)
    pen.scale(4, 4)  # or else its own sampling error is most of the difference
    pen.set_tolerance(0.01)
    pen.set_line_join(cairo.LINE_JOIN_ROUND)
    in_cairo(pen)
    expected = np.array(surface.get_data()).reshape(SIZE[1], 4, SIZE[0], 4).mean(axis=(1, 3))
    got = grey(statement)
    assert difference(got, expected) <= worst
    assert np.abs(got - expected).sum() / np.count_nonzero(expected % 255) < 2


def test_a_stroke_lies_inside_and_stays_crisp():
    expected = np.zeros(SIZE[::-1], int)
    expected[10:40, 20:70] = 128
    expected[13:37, 23:67] = 0
    assert difference(grey("rect 20.2 9.9 50 30 #ffffff80 stroke=3"), expected) == 0


def test_a_background_gradient():
    got = grey("background #100000 to=#200000")
    assert (got[0] == 16).all() and (got[-1] == 32).all()
    assert difference(got.mean(axis=1), np.linspace(16, 32, SIZE[1])) < 0.05


@pytest.mark.parametrize("value, start, end", [
    ("", 0, 0), ("25", 0, 25), ("33.25", 0, 33.25), ("-10.5", 89.5, 100), ("250", 0, 100),
    ("-1e300", 0, 100),
])
def test_progress(value, start, end):
    got = grey("progress 50% 50% 100 6 white value=${v} track=#333 anchor=center", "--set",
               "v=" + value)
    share = np.clip(np.minimum(np.arange(100) + 1, end) - np.maximum(np.arange(100), start), 0, 1)
    assert box_of(got) == (50, 57, 100, 6)
    assert difference(got[57:63, 50:150], np.tile(51 + 204 * share, (6, 1))) <= 1


def test_a_little_progress_stays_inside_its_round_track():
    little, whole = (grey(f"progress 0 0 200 40 white radius=20 value={v}") for v in (2, 100))
    assert (little <= whole.astype(int) + 4).all() and box_of(little)[::2] == (0, 4)


def test_a_spinner_starts_as_a_third_of_its_ring():
    got = grey("spinner 100 60 50 white stroke=10")
    assert box_of(got) == (50, 10, 100, 100)
    assert (got[15, 100], got[60, 145], got[105, 100], got[60, 100]) == (255, 255, 42, 0)


@pytest.mark.parametrize("words, rows", [
    ('"0 10,5"', [(0, 99), (100, 1), (199, 50)]),
    ('"0 10 5" min=-10 max=10', [(0, 50), (100, 1), (199, 25.5)]),
    ('"-7 99 5" min=0 max=10', [(0, 99), (100, 1), (199, 50)]),
    ('"1e308, -1e308"', [(0, 1), (100, 50), (199, 99)]),
    ('"4 4 4"', [(0, 50), (199, 50)]),
    ('4', [(0, 50), (199, 50)]),
    ('"0 0" min=0', [(0, 99), (199, 99)]),
    ('"0 0" max=0', [(0, 1), (199, 1)]),
])
def test_plot(words, rows):
    got = grey(f"plot {words} 0 0 200 100 white width=2")
    assert not got[100:].any() and got[99].min() >= 42
    for x, y in rows:
        assert abs(np.nonzero(got[:, x] > 128)[0].mean() + 0.5 - y) <= 1


@pytest.mark.parametrize("scene", [
    'plot "" 0 0 99 99 white', "plot ${unset} 0 0 99 99 white min=0 max=${unset}", 'qr "" 0 0 99',
    "qr ${unset} 0 0 1", "circle 50 50 -5 white", "circle 50 50 40 white stroke=5 to=${unset}",
    "chromaticity 1e300 0 50", "chromaticity 0 0 0",
])
def test_nothing_to_draw(scene):
    assert not grey(scene).any()


@pytest.mark.parametrize("text", [
    "https://example.org/?a=1&b=2", 'say "${x}" %s\nagain', "Grüße, 世界", "x" * 2953,
], ids=["address", "syntax", "unicode", "longest"])
def test_zbar_reads_the_qr_code(text):
    got = draw("qr ${text} 50% 50% 600 anchor=center", "--set", "text=" + text, size=(640, 620))
    read = subprocess.run(["zbarimg", "-q", "--nodbus", "--oneshot", "--raw", "-Sbinary",
                           "frame.ppm"], capture_output=True, check=True)
    assert read.stdout == text.encode()

    assert set(got.flat) == {0, 255} and box_of(got[..., 0]) == (20, 10, 600, 600)
    dark = got[10:610, 20:620, 0] == 0
    x, y, side, _ = box_of(dark)
    code = dark[y:y + side, x:x + side]
    module = np.argmin(code[0]) // 7
    assert min(x, y, 600 - x - side, 600 - y - side) >= 4 * module
    assert (code == code[::module, ::module].repeat(module, 0).repeat(module, 1)).all()


@pytest.mark.parametrize("gamut, green", [
    ("", (0.3, 0.6)), ("Display-P3", (0.265, 0.69)), ("adobe-rgb", (0.21, 0.71)),
    ("rec2020", (0.17, 0.797)), ("0.6,0.3,0.25,0.5,0.2,0.1", (0.25, 0.5)),
])
def test_the_gamut_triangle_peaks_at_its_green(gamut, green):
    got = draw("chromaticity 100% 0 450 anchor=top-right gamut=${g}", "--set", "g=" + gamut,
               size=(500, 450))
    rows, columns = np.nonzero(got.min(axis=2) > 240)
    assert abs(columns[0] - 50 - 500 * green[0]) <= 2 and abs(450 - rows[0] - 500 * green[1]) <= 2


def test_no_gamut_dims_nothing():
    got = draw("chromaticity 0 0 90 gamut=none", size=(90, 90))
    assert tuple(got[15, 15]) == (0, 255, 0) and got[:45].min(axis=2).max() < 200


@pytest.mark.parametrize("scene, cause", [
    ("qr hello 0 0 28", "needs 29 pixels"),
    ("qr " + "x" * 2954 + " 0 0 900", "2954 bytes are too long"),
    ('plot "1 2 x" 0 0 9 9 red', "is not a list of numbers"),
    ('plot "1 2-3" 0 0 9 9 red', "is not a list of numbers"),
    ('plot "1 2" 0 0 9 9 red min=5 max=1', "is under the plot's min"),
    ("chromaticity 0 0 99 gamut=p3", "is not srgb, display-p3"),
    ("progress 0 0 9 9 red value=nan", "is not a number"),
], ids=lambda text: text[:24])
def test_refusals(scene, cause):
    message = refused(scene)
    assert "test.scene:1: " in message and cause in message


def centres(x, y):
    rows, columns = np.indices(SIZE[::-1]) + 0.5
    return columns - x, rows - y


@pytest.mark.parametrize("x, y, radius, stroke", [
    (100, 60, 40, 0), (100.5, 60.5, 5, 0), (100.5, 60.5, 25, 1), (90.25, 50, 33.5, 6.25),
    (100, 60, 20, 0.2),
])
def test_a_hard_circle_lights_the_centres_that_it_holds(x, y, radius, stroke):
    away = np.hypot(*centres(x, y))
    inside = (away < radius) & (away >= (radius - max(stroke, 1) if stroke else 0))
    got = grey(f"circle {x} {y} {radius} white stroke={stroke} smooth=no")
    assert difference(got, inside * 255) == 0


def test_a_hard_pie_lights_the_centres_that_it_holds():
    x, y = centres(100, 60)
    angle = np.degrees(np.arctan2(x, -y)) % 360
    inside = (np.hypot(x, y) < 50) & (angle > 20) & (angle < 250)
    assert difference(grey("circle 100 60 50 white from=20 to=250 smooth=no"), inside * 255) == 0


@pytest.mark.parametrize("stroke", [0, 1, 3])
def test_a_hard_rect_lights_the_centres_that_it_holds(stroke):
    x, y = centres(100, 60)
    away = np.hypot(np.maximum(abs(x) - 68, 0), np.maximum(abs(y) - 28, 0))
    inside = (away < 12) & (away >= (12 - stroke if stroke else 0))
    got = grey(f"rect 20 20 160 80 white radius=12 stroke={stroke} smooth=no")
    assert difference(got, inside * 255) == 0
