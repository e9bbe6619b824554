# SPDX-License-Identifier: MIT
"""`scanout show` on a screen: keys from the console, fades, animations and a watched folder."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from guest import Guest, eventually, files, matches, needs_kernel

pytestmark = needs_kernel("6.1")
WIDTH, HEIGHT = 1280, 800


@pytest.fixture(scope="module")
def booted():
    with Guest("6.1", "bochs") as guest:
        yield guest


def picture(name):
    return np.asarray(Image.open(files() / name))


def on_screen(pixels, width, height, left=None, top=None):
    """Enlarged by the nearest pixel, and centred unless its corner is given."""
    left = (WIDTH - width) // 2 if left is None else left
    top = (HEIGHT - height) // 2 if top is None else top
    y, x = np.mgrid[-top:HEIGHT - top, -left:WIDTH - left]
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    rows, columns = pixels.shape[:2]
    return pixels[y * rows // height % rows, x * columns // width % columns] * inside[..., None]


def flat(color):
    return np.full((HEIGHT, WIDTH, 3), color, np.uint8)


def put(guest, path, *colors, kind="PNG", **how):
    frames = [Image.new("RGB", (8, 5), color) for color in colors]
    file = io.BytesIO()
    frames[0].save(file, kind, append_images=frames[1:], save_all=len(frames) > 1, **how)
    guest.check(f"echo {base64.b64encode(file.getvalue()).decode()} | base64 -d >{path}")


def test_keys(guest):
    a, b = picture("a.png"), picture("b.png")
    before = guest.check("md5sum a.png b.png")
    program = guest.start("sh -c 'exec scanout show a.png b.png --filter nearest <&-'")
    guest.expect(on_screen(a, 1200, 800))
    for keys, screen in [
        ("spc", on_screen(b, 1200, 800)),
        ("pgup", on_screen(a, 1200, 800)),
        ("s", on_screen(a, 300, 200)),
        ("shift-equal shift-equal", on_screen(a, 600, 400)),
        ("minus minus r", on_screen(np.rot90(a, -1), 200, 300)),
        ("l l", on_screen(np.rot90(a, 1), 200, 300)),
        ("r 8 0 0 s", on_screen(a, 2400, 1600)),
        ("right down", on_screen(a, 2400, 1600, -560 - 160, -400 - 100)),
        ("home", on_screen(a, 2400, 1600, -720, 0)),
        ("end left left left left left left", on_screen(a, 2400, 1600, 0, -800)),
        ("a", on_screen(a, 1200, 800)),
        ("right", on_screen(b, 1200, 800)),
        ("1 g", on_screen(a, 1200, 800)),
    ]:
        for key in keys.split():
            guest.key(key)
        guest.expect(screen)
    program.expect_idle()
    guest.key("esc")
    assert program.wait() == 0 and guest.check("md5sum a.png b.png") == before
    guest.expect_console()


def test_the_status_line_and_the_help_come_and_go(guest):
    plain = on_screen(picture("a.png"), 1200, 800)
    guest.start("scanout show a.png --filter nearest")
    for key, inside, outside in ("v", np.s_[770:], np.s_[:750]), ("h", np.s_[400], np.s_[:60]):
        guest.expect(plain)
        guest.key(key)
        eventually(lambda: guest.screenshot()[inside].mean() < plain[inside].mean() * 0.7, key)
        assert matches(guest.screenshot()[outside], plain[outside])
        guest.key(key)
    guest.expect(plain)


def test_a_slideshow_fades_and_pauses(guest):
    put(guest, "/tmp/red", "red"), put(guest, "/tmp/blue", "blue")
    program = guest.start("scanout show /tmp/red /tmp/blue --interval 1 --fade 2")
    guest.expect(flat((255, 0, 0)))

    def is_mixed():
        red, green, blue = guest.screenshot()[0, 0].astype(int)
        assert green == 0 and abs(red + blue - 255) <= 1
        return red and blue
    eventually(is_mixed, "there was no fade")
    guest.key("p")
    program.expect_idle()
    # On a busy host, the fade that was caught may be the one back to red.
    color = tuple(guest.screenshot()[0, 0])
    assert color in ((0, 0, 255), (255, 0, 0))
    guest.expect_steady(flat(color), 2)
    guest.key("p")
    guest.expect(flat(color[::-1]))


def test_an_animation_plays_to_its_last_frame_and_rests(guest):
    put(guest, "/tmp/a.gif", "red", "lime", "blue", kind="GIF", duration=[4000, 3000, 100])
    program = guest.start("scanout show /tmp/a.gif")
    for color in (255, 0, 0), (0, 255, 0), (0, 0, 255):
        guest.expect(flat(color))
    program.expect_idle()
    assert matches(guest.screenshot(), flat((0, 0, 255)))


def test_signage_keeps_the_last_good_picture(guest):
    guest.check("mkdir /tmp/signs")
    put(guest, "/tmp/signs/1.png", "red")
    program = guest.start("scanout show /tmp/signs")
    guest.expect(flat((255, 0, 0)))
    put(guest, "/tmp/signs/1.png", "lime")
    guest.expect_between(flat((255, 0, 0)), flat((0, 255, 0)))

    guest.check("head -c 3000 a.png >/tmp/signs/1.png")
    program.expect("1.png")
    guest.check("head -c 9000 a.png >/tmp/signs/1.png")
    guest.expect_steady(flat((0, 255, 0)))

    put(guest, "/tmp/signs/2.png", "blue")
    guest.check("rm /tmp/signs/1.png")
    guest.expect_between(flat((0, 255, 0)), flat((0, 0, 255)))
    guest.check("rm /tmp/signs/2.png")
    guest.expect_steady(flat((0, 0, 255)))
    program.stop()
    assert program.log().count("\n") == 1
