# SPDX-License-Identifier: MIT
"""The splash on real outputs, with no systemd."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from guest import Guest, eventually, matches, needs_kernel

pytestmark = needs_kernel("6.12")
RED, BLUE = (255, 0, 0), (0, 0, 255)
SECOND = {"head": 1}


@pytest.fixture(scope="module")
def booted():
    with Guest("6.12", "virtio", append="video=Virtual-2:800x600e") as guest:
        yield guest


def start_splash(guest, arguments=""):
    program = guest.start(f"scanout splash {arguments}", "setsid")
    eventually(lambda: guest.run("scanout ctl ping")[0] == 0, program.log)
    return program


def test_a_screenshot_is_the_screen_and_one_connector_can_change_alone(guest):
    start_splash(guest, "a.png")
    guest.check("scanout ctl progress 40; scanout ctl message Hello")
    png = base64.b64decode(guest.check("scanout ctl screenshot - | base64"))
    guest.expect(first := np.asarray(Image.open(io.BytesIO(png))))
    guest.check("echo background blue >/tmp/blue; scanout ctl load /tmp/blue --connector Virtual-2")
    guest.expect(np.full((600, 800, 3), BLUE, np.uint8), **SECOND)
    guest.expect_steady(first, 0.2)


@pytest.mark.parametrize("degrees, x, y", [(0, 630, 200), (90, 900, 395)])
def test_the_firmwares_logo_stays_where_it_was(guest, degrees, x, y):
    """Firmware centres it from left to right, as the panel is mounted."""
    logo, file = Image.new("RGB", (20, 10), RED), io.BytesIO()
    logo.paste(BLUE, (0, 0, 4, 4))
    logo.save(file, "BMP")
    guest.check("mount -t tmpfs none /sys/firmware; mkdir -p /sys/firmware/acpi/bgrt; "
                f"cd /sys/firmware/acpi/bgrt; echo {file.getvalue().hex()} | xxd -r -p >image; "
                f"echo 1 >status; echo {x} >xoffset; echo {y} >yoffset")
    start_splash(guest, f"--rotate {degrees} --connector Virtual-1")
    eventually(lambda: matches(guest.screenshot()[y:y + 10, x:x + 20], np.asarray(logo)),
               "the logo is not there")
    guest.check("umount /sys/firmware")
