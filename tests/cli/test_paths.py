# SPDX-License-Identifier: MIT
"""Paths and pens, against librsvg's picture of the same."""
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import difference, draw, pixels, refusal, run

SIZE = (200, 120)
STAR = "M50 5 L78 95 5 38 H95 L22 95 z"
ZIGZAG = "M20 100 L60 25 100 95 130 30 H180"
POINTS = "20 100 60 25 100 95 130 30 180 30"


def grey(scene, *arguments):
    return draw(scene, *arguments, size=SIZE)[..., 0]


def by_librsvg(element):
    if not shutil.which("rsvg-convert"):
        pytest.skip("no rsvg-convert; `make setup-dev` installs it")
    Path("a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="200" height="120" '
                             f'fill="none"><{element}/></svg>')
    subprocess.run(["rsvg-convert", "-z4", "-o", "a.png", "a.svg"], check=True)
    return pixels("a.png", "RGBA")[..., 3].reshape(SIZE[1], 4, SIZE[0], 4).mean(axis=(1, 3))


def filled(data, more=""):
    return f'path d="{data}" fill="white" {more}'


def stroked(data, width, cap="butt", join="miter", dash="none"):
    return (f'path d="{data}" stroke="white" stroke-width="{width}" stroke-linecap="{cap}" '
            f'stroke-linejoin="{join}" stroke-dasharray="{dash}"')


CURVES = "M10,60 c0-60 50-60 50,0 s40 50 40 0 q20-70 40 0 t40 0 v40 a30 12 20 1 1-60 0Z"


@pytest.mark.parametrize("statement, element", [
    (f'path "{STAR}" 0 0 white', filled(STAR)),
    (f'path "{STAR}" 0 0 white rule=evenodd', filled(STAR, 'fill-rule="evenodd"')),
    (f'path "{CURVES}" 0 0 white', filled(CURVES)),
    (f'path "{STAR}" 50% 9 white scale=0.5% rotate=30',
     filled(STAR, 'transform="translate(100 9) rotate(30) scale(0.6)"')),
    (f'path "{ZIGZAG}" 0 0 white stroke=10%', stroked(ZIGZAG, 12)),
    ('path "M2 10 L6 2.5 10 9.5 13 3 H18" 0 0 white scale=10 stroke=6 dash=10%,7',
     stroked(ZIGZAG, 6, dash="12 7")),
    (f'path "{ZIGZAG}" 0 0 white stroke=12 cap=square join=bevel',
     stroked(ZIGZAG, 12, "square", "bevel")),
    (f'path "{ZIGZAG}" 0 0 white stroke=8 CAP=Round dash="0 13"',
     stroked(ZIGZAG, 8, "round", dash="0 13")),
    (f"polyline {POINTS} white smooth=yes width=12 cap=round",
     stroked(ZIGZAG, 12, "round", "round")),
    (f"polyline {POINTS} white smooth=yes width=12 join=miter dash=50,9,20",
     stroked(ZIGZAG, 12, dash="50 9 20")),
    ("polyline 30 30 170 30 90 95 30 30 white smooth=yes width=9 join=miter cap=square",
     stroked("M30 30 H170 L90 95 z", 9)),
    ("line 20 20 170 90 white smooth=yes width=9 cap=square dash=none",
     stroked("M20 20 170 90", 9, "square")),
    ("rect 20 20 150 80 white stroke=10 dash=17,6",
     stroked("M25 25h140v70h-140z", 10, dash="17 6")),
    ("rect 20 20 150 80 white stroke=16 join=bevel",
     stroked("M28 28h134v64h-134z", 16, join="bevel")),
    ("rect 20 20 150 80 white stroke=6 radius=23 dash=17,12 cap=round",
     'rect x="23" y="23" width="144" height="74" rx="20" stroke="white" stroke-width="6" '
     'stroke-dasharray="17 12" stroke-linecap="round"'),
    ("circle 100 60 50 white stroke=10 from=270 to=180 dash=9,16",
     stroked("M55 60 A45 45 0 1 1 100 105", 10, "round", dash="9 16")),
    ("circle 100 60 50 white stroke=20 to=90 cap=butt", stroked("M100 20 A40 40 0 0 1 140 60", 20)),
    ("circle 100 60 50 white stroke=20 to=90 cap=square",
     stroked("M100 20 A40 40 0 0 1 140 60", 20, "square")),
], ids=lambda text: text.split()[0])
def test_it_agrees_with_librsvg(statement, element):
    got, expected = grey(statement), by_librsvg(element)
    wrong = np.abs(got - expected)
    assert np.count_nonzero(wrong > 48) <= 6  # where an outline crosses itself
    assert wrong.sum() / np.count_nonzero((expected % 255) + (got == 255)) < 4


def test_a_square_cap_may_stand_out_of_its_circle():
    got = grey("circle 100 60 50 white stroke=40 from=22 to=90 cap=square")
    assert got[8, 100] > 200


