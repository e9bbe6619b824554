# SPDX-License-Identifier: MIT
"""SVG as drawing programs save it, against its geometry."""
import base64
import ctypes
import gzip
import math
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from command import BUILD, difference, draw, needs, pixels, render
from PIL import Image
from reading import CORRUPT, MIB, NOT_PICTURE, UNSUPPORTED, attempt, read, refused
from samples import encode

pytestmark = needs("SVG")
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def svg(body, size='width="40" height="20"', before=""):
    return (f'{before}<svg xmlns="http://www.w3.org/2000/svg" '
            f'xmlns:xlink="http://www.w3.org/1999/xlink" {size}>{body}</svg>').encode()


def left_half(width, height, color=RED):
    expected = np.zeros((height, width, 4), int)
    expected[:, :width // 2] = color
    return expected


HALF = '<rect width="20" height="20" fill="red"/>'
HTML = '<foreignObject %s><p xmlns="http://www.w3.org/1999/xhtml">Room 4</p></foreignObject>'


def embedded(data, kind):
    return (f'<image width="40" height="20" xlink:href="data:{kind};base64,'
            f'{base64.b64encode(data).decode()}"/>')


def reference(data):
    """What librsvg draws outside any sandbox."""
    subprocess.run(["rsvg-convert", "-o", "reference.png"], input=data, check=True)
    return pixels("reference.png", "RGBA")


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
    svg(HALF, before="<!--" + " a licence" * 3000 + "-->"),
    svg(HALF, before="<?xml version='1.0' encoding='UTF-16'?>").decode().encode("utf-16"),
    svg(HALF, before="\ufeff").decode().encode("utf-16-be"),
    gzip.compress(svg(HALF).decode().encode("utf-16")),
    svg(f"<switch>{HTML % 'requiredExtensions=%r' % 'urn:x'}{HALF}</switch>"),
    svg(f'<a xlink:href="page.html">{HALF}</a><g data-note="mail@example.org" fill="url( #g)"/>'),
], ids=range(15))
def test_it_is_sharp_at_any_size(data):
    assert difference(read(data), left_half(40, 20)) == 0
    assert difference(read(data, size=(1002, 501)), left_half(1002, 501)) == 0


@pytest.mark.parametrize("size, shape", [
    ('width="50.8mm" height="25.4mm" viewBox="0 0 40 20"', (96, 192)),
    ('width="2in" viewBox="0 0 40 20"', (96, 192)),
    ('width="8em" viewBox="0 0 40 20"', (48, 96)),
    ('width="72pt" height="3pc"', (48, 96)),
    ('viewBox="0 0 1 0.5"', (1, 2)),
    ('viewBox="0 0 400000 200000"', (8192, 16384)),
    ("", (20, 20)),
])
def test_its_own_size(size, shape):
    got = read(svg(HALF, size), window=(0, 0, 200, 200))
    assert got.shape[:2] == tuple(np.minimum(shape, 200))


def test_a_drawing_with_no_size_is_not_stretched():
    got = read(svg(HALF + '<rect x="39" width=".5" height="20" opacity=".001"/>', ""))
    assert difference(got, left_half(40, 20)) == 0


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


@pytest.mark.parametrize("encoding, text", [
    ("windows-1252", "5 \u20ac"), ("ISO-8859-15", "5 \u20ac"), ("KOI8-R", "\u0416\u0443\u043a"),
    ("Shift_JIS", "\u0416\u03a9"), ("UTF-16", "5 \u20ac"),
])
def test_text_is_the_same_in_any_encoding(encoding, text):
    plain = svg(f'<text y="15" font-family="DejaVu Sans">{text}</text>')
    data = (f'<?xml version="1.0" encoding="{encoding}"?>' + plain.decode()).encode(encoding)
    assert difference(read(data)[..., 3], reference(plain)[..., 3]) == 0


@pytest.mark.parametrize("language", ["C", "de_DE.UTF-8", "fr_FR", "german"])
def test_a_switch_takes_the_users_language(language, monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, language)
    data = svg('<switch><rect systemLanguage="de" width="9" height="9"/>'
               f'<rect systemLanguage="fr" width="5" height="5"/>{HALF}</switch>')
    assert difference(read(data), reference(data)) == 0


