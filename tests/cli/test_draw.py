# SPDX-License-Identifier: MIT
import os
import resource
from fractions import Fraction
from math import floor
from pathlib import Path

import numpy as np
import pytest
from command import ROOT, difference, draw, over, peak_kib, random_picture, refusal, render
from PIL import Image, ImageColor

GREY = np.array([90, 120, 150])
BACKGROUND = "background rgb(90,120,150)\n"


@pytest.mark.parametrize("ends, name, color", [
    ((0, 0, 500, 800), "blue", (0, 0, 255)),
    ((50, 50, 600, 350), "bgi(9)", (0x55, 0x55, 0xff)),
    ((999.5, -40.25, -300, 990.75), "white", (255, 255, 255)),
])
def test_lines_follow_the_rule(ends, name, color):
    x1, y1, x2, y2 = map(Fraction, ends)
    k = max(abs(x2 - x1), abs(y2 - y1))
    expected = np.zeros((1000, 1000, 3), int)
    for i in range(-floor(-k)):
        x, y = floor(x1 + i * (x2 - x1) / k), floor(y1 + i * (y2 - y1) / k)
        if 0 <= x < 1000 and 0 <= y < 1000:
            expected[y, x] = color
    got = draw("line %s %s %s %s " % ends + name, size=(1000, 1000))
    assert difference(got, expected) == 0


def test_a_polyline_blends_each_joint_once():
    got = draw("polyline 1 1 8 1 8 8 1 8 1 1 #ffffff80", size=(10, 10))[..., 0]
    assert set(got.flat) == {0, 128} and np.count_nonzero(got) == 28


def test_css_names():
    names = sorted(ImageColor.colormap)
    got = draw("".join(f"pixel {x} 0 {name}\n" for x, name in enumerate(names)), size=(148, 1))
    assert got[0].tolist() == [list(ImageColor.getrgb(name)) for name in names]


def test_noise_depends_only_on_its_seed():
    got = draw("noise 0 0 40 30 seed=1\nnoise 40 0 40 30 seed=1\nnoise 80 0 40 30", size=(120, 30))
    assert (got[:, :40] == got[:, 40:80]).all() and (got[:, :40] != got[:, 80:]).mean() > 0.9


