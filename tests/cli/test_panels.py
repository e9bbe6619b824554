# SPDX-License-Identifier: MIT
"""Small and plain panels: variants, logos on RGB565, and the themes at every size."""
from pathlib import Path

import numpy as np
import pytest
from command import difference, draw, needs, refusal, render, run
from PIL import Image

LANDSCAPE = [(128, 32), (84, 48), (128, 64), (160, 128), (296, 128), (239, 239), (320, 240),
             (480, 272), (480, 320), (640, 424), (800, 480), (1280, 720)]
every_size = pytest.mark.parametrize("size", [
    *LANDSCAPE, *(size[::-1] for size in LANDSCAPE if size[0] != size[1]),
    pytest.param((7680, 4320), marks=pytest.mark.thorough),
], ids=lambda size: "%dx%d" % size)
both_depths = pytest.mark.parametrize("depth", [(), ("--grays", 2)], ids=["colour", "mono"])


def frame(*arguments, size, **variables):
    """The green channel, in bytes, so that the largest screens need little memory."""
    settings = [word for name, value in variables.items()
                for word in ("--set", f"{name.replace('_', '.')}={value}")]
    done = run(*arguments, *settings, "--size", "%dx%d" % size, "-o", "frame.ppm")
    assert (done.returncode, done.stderr) == (0, b"")
    return np.asarray(Image.open("frame.ppm").getchannel("G"))


def box_of(lit):
    rows, columns = np.flatnonzero(lit.any(axis=1)), np.flatnonzero(lit.any(axis=0))
    return np.s_[rows[0]:rows[-1] + 1, columns[0]:columns[-1] + 1]