@pytest.fixture(params=[0o755, 0o700], ids=["open", "private"])
def home(request, monkeypatch):
    """A user's folder, in which the only font is a link to a file beside some notes."""
    font = subprocess.check_output(["fc-match", "-f", "%{file}", "DejaVu Sans"], text=True)
    with tempfile.TemporaryDirectory() as top:
        os.chmod(top, request.param)
        os.mkdir(f"{top}/fonts")
        shutil.copy(font, f"{top}/a.ttf")
        os.symlink("../a.ttf", f"{top}/fonts/a.ttf")
        Path(top, "notes").write_text("private")
        os.symlink("../notes", f"{top}/fonts/notes")
        Path("fonts.conf").write_text(
            f"<fontconfig><dir>{top}/fonts</dir><cachedir>{top}/cache</cachedir></fontconfig>")
        monkeypatch.setenv("FONTCONFIG_FILE", os.path.abspath("fonts.conf"))
        monkeypatch.setenv("HOME", top)
        yield Path(top)


def needs_landlock():
    create_ruleset, version = 444, 1
    if ctypes.CDLL(None).syscall(create_ruleset, None, 0, version) < 0:
        pytest.skip("this kernel has no Landlock")


def test_a_font_may_be_a_link_into_another_folder(home):
    if not os.geteuid() and not home.stat().st_mode & 0o001:
        needs_landlock()
    data = svg('<text y="15">Room</text>')
    expected = reference(data)[..., 3]
    assert expected.any() and difference(read(data)[..., 3], expected) == 0


@pytest.mark.parametrize("name", ["a.ttf", "notes", "fonts/notes", "."])
def test_the_sandbox_opens_the_font_and_nothing_beside_it(home, name):
    needs_landlock()
    if "sanitized" in str(BUILD):
        pytest.skip("a sanitizer cannot work inside the sandbox")
    Path("a.svg").write_bytes(svg(HALF))
    with open("a.svg") as file:
        done = subprocess.run(
            [max(BUILD.glob("converters/svg-*")), str(100 * MIB)], stdin=file, capture_output=True,
            env={**os.environ, "LD_PRELOAD": BUILD / "tests/cli/reach.so", "REACH": home / name})
    assert done.stderr == b"read=%d write=0 socket=0" % (name == "a.ttf")


@pytest.mark.parametrize("has_type", [True, False])
@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "svg+xml", "bmp", "tiff"])
def test_a_picture_inside_it_is_shown(kind, has_type):
    data = (svg('<rect width="40" height="20" fill="blue"/>') if kind == "svg+xml"
            else encode(Image.new("RGB", (40, 20), "blue"), kind))
    data = svg(embedded(data, f"image/{kind}" * has_type))
    # Which of the rarer kinds librsvg loads depends on its version.
    if kind in ("png", "jpeg", "gif") or reference(data).any():
        assert difference(read(data)[10, 20], np.array(BLUE)) <= 2
    else:
        assert not read(data, warning="embedded picture").any()


def test_a_picture_inside_it_that_is_too_large_is_not_left_out():
    data = encode(Image.new("1", (9000, 9000)), "png")
    done = attempt(svg(embedded(data, "image/png")), memory_limit=MIB)
    assert b"memory" in done.stderr and done.returncode


SHADOW = 'dx="20" dy="0" stdDeviation="0"'
AREA = 'id="f" filterUnits="userSpaceOnUse" x="0" y="0" width="40" height="20"'


@pytest.mark.parametrize("is_inner", [False, True])
@pytest.mark.parametrize("steps", [
    f'<feDropShadow {SHADOW} flood-color="blue"/>',
    f'<style>.s {{flood-color: blue}}</style><feDropShadow {SHADOW} class="s"/>',
    f'<feFlood/><feDropShadow in="SourceGraphic" {SHADOW} style="flood-color:blue" result="r"/>'
    '<feFlood/><feOffset in="r"/>',
    f'<feDropShadow {SHADOW.replace("20", "10")} flood-color="blue"/>' * 2,
], ids=range(4))
def test_a_shape_is_drawn_over_its_shadow(steps, is_inner):
    data = svg(f'<filter {AREA}>{steps}</filter><g filter="url(#f)">{HALF}</g>')
    expected = left_half(40, 20)
    expected[:, 20:] = BLUE
    assert difference(read(svg(embedded(data, "image/svg+xml")) if is_inner else data),
                      expected) == 0


