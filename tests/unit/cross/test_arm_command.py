# SPDX-License-Identifier: MIT
"""The command on ARM, under qemu-user: above all, times that do not fit in 32 bits."""
import os
import subprocess
from datetime import datetime
from pathlib import Path

import pytest
from command import BUILD, pixels
from PIL import Image

EMULATORS = {"arm64": "qemu-aarch64", "armhf": "qemu-arm"}


@pytest.fixture(params=EMULATORS)
def scanout(request):
    folder = BUILD / "arm" / request.param

    def run(*arguments):
        done = subprocess.run(
            [EMULATORS[request.param], "-L", folder / "system", folder / "scanout", *arguments,
             "--size", "8x8", "-o", "out.ppm"], stdin=subprocess.DEVNULL, capture_output=True,
            start_new_session=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, b"")
        return set(map(tuple, pixels("out.ppm").reshape(-1, 3)))
    return run


def picture(path, color, year):
    Path(path).parent.mkdir(exist_ok=True)
    Image.new("RGB", (8, 8), color).save(path)
    os.utime(path, (datetime(year, 6, 15).timestamp(),) * 2)


@pytest.mark.parametrize("named", ["folder", "folder/a.png"])
def test_a_picture_dated_2040_is_shown(scanout, named):
    picture("folder/a.png", "red", 2040)
    assert scanout("show", named) == {(255, 0, 0)}


def test_a_scene_is_given_that_date(scanout):
    picture("a.png", "red", 2040)
    picture("2040-06-15.png", "lime", 2020)
    Path("a.scene").write_text("image ${picture.date}.png 0 0\n")
    assert scanout("show", "a.png", "--scene", "a.scene") == {(0, 255, 0)}