def check_capital(arguments, size, name, **others):
    """An H is at least 8 pixels high, and stands out from a plain ground. This gives its rows."""
    # The spaces are about as wide as the H, and the dots keep the backdrop behind them.
    shown, blank = (frame(*arguments, size=size, **others, **{name: f".{middle}."})
                    for middle in ("H", "\u2002\u200a\u200a\u200a"))
    changed = abs(shown.astype("i2") - blank) > 100
    rows, columns = box_of(changed)
    upper = np.s_[rows.start:(rows.start + rows.stop) // 2, columns]
    assert rows.stop - rows.start >= 8
    assert np.ptp(shown[upper]) > 130
    middle = (columns.start + columns.stop) // 2
    assert np.ptp(blank[upper[0], middle - 3:middle + 3]) < 10
    return rows


@pytest.mark.parametrize("size, depth, color", [
    ((300, 300), (), "ff0000"), ((299, 900), (), "00ff00"), ((900, 100), (), "00ff00"),
    ((900, 99), (), "0000ff"), ((99, 99), ("--grays", 2), "ffffff"),
    ((99, 99), ("--grays", 256), "131313"),
])
def test_a_screen_picks_its_variant(size, depth, color):
    scene = "set c@100 blue\nset c@mono white\nset c red\nset c@300 lime\nbackground ${c}"
    assert (draw(scene, *depth, size=size) == list(bytes.fromhex(color))).all()


def test_a_variant_can_be_given_and_can_hide():
    scene = "set on y\nset on@9 \"\"\nbackground ${c}\nbackground red if=${on}"
    assert (draw(scene, "--set", "c@9=blue", size=(8, 8)) == (0, 0, 255)).all()


@pytest.mark.parametrize("scene, cause", [
    *((f"set {name} 1", "cannot name") for name in
      ("a@", "@9", "a@0", "a@09", "a@9x", "a@-1", "a@tiny", "a@9@9", "a@999999")),
    ("".join(f"set a@{n} 1\n" for n in range(1, 18)), "16 variants"),
], ids=range(10))
def test_a_wrong_variant_is_refused(scene, cause):
    assert cause in refusal("draw", "-", "-o", "frame.ppm", stdin=scene.encode())


@pytest.mark.parametrize("picture, above, expected", [
    ((20, 20), 60, np.s_[40:60, 40:60]), ((20, 20), 48, np.s_[15:35, 40:60]),
    ((60, 90), 48, np.s_[3:48, 35:65]), ((100, 90), 48, np.s_[5:95, 0:100]),
], ids=["clear", "moved", "shrunk", "wallpaper"])
def test_a_picture_ends_above_a_line(picture, above, expected):
    Image.new("RGB", picture, "white").save("a.ppm")
    got = draw(f"image a.ppm 50% 50% anchor=center above={above}", size=(100, 100))
    assert box_of(got[..., 0] > 0) == expected


@pytest.mark.parametrize("name", ["logo.ppm", "logo.jpg"])
@pytest.mark.parametrize("color", ["#142644", "#f4f2ec", "#0c0a04"])
def test_a_logo_shows_no_box_on_rgb565(name, color):
    logo = Image.new("RGB", (96, 96), color)
    logo.paste("#884a64", (32, 32, 64, 64))
    logo.save(name, quality=90, subsampling=0)
    got = render("splash", name, "--background", color, "--format", "rgb565", size=(320, 320))
    middle = got[144:176, 144:176].copy()
    got[144:176, 144:176] = got[0, 0]
    assert (got[:250] == got[0, 0]).all()
    assert np.ptp(middle[..., 0]) and difference(middle.mean((0, 1)), np.array([136, 74, 100])) < 2


@every_size
@both_depths
@needs("TEXT")
def test_the_built_in_theme_is_readable_and_clear_of_its_emblem(size, depth):
    rows = check_capital(["splash", *depth], size, "message")
    bare, full = (frame("splash", *depth, size=size, progress=value) > 100 for value in (0, 100))
    bar = box_of(full & ~bare)[0]
    assert bare[:bar.start - 1].any() and not bare[bar.start - 1].any() and bar.stop < rows.start
    assert not bare[bar.stop:].any()


@every_size
@both_depths
@pytest.mark.parametrize("color, background", [("white", "black"), ("black", "white"),
                                               ("gray", "#203050")])
@needs("TEXT")
def test_the_message_and_the_bar_show_over_a_wallpaper(size, depth, color, background):
    Image.new("RGB", size, color).convert("L").save("wall.pgm")
    arguments = ["splash", "wall.pgm", "--background", background, *depth]
    check_capital(arguments, size, "message")
    empty, full = (frame(*arguments, size=size, progress=value) for value in (0, 100))
    assert abs(full.astype("i2") - empty).max() > 100
    assert abs(full[-8:, :8].mean() - Image.open("wall.pgm").getpixel((0, 0))) < 4


@every_size
@pytest.mark.parametrize("shape", [(2, 3), (3, 2)])
@needs("TEXT")
def test_a_logo_is_clear_of_the_bar_and_the_message(size, shape):
    scale = min(size[0] // shape[0], size[1] // shape[1]) * 9 // 10
    Image.new("L", (shape[0] * scale, shape[1] * scale), 77).save("logo.pgm")
    got = frame("splash", "logo.pgm", size=size, progress=100, message="Hg")
    below = np.flatnonzero((got > 200).any(axis=1))[0]
    logo = got[box_of(got[:below - 1] == 77)]
    assert (logo == 77).all() and not got[below - 2].any()
    assert abs(logo.shape[1] - logo.shape[0] * shape[0] / shape[1]) <= 2


@every_size
@both_depths
@needs("TEXT")
def test_a_prompt_and_a_notice_are_readable(size, depth):
    Image.new("L", size, "white").save("wall.pgm")
    arguments = ["splash", "wall.pgm", *depth]
    question = check_capital(arguments, size, "scanout_prompt", scanout_asking="y")
    answer = check_capital(arguments, size, "scanout_answer", scanout_asking="y",
                           scanout_prompt="A very long question. " * 3)
    assert question.stop < answer.start
    check_capital(arguments, size, "scanout_notice")


@every_size
@both_depths
@needs("TEXT")
def test_the_test_cards_heading_is_readable(size, depth):
    shown, blank = (frame("testcard", *depth, "--mode", "%dx%d@%d" % (*size, hertz), size=size)
                    for hertz in (80, 81))
    rows = box_of(abs(shown.astype("i2") - blank) > 50)[0]
    assert rows.stop - rows.start >= 8


def test_a_users_scene_keeps_its_own_look_on_a_tiny_panel():
    Path("own.scene").write_text("rect 0 50% 100% 50% red")
    got = render("splash", "own.scene", "--set", "message=Hello", size=(128, 32))
    assert not got[:16].any() and (got[16:] == (255, 0, 0)).all()


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("rule", ["0 {} 128 1", "{} 0 1 128"])
def test_a_pale_rule_has_the_same_dots_wherever_it_lies(rule, rotation):
    for first in 0, 1:
        rules = "".join(f"rect {rule.format(at)} #ccc\n" for at in range(first, 128, 2))
        dark = draw("background white\n" + rules, "--grays", 2, "--rotate", rotation,
                    size=(128, 128))[..., 0] == 0
        counts = max((dark.sum(axis) for axis in (0, 1)), key=lambda sums: (sums == 0).sum())
        assert sorted(counts) == [0] * 64 + [round(128 * (1 - 0xcc / 255))] * 64


def test_a_pale_diagonal_shows_wherever_it_lies():
    dark = draw("background #ccc", "--grays", 2, size=(64, 64))[..., 0] == 0
    steps = np.arange(64)
    for slope in 1, -1:
        assert all(abs(dark[steps, (x + slope * steps) % 64].sum() - 64 / 5) < 2 for x in steps)


def test_a_rule_in_a_picture_has_one_tone_on_rgb565():
    Image.new("RGB", (16, 16), (100, 103, 106)).save("a.png")
    got = draw("image a.png 0 0", "--format", "rgb565", size=(16, 16))
    assert np.ptp(got) and not np.ptp(np.vstack([got.sum(0), got.sum(1)]), axis=0).any()
