# SPDX-License-Identifier: MIT
"""Runs the command, always in memory and away from any terminal."""
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SCANOUT_BUILD", ROOT / "build"))
SCANOUT = BUILD / "scanout"


def run(*arguments, stdin=b"", **how):
    return subprocess.run([SCANOUT, *map(str, arguments)], input=stdin, capture_output=True,
                          timeout=120, start_new_session=True, **how)


def start(*arguments, **how):
    how.setdefault("stdin", subprocess.PIPE)
    return subprocess.Popen([SCANOUT, *map(str, arguments)], stderr=subprocess.PIPE,
                            start_new_session=True, **how)


def pixels(path, mode="RGB"):
    return np.asarray(Image.open(path).convert(mode)).astype(int)


def render(*arguments, size, **how):
    done = run(*arguments, "--size", "%dx%d" % size, "-o", "frame.ppm", **how)
    assert (done.returncode, done.stderr) == (0, b"")
    return pixels("frame.ppm")


def draw(scene, *arguments, size):
    Path("test.scene").write_text(scene)
    return render("draw", "test.scene", *arguments, size=size)


def refusal(*arguments, status=1, **how):
    """The one line that a failure prints."""
    done = run(*arguments, **how)
    assert (done.returncode, done.stdout) == (status, b""), done.stderr
    assert done.stderr.count(b"\n") == 1, done.stderr
    return done.stderr.decode()


def random_picture(path, width, height, mode="RGBA"):
    """Saves and returns noise in which a third of the alphas are 0 and a third 255."""
    generator = np.random.default_rng(width * 1000 + height)
    values = generator.integers(0, 256, (height, width, len(mode)))
    if mode == "RGBA":
        values[..., 3] = np.clip(generator.integers(-255, 511, (height, width)), 0, 255)
    Image.fromarray(values.astype("u1"), mode).save(path)
    return values


def over(rgba, background, opacity=1):
    return background + (rgba[..., :3] - background) * (rgba[..., 3:] / 255 * opacity)


def difference(got, expected):
    assert got.shape == expected.shape
    return np.abs(got - expected).max()
