# SPDX-License-Identifier: MIT
"""What scenes learn from a real screen, and what they need of a bare initramfs."""

import numpy as np
import pytest

from guest import Guest, eventually, needs_kernel, rendered

pytestmark = needs_kernel("6.1")


@pytest.fixture(scope="module")
def booted():
    with Guest("6.1", "bochs") as guest:
        yield guest


def test_text_needs_no_fonts_on_the_system(guest):
    scene = 'text "Grüße © Привет Γειά" 50% 50% white size=8% anchor=center\npresent\n'
    program = guest.start("scanout draw -")
    program.send(scene)
    guest.expect(rendered("draw -", guest.size, scene))
    assert program.log() == ""


def test_the_gamut_and_the_connector_are_the_screens(guest):
    edid = bytes.fromhex(guest.check("xxd -p /sys/class/drm/card0-Virtual-1/edid"))
    low = int.from_bytes(edid[25:27], "big")
    gamut = ",".join("%.4f" % ((edid[27 + i] * 4 + (low >> 14 - 2 * i & 3)) / 1024 + 1e-9)
                     for i in range(6))
    scene = 'text "%s %s" 0 0 white\npresent\n'
    program = guest.start("scanout draw -")
    program.send(scene % ("${screen.connector}", "${screen.gamut}"))
    guest.expect(rendered("draw -", guest.size, scene % ("Virtual-1", gamut)))


def test_the_bouncing_sprite_leaves_no_trail(guest):
    program = guest.start("bounce logo.png")
    places = set()

    def has_travelled():
        screen = guest.screenshot()
        rows, columns = np.nonzero((screen != (13, 16, 32)).any(axis=2))
        if len(rows) and np.ptp(rows) < 128 and np.ptp(columns) < 128:
            places.add((rows.min(), columns.min()))
        return len(places) > 20
    eventually(has_travelled, "the sprite did not move, or left a trail")
    program.stop()
