# SPDX-License-Identifier: MIT
"""The library's paths beside librsvg's: real icons, and seeded strokes with every kind of pen."""
import io
import pathlib
import random
import subprocess
from xml.etree import ElementTree

import numpy
import pytest
from PIL import Image

from command import BUILD

ICONS = pathlib.Path("/usr/share/bootstrap-icons/svg")
SVG = "{http://www.w3.org/2000/svg}"
CAPS, JOINS = ["butt", "round", "square"], ["miter", "round", "bevel"]
COLUMNS = 20


def line_of(x, y, scale, style):
    """A path's SVG attributes, as the input of tests/unit/pictures/paths.c."""
    lengths = [style.get("stroke-dashoffset", 0), *style.get("stroke-dasharray", "").split()]
    words = [x, y, scale, int(style.get("fill-rule") == "evenodd"),
             float(style.get("stroke-width", 0)) * scale,
             CAPS.index(style.get("stroke-linecap", "butt")),
             JOINS.index(style.get("stroke-linejoin", "miter")), style.get("stroke-miterlimit", 4),
             *(float(length) * scale for length in lengths), *style["d"].split()]
    return " ".join(map(str, words)) + "\n"


def draw_both(icons, side, size):
    """Our coverage and librsvg's, indexed by icon. An icon is a list of paths' attributes."""
    rows, cell = -(-len(icons) // COLUMNS), size + 4
    width, height = COLUMNS * cell, rows * cell
    sheet = ElementTree.Element("svg", xmlns=SVG[1:-1], width=str(width), height=str(height))
    lines = []
    for i, icon in enumerate(icons):
        x, y, scale = i % COLUMNS * cell + 2, i // COLUMNS * cell + 2, size / side
        for style in icon:
            ElementTree.SubElement(sheet, "path", {name: str(style[name]) for name in style},
                                   transform=f"translate({x} {y}) scale({scale})")
            lines.append(line_of(x, y, scale, style))
    ours = subprocess.run([BUILD / "tests/unit/pictures/paths", str(width), str(height)],
                          input="".join(lines).encode(), stdout=subprocess.PIPE, check=True).stdout
    png = subprocess.run(["rsvg-convert"], input=ElementTree.tostring(sheet),
                         stdout=subprocess.PIPE, check=True).stdout
    theirs = Image.open(io.BytesIO(png)).convert("RGBA").getchannel("A").tobytes()
    return [numpy.frombuffer(pixels, numpy.uint8).astype(numpy.int16)
            .reshape(rows, cell, COLUMNS, cell).swapaxes(1, 2).reshape(-1, cell, cell)[:len(icons)]
            for pixels in (ours, theirs)]


def differences(ours, theirs):
    """For each icon: the mean over the pixels on its edges, and the worst."""
    off = abs(ours - theirs)
    edges = ((ours % 255 > 0) | (theirs % 255 > 0)).sum(axis=(1, 2))
    return off.sum(axis=(1, 2)) / numpy.maximum(edges, 1), off.max(axis=(1, 2))


def plain_paths(file):
    root = ElementTree.parse(file).getroot()
    plain = root.get("viewBox") == "0 0 16 16" and all(
        child.tag == SVG + "path" and set(child.keys()) <= {"d", "fill-rule"} for child in root)
    return [child.attrib for child in root] if plain else None


@pytest.mark.skipif(not ICONS.is_dir(), reason="the package bootstrap-icons is not installed")
@pytest.mark.parametrize("size", [16, 37, 96])
def test_real_icons_agree_with_librsvg(size):
    icons = list(filter(None, map(plain_paths, sorted(ICONS.glob("*.svg"))[size % 3::3])))
    ours, theirs = draw_both(icons, 16, size)
    means, worst = differences(ours, theirs)
    assert len(icons) > 300 and theirs.any(axis=(1, 2)).all()
    assert means.mean() < 5 and means.max() < 16
    assert numpy.percentile(worst, 95) < 48


def random_stroke(rng):
    """The curves are gentle beside the pen, since renderers differ on what a cusp should get."""
    def near(x, y):
        return f"{x + rng.uniform(-5, 5):.2f} {y + rng.uniform(-5, 5):.2f} "

    data = ("M" + near(18, 18) + "C" + near(35, 10) + near(60, 28) + near(80, 18) +
            "Q" + near(65, 50) + near(80, 80) + "A45 35 20 0 1 " + near(30, 72) +
            rng.choice(["", "L" + near(48, 48), "Z"]))
    dashes = [rng.uniform(7, 20) for _ in range(rng.randrange(4))]
    return [{"d": data, "fill": "none", "stroke": "black", "stroke-width": rng.uniform(1, 6),
             "stroke-linecap": rng.choice(CAPS), "stroke-linejoin": rng.choice(JOINS),
             "stroke-miterlimit": rng.choice([1.2, 4]), "stroke-dashoffset": rng.uniform(0, 50),
             "stroke-dasharray": " ".join(map(str, dashes))}]


def test_stroked_and_dashed_curves_agree_with_librsvg():
    rng = random.Random(1)
    means, worst = differences(*draw_both([random_stroke(rng) for _ in range(200)], 100, 100))
    assert means.mean() < 6 and means.max() < 16
    assert numpy.percentile(worst, 95) < 128