def test_a_shadow_is_a_gaussian_blur():
    got = read(svg(f'<filter {AREA}><feDropShadow dx="6" flood-opacity=".5"/></filter>'
                   f'<g filter="url(#f)">{HALF}</g>'), size=(160, 80))
    beyond = (np.arange(80, 160) + 0.5) / 4 - 26
    assert difference(got[48, 80:, 3],
                      np.array([math.erfc(x / 2 / 2 ** 0.5) for x in beyond]) / 4 * 255) <= 4
    assert (got[:, :80] == RED).all()


LACKS = {
    "HTML": HTML % "",
    "text on a path": '<text><textPath xlink:href="#p">Room 4</textPath></text>',
    "flowed text": "<flowRoot><flowPara>Room 4</flowPara></flowRoot>",
    "own font": "<style>@font-face {font-family: A; src: url(data:font/woff2;base64,)}</style>",
    "mesh": "<meshgradient/>",
    "embedded picture": embedded(b"\x89PNG and no more", "image/png"),
    "another picture": '<filter><feImage href="a.png"/></filter>',
    "another file": '<use xlink:href="a.svg#a"/>',
}


@pytest.mark.parametrize("name", LACKS)
def test_what_cannot_be_drawn_is_named_in_one_warning(name):
    for data in svg(HALF + LACKS[name]), gzip.compress(svg(HALF + "".join(LACKS.values()))):
        assert difference(read(data, warning=name), left_half(40, 20)) == 0


@pytest.mark.parametrize("data, code", [
    (svg(HALF)[:-3], CORRUPT),
    (gzip.compress(svg(HALF * 9000))[:-40], CORRUPT),
    (svg("<x:g/>"), CORRUPT),
    (svg(HALF, 'width="0" height="0"'), NOT_PICTURE),
    (b'<page xmlns:svg="http://www.w3.org/2000/svg"><svg:svg/></page>', NOT_PICTURE),
    (svg(HALF, before='<?xml version="1.0" encoding="x-unheard-of"?>'), UNSUPPORTED),
], ids=range(6))
def test_only_damage_is_called_damage(data, code):
    assert ("damaged" in refused(data, code)) == (code == CORRUPT)


def test_it_reads_no_other_file_and_no_address():
    Image.new("RGB", (40, 20), "blue").save("other.png")
    Path("other.css").write_text("rect {fill: blue}")
    Path("other.xml").write_text('<rect width="40" height="20" fill="blue"/>')
    Path("other.svg").write_bytes(svg('<rect id="a" width="40" height="20" fill="blue"/>'))
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = ["", f"{Path.cwd()}/", f"file://{Path.cwd()}/",
                  "http://127.0.0.1:%d/" % server.getsockname()[1]]
        for place in places:
            data = svg(f'<style>@import "{place}other.css";</style>{HALF}&other;'
                       f'<image width="40" height="20" xlink:href="{place}other.png"/>',
                       before=f'<!DOCTYPE svg [<!ENTITY other SYSTEM "{place}other.xml">]>')
            got = read(data.replace(b"&other;", b""), warning="links to another picture")
            assert difference(got, left_half(40, 20)) == 0
            for reader in [
                data,
                svg(f'{HALF}<use xlink:href="{place}other.svg#a"/>'),
                svg(f'{HALF}<include xmlns="http://www.w3.org/2001/XInclude" '
                    f'href="{place}other.svg"/>'),
                svg(HALF, before=f'<?xml-stylesheet type="text/css" href="{place}other.css"?>'),
                svg(f'{HALF}<image width="40" height="20" xlink:href="{place}other.png"/>'),
                # A shadow has the XML written anew, with its entities filled in.
                svg(f"{HALF}&other;<filter><feDropShadow/></filter>",
                    before=f'<!DOCTYPE svg SYSTEM "{place}other.dtd" '
                           f'[<!ENTITY other SYSTEM "{place}other.xml">]>'),
            ]:
                for outer in reader, svg(embedded(reader, "image/svg+xml")):
                    done = attempt(outer)
                    assert 0xff0000ff not in np.frombuffer(done.stdout, "u4")
                    assert done.stderr.count(b"\n") == 1 and b"damaged" not in done.stderr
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
