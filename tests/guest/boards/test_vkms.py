# SPDX-License-Identifier: MIT
"""vkms has a real vblank, overlays and a gamma table. Its screen is known by a checksum."""

import re
import zlib

import numpy as np
import pytest

from board import Pc
from guest import PATTERN, eventually, rendered

DEBUG = "/sys/kernel/debug/dri/0"


@pytest.fixture(scope="module")
def booted():
    """The kernel's console would tidy up after a master, so there is none."""
    with Pc("none", "drm_kms_helper.fbdev_emulation=0") as guest:
        guest.check("modprobe vkms enable_overlay=1 enable_cursor=1 && "
                    "mount -t debugfs none /sys/kernel/debug")
        yield guest


def checksum(picture):
    """As blend() in vkms_composer.c has it: a plain CRC-32 of ARGB at 16 bits a channel."""
    wide = np.insert(picture, 0, 255, axis=2).astype("<u2") * 257
    return zlib.crc32(wide.tobytes(), 0xffffffff) ^ 0xffffffff


def screen_checksum(guest):
    status, line = guest.run(f"timeout 10 head -n 1 {DEBUG}/crtc-0/crc/data")
    return None if status else int(line.split()[1], 16)


def expect(guest, picture):
    eventually(lambda: screen_checksum(guest) == checksum(picture), "it is not that picture")


@pytest.mark.parametrize("leftovers", ["overlay cursor", "gamma"])
def test_nothing_of_an_earlier_master_shows(guest, commits, leftovers):
    guest.start(f"litter /dev/dri/card0 {leftovers}").expect("ready")
    assert guest.planes_in_use() == (1 if leftovers == "gamma" else 3)
    if leftovers == "gamma":
        assert screen_checksum(guest) not in (None, checksum(np.full((768, 1024, 3), 255)))
    program = guest.start(f"{commits} scanout {PATTERN}")
    expect(guest, rendered(PATTERN, guest.size))
    assert guest.planes_in_use() == 1 and program.log() == ""


def test_flips_keep_pace_with_the_vblank(guest, commits):
    """The frames are one pixel each, so nothing but the vblank holds them back."""
    client = guest.start(f"{commits} client flip timed '*=a.png'")
    client.expect("frame ")
    periods = []

    def has_kept_pace():
        count = client.log().count("frame ")
        client.send("animate\n")
        client.expect("frame ", count + 30)
        times = [float(time) for time in re.findall(r"at (\S+)", client.log())[-25:]]
        periods.append(np.median(np.diff(times)) * 60)
        assert periods[-1] > 0.9, "frames came faster than the screen shows them"
        return periods[-1] < 1.1
    # A busy host makes a guest miss vblanks, so it may try again.
    eventually(has_kept_pace, lambda: f"vblanks for each frame: {periods}")
    client.expect_idle()