def nearest(values, width, height):
    rows, columns = values.shape[:2]
    return values[np.arange(height) * rows // height][:, np.arange(width) * columns // width]


@pytest.mark.parametrize("scaling", ["", "size=47x31 filter=nearest", "size=9x7 filter=nearest"])
@pytest.mark.parametrize("words, alpha", [
    ("", lambda p: p[..., 3]),
    ("opacity=0.3", lambda p: p[..., 3] * 0.3),
    ("mode=constant opacity=0.6", lambda p: 153),
    ("mode=copy opacity=0.6", lambda p: 255),
    ("mode=copy alpha-min=100", lambda p: 255 * (p[..., 3] >= 100)),
    ("mode=constant opacity=0.2 alpha-below=100", lambda p: 51 * (p[..., 3] < 100)),
    ("alpha-below=0", lambda p: 0),
    ("mode=copy key=black", lambda p: 255 * p[..., :3].any(axis=2)),
])
def test_image_modes_and_tests(words, alpha, scaling):
    picture = random_picture("a.png", 23, 14)
    picture[3:9, 2:15, :3] = 0
    Image.fromarray(picture.astype("u1")).save("a.png")
    expected = picture.astype(float)
    expected[..., 3] = alpha(picture)
    if scaling:
        expected = nearest(expected, *map(int, scaling[5:].split()[0].split("x")))
    got = draw(f"{BACKGROUND}image a.png 0 0 {words} {scaling}", size=expected.shape[1::-1])
    assert difference(got, over(expected, GREY)) <= 1


def test_crop_flip_rotate_and_scale_in_that_order():
    picture = random_picture("a.png", 23, 14, "RGB")
    expected = nearest(np.rot90(picture[2:, 5:15][:, ::-1], -1), 30, 25)
    got = draw("image a.png 0 0 crop=5,2,10,99 flip=h rotate=90 size=30x25 filter=nearest",
               size=(30, 25))
    assert difference(got, expected) == 0


def test_a_picture_over_the_top_left_edge_shows_its_far_part():
    picture = random_picture("a.png", 23, 14, "RGB")
    assert difference(draw("image a.png -5 -3", size=(18, 11)), picture[3:, 5:]) == 0


def test_a_huge_size_costs_only_what_is_seen():
    picture = random_picture("a.png", 2, 2, "RGB")
    got = draw("image a.png 4 4 size=1e8x1e8 anchor=center filter=nearest", size=(8, 8))
    assert difference(got, nearest(picture, 8, 8)) == 0


def test_cover_stays_in_its_box():
    picture = random_picture("a.png", 20, 4, "RGB")
    expected = np.pad(picture[:, 8:12], ((3, 3), (3, 3), (0, 0)))
    got = draw("image a.png 50% 50% size=4x4 fit=cover anchor=center", size=(10, 10))
    assert difference(got, expected) == 0


def test_paths_are_relative_to_the_scene():
    os.mkdir("theme")
    picture = random_picture("theme/my logo.png", 3, 3, "RGB")
    Path("theme/a.scene").write_text('image "my logo.png" 0 0')
    assert difference(render("draw", "theme/a.scene", size=(3, 3)), picture) == 0


def test_set_wins_over_a_file_but_not_over_a_live_pipe():
    scene = "set c red\nset d ${c}\nbackground ${d}\npresent\n"
    later = "set d lime\n"
    assert draw(scene, "--set", "c=blue", size=(1, 1)).tolist() == [[[0, 0, 255]]]
    assert draw(scene + later, "--set", "d=blue", size=(1, 1)).tolist() == [[[0, 0, 255]]]
    for text, color in (scene, [0, 0, 255]), (scene + later, [0, 255, 0]):
        got = render("draw", "-", "--set", "d=blue", size=(1, 1), stdin=text.encode())
        assert got.tolist() == [[color]]


def test_an_error_starts_with_file_and_line():
    Path("a.scene").write_text("\n\nlien 0 0 1 1 red\n")
    assert refusal("draw", "a.scene", "--device", "memory") == \
        "a.scene:3: unknown statement 'lien'; did you mean 'line'?\n"


def test_a_picture_is_told_from_a_scene():
    Path("a.png").write_bytes(b"\x89PNG\r\n")
    assert "a picture" in refusal("draw", "a.png", "-o", "b.png")


def test_utf16_is_named():
    Path("a.scene").write_text("background red", encoding="utf-16")
    assert "UTF-16" in refusal("draw", "a.scene", "-o", "a.png")


@pytest.mark.parametrize("scene", sorted((ROOT / "examples").glob("*.scene")), ids=lambda p: p.name)
def test_examples_are_the_same_on_every_cpu_path(scene):
    frozen = [f"--set=clock.{name}=0" for name in ("time", "date", "weekday")]
    frozen += ["--set=time=0", "--set=now=0", f"--set=picture.path={ROOT}/examples/dusk.jpg"]
    frames = [render("draw", scene, *frozen, size=(803, 601),
                     env={**os.environ, "SCANOUT_CPU": path})
              for path in ("portable", "sse2", "avx2", "neon")]
    assert frames[0].std() > 10 and all((frame == frames[0]).all() for frame in frames)


@pytest.mark.parametrize("words, turn", [
    ("", lambda p: p),
    ("flip=h rotate=90", lambda p: np.rot90(p[:, ::-1], -1)),
    ("flip=v rotate=270", lambda p: np.rot90(p[::-1], 1)),
    ("crop=100,50,2000,1900 flip=h rotate=180", lambda p: p[50:1950, 100:2100][::-1]),
])
@pytest.mark.parametrize("shrink", [1, 2])
def test_only_the_visible_part_of_a_large_picture_is_made(words, turn, shrink, large_picture):
    path, picture = large_picture
    whole = turn(picture)
    height, width = whole.shape[0] // shrink, whole.shape[1] // shrink
    whole = whole.reshape(height, shrink, width, shrink, 3).mean(axis=(1, 3))
    got = draw(f"image {path} -333 -217 size={width}x{height} {words}", size=(90, 70))
    assert difference(got, whole[217:287, 333:423]) <= shrink - 1


@pytest.mark.parametrize("words, turn", [
    ("", lambda p: p),
    ("flip=h rotate=90", lambda p: np.rot90(p[:, ::-1], -1)),
    ("crop=100,50,2000,1900 flip=v", lambda p: p[50:1950, 100:2100][::-1]),
])
def test_nearest_and_a_key_follow_the_rule_on_a_large_picture(words, turn, large_picture):
    path, picture = large_picture
    whole = turn(picture)
    expected = whole[np.arange(70) * whole.shape[0] // 70][:, np.arange(90) * whole.shape[1] // 90]
    key = tuple(expected[5, 7])
    expected[(expected == key).all(axis=2)] = GREY
    scene = f"image {path} 0 0 size=90x70 filter=nearest {words} key=#%02x%02x%02x" % key
    assert difference(draw(BACKGROUND + scene, size=(90, 70)), expected) == 0


@pytest.mark.parametrize("words", ["filter=nearest", "key=red", "alpha-min=1", "mode=copy"])
def test_rows_stream_whatever_the_options(words):
    Image.new("1", (6000, 6000), 1).save("large.png")  # It would take 137 MiB as a canvas.
    Path("test.scene").write_text("image large.png 0 0 size=100%x100% " + words)
    assert peak_kib("draw", "test.scene", "--size", "64x64", "-o", "frame.ppm") < 40 * 1024
    assert np.asarray(Image.open("frame.ppm")).min() == 255


def test_512_small_animations_are_shown():
    frames = [Image.new("RGB", (16, 16), color) for color in ("red", "blue")]
    for i in range(512):
        frames[0].save(f"{i}.gif", save_all=True, append_images=frames[1:], duration=50, loop=0)
    Path("test.scene").write_text(
        "".join(f"image {i}.gif {i % 32 * 16} {i // 32 * 16}\n" for i in range(512)))
    got = render("draw", "test.scene", size=(512, 256),
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    assert (got == (255, 0, 0)).all()


@pytest.fixture(scope="module")
def large_picture(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "large.png"
    return path, random_picture(path, 2200, 2000, "RGB")
