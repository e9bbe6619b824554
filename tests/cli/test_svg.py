# SPDX-License-Identifier: MIT
"""SVG as drawing programs save it, against its geometry."""
import base64
import gzip
import socket
from pathlib import Path

import numpy as np
import pytest
from command import difference, draw, render
from PIL import Image
from reading import NOT_PICTURE, attempt, read, refused
from samples import encode

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def svg(body, size='width="40" height="20"', before=""):
    return (f'{before}<svg xmlns="http://www.w3.org/2000/svg" '
            f'xmlns:xlink="http://www.w3.org/1999/xlink" {size}>{body}</svg>').encode()


def left_half(width, height, color=RED):
    expected = np.zeros((height, width, 4), int)
    expected[:, :width // 2] = color
    return expected


HALF = '<rect width="20" height="20" fill="red"/>'


@pytest.mark.parametrize("data", [
    svg(HALF),
    gzip.compress(svg(HALF)),
    svg(HALF, before="\ufeff<?xml version='1.0'?>\r\n<!--" + " a licence" * 300 + "-->\r\n"),
    svg(HALF, 'viewBox="0 0 40 20"'),
    svg(HALF, 'viewBox="0 0 40 20" width="100%" height="100%"'),
    svg('<style>.st0{fill:#F00}</style><path class="st0" d="M0 0h20v20H0z"/>'),
    svg('<mask id="m"><rect width="20" height="20" fill="#fff"/></mask>'
        '<rect width="40" height="20" fill="red" mask="url(#m)"/>'),
    svg('<rect width="20" height="20" style="&a;"/>',
        before='<!DOCTYPE svg [<!ENTITY a "fill:red">]>'),
    svg(HALF + '<foreignObject><body xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>'),
], ids=range(9))
def test_it_is_sharp_at_any_size(data):
    assert difference(read(data), left_half(40, 20)) == 0
    assert difference(read(data, size=(1002, 501)), left_half(1002, 501)) == 0


@pytest.mark.parametrize("size, shape", [
    ('width="50.8mm" height="25.4mm" viewBox="0 0 40 20"', (96, 192)),
    ('width="2in" viewBox="0 0 40 20"', (96, 192)),
    ('viewBox="0 0 1 0.5"', (1, 2)),
    ('viewBox="0 0 400000 200000"', (8192, 16384)),
    ("", (20, 20)),
])
def test_its_own_size(size, shape):
    got = read(svg(HALF, size), window=(0, 0, 200, 200))
    assert got.shape[:2] == tuple(np.minimum(shape, 200))


def test_a_crop_and_a_window_are_parts_of_the_drawing():
    got = read(svg(HALF), crop=(10, 0, 20, 10), size=(200, 100), window=(90, 50, 20, 10))
    assert difference(got, left_half(20, 10)) == 0


def test_a_gradient_and_straight_alpha():
    got = read(svg('<linearGradient id="g"><stop stop-color="#000"/><stop offset="1" '
                   'stop-color="#fff"/></linearGradient><rect width="40" height="10" '
                   'fill="url(#g)"/><rect y="10" width="40" height="10" fill="red" opacity=".2"/>'))
    assert difference(got[0, :, 0], (np.arange(40) + 0.5) / 40 * 255) <= 2
    assert tuple(got[15, 5]) == (255, 0, 0, 51)


def test_text_is_set_in_the_font_that_it_names():
    got = read(svg('<text y="2000" font-family="DejaVu Sans" font-size="2048">I</text>',
                   'viewBox="0 0 2048 2048"'), size=(512, 512))
    rows, columns = np.nonzero(got[..., 3] > 127)
    # In that font the letter is a bar from 201 to 403 units, and 1493 high.
    assert difference(np.array([columns.min(), columns.max() + 1, rows.min(), rows.max() + 1]),
                      np.array([201, 403, 2000 - 1493, 2000]) / 4) <= 1


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_a_picture_inside_it_is_shown(kind):
    data = base64.b64encode(encode(Image.new("RGB", (40, 20), "blue"), kind)).decode()
    got = read(svg(f'<image width="40" height="20" xlink:href="data:image/{kind};base64,{data}"/>'))
    assert difference(got[10, 20], np.array(BLUE)) <= 2


def test_it_reads_no_other_file_and_no_address():
    Image.new("RGB", (40, 20), "blue").save("other.png")
    Path("other.css").write_text("rect {fill: blue}")
    Path("other.xml").write_text('<rect width="40" height="20" fill="blue"/>')
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = ["", f"{Path.cwd()}/", f"file://{Path.cwd()}/",
                  "http://127.0.0.1:%d/" % server.getsockname()[1]]
        for place in places:
            data = svg(f'<style>@import "{place}other.css";</style>{HALF}&other;'
                       f'<image width="40" height="20" xlink:href="{place}other.png"/>',
                       before=f'<!DOCTYPE svg [<!ENTITY other SYSTEM "{place}other.xml">]>')
            got = read(data.replace(b"&other;", b""), warning="links to another picture")
            assert difference(got, left_half(40, 20)) == 0
            assert 0xff0000ff not in np.frombuffer(attempt(data).stdout, "u4")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_another_packed_file_is_no_picture():
    assert "gzip" in refused(gzip.compress(b"a log"), NOT_PICTURE)


def test_scenes_and_themes_draw_it_at_the_size_shown():
    Path("logo.svgz").write_bytes(gzip.compress(svg(HALF)))
    expected = left_half(402, 201)[..., :3]
    assert difference(draw("image logo.svgz 0 0 size=402x201", size=(402, 201)), expected) == 0
    assert difference(render("show", "logo.svgz", size=(402, 201)), expected) == 0
    frame = render("splash", "logo.svgz", size=(640, 480))
    assert (frame == RED[:3]).all(axis=2).sum() == 20 * 20