def test_a_thin_dashed_line_stays_on_the_pixels_of_the_solid_one():
    for ends in "10 20 110 20", "10.5 20.5 110.5 20.5", "30 10 30 110":
        solid, dashed = (grey(f"line {ends} white {dash}") for dash in ("cap=round", "dash=3,2"))
        assert dashed[solid > 0].tolist() == [255, 255, 255, 0, 0] * 20
        assert not dashed[solid == 0].any()
    assert grey("line 110 20 10 20 white dash=3,2")[20, 110:105:-1].tolist() == [255] * 3 + [0] * 2


def test_a_plot_takes_a_pen():
    got = grey("plot 4 0 0 200 100 white width=4 dash=10,10")
    assert got[48].tolist() == ([255] * 10 + [0] * 10) * 10 and (got[60] == 42).all()


def test_a_spinner_takes_a_cap():
    round_, butt = (grey(f"spinner 100 60 50 white stroke=10 {cap}") for cap in ("", "cap=butt"))
    assert (round_[15, 98], butt[15, 98], butt[15, 100]) == (255, 42, 255)


def test_a_hard_path_lights_the_centres_that_it_holds():
    y, x = np.indices(SIZE[::-1]) + 0.5
    got = grey('path "M0 0 H100.2 L0 100.2" 0 0 white smooth=no')
    assert difference(got, (x + y < 100.2) * 255) == 0


def test_data_may_come_from_variables():
    square = grey("rect 10 0 20 20 white")
    assert difference(grey("path ${d} 10 0 white", "--set", "d=M0\xa00h20v20h-20"), square) == 0
    scene = 'path "${none} M10 ${none} v${none}h${w}v20H10z ${none}" 0 0 white'
    assert difference(grey(scene, "--set=w=20"), square) == 0


@pytest.mark.parametrize("scene", [
    'path "" 0 0 white', "path ${unset} 0 0 white", f'path "{STAR}" 0 0 white scale=${{unset}}',
    f'path "{STAR}" 1e300 0 white', "circle 50 50 40 white stroke=5 dash=3 to=0",
    "rect 9 9 0 50 white stroke=2 dash=3", "circle 50 50 0 white stroke=5 dash=3",
])
def test_nothing_to_draw(scene):
    assert not grey(scene).any()


@pytest.mark.parametrize("statement, cause", [
    ('path "M0 0 L9 9 X3" 0 0 red', "at character 11"),
    ('path "M0 0 L9 9 X3" 0 0 red if=${hidden}', "at character 11"),
    ("path M0 0 L9 9 0 0 red", '"quotes"'),
    ("path M0,0h9 0 0 red rule=odd", "is not one of: nonzero, evenodd"),
    ("line 0 0 9 9 red cap=flat", "is not one of: butt, round, square"),
    ("line 0 0 9 9 red dash=3,-1", "is not a list of lengths"),
    ("line 0 0 9 9 red dash=3,", "is not a list of lengths"),
    ("line 0 0 9 9 red dash=" + "1," * 32 + "1", "over the limit of 32 lengths"),
    ("line 0 0 900 9 red width=2 dash=1e-9", "dashes"),
], ids=lambda text: text[:24])
def test_refusals(statement, cause):
    Path("test.scene").write_text("background red\n" + statement)
    message = refusal("draw", "test.scene", "-o", "frame.ppm")
    assert "test.scene:2: " in message and cause in message


@pytest.mark.parametrize("line", ["line 0 -9 9e4 -9 red width=2 dash=0.5",
                                  "line 0 50% 100% 50% red width=100% dash=0.5"])
def test_many_short_lines_cannot_buy_a_large_cost(line):
    Path("test.scene").write_text(f"{line}\n" * 10000)
    assert "over the limit of 10000000 edges" in refusal("draw", "test.scene", "-o", "frame.ppm")


def test_a_pen_with_no_stroke_gets_a_warning():
    Path("test.scene").write_text("circle 9 9 5 red dash=2")
    done = run("draw", "test.scene", "--check")
    assert done.returncode == 0 and b"without stroke=" in done.stderr


def test_a_plain_line_is_never_refused_for_its_edges():
    zigzag = "polyline " + "40 60 160 60 " * 1000 + "40 60 white width=60"
    y, x = np.indices(SIZE[::-1]) + 0.5
    assert difference(grey(zigzag), (np.hypot(x - x.clip(40, 160), y - 60) < 30) * 255) == 0
    Path("test.scene").write_text(zigzag + " cap=round")
    assert "over 1000000 edges" in refusal("draw", "test.scene", "-o", "frame.ppm")


def test_a_line_to_very_far_away_keeps_its_slope():
    far, near = (grey(f"line 0 9 {end} white width=5 smooth=yes")
                 for end in ("1e300 1e299", "1000 109"))
    assert difference(far, near) <= 1
