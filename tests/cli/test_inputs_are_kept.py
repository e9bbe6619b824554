# SPDX-License-Identifier: MIT
"""No verb writes over a file that it reads, and what it writes is what the name says."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from command import SCANOUT, difference, needs, pixels, random_picture, refusal, run
from PIL import Image
from test_needs import copy_files

SVG = ('<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2">'
       '<rect width="4" height="2" fill="red"/></svg>')


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("output", ["d/p.png", "./d/../d/p.png", "soft.png", "hard.png"])
@pytest.mark.parametrize("verb", [
    "show d/p.png", "show a.png d/p.png", "show d", "show . --recursive", "show --list list",
    "show a.png --scene scene", "show d --once", "show --stream d/p.png", "show -",
    "show --stream -", "draw scene", "draw scene --watch --duration 0.2", "splash d/p.png",
    "splash scene", "splash --config conf",
])
def test_an_input_is_not_the_output(verb, output):
    os.mkdir("d")
    for name in "a.png", "d/0.png", "d/p.png":
        random_picture(name, 5, 4)
    os.symlink("d/p.png", "soft.png"), os.link("d/p.png", "hard.png")
    Path("list").write_text("a.png\nd/p.png\n")
    Path("scene").write_text("image d/p.png 0 0")
    Path("conf").write_text(f"theme = {Path.cwd()}/d/p.png")
    before = snapshot()
    with open("d/p.png") as stdin:
        done = subprocess.run([SCANOUT, *verb.split(), "--size", "8x8", "-o", output], stdin=stdin,
                              capture_output=True, timeout=60, start_new_session=True)
    assert done.returncode == 1 and b"would be lost" in done.stderr
    assert snapshot() == before


def test_a_piped_scene_cannot_name_the_output():
    random_picture("p.png", 5, 4)
    before = snapshot()
    assert "would be lost" in refusal("draw", "-", "-o", "p.png", stdin=b"image p.png 0 0")
    assert snapshot() == before


@pytest.mark.parametrize("file, copy, cause", [
    ("logo.svg", "logo.svg", "would be lost"), ("logo.svg", "link.png", "would be lost"),
    ("logo.svg", ".", "would be lost"), ("a.tif", "b.tif", "end the name in .png"),
    ("a.png", "b.png", "would be lost"), ("notes", "c.png", "not a picture"),
])
def test_prerender_loses_no_file(file, copy, cause):
    Path("logo.svg").write_text(SVG), Path("notes").write_text("notes")
    os.symlink("logo.svg", "link.png")
    for width, name in enumerate(["a.tif", "b.tif", "a.png", "b.png"], 1):
        random_picture(name, width, 4)
    before = snapshot()
    assert cause in refusal("prerender", file, copy)
    assert snapshot() == before


@pytest.mark.parametrize("file", ["a.png", "a.bmp", "a.tif"])
@pytest.mark.parametrize("copy, kind", [("b.png", "PNG"), ("b.JPG", "JPEG"), ("b.ppm", "PPM")])
def test_prerender_writes_what_the_name_says(file, copy, kind):
    Image.new("RGB", (16, 8), "teal").save(file)
    assert run("prerender", file, copy).returncode == 0
    assert Image.open(copy).format == kind and difference(pixels(copy), pixels(file)) <= 2
    assert (file, copy) != ("a.png", "b.png") or Path(copy).read_bytes() == Path(file).read_bytes()


@pytest.mark.skipif(not shutil.which("strace"), reason="it needs strace")
@pytest.mark.parametrize("verb", ["show a.png -o b.png", "prerender a.png b.png"])
def test_the_bytes_reach_the_disk_before_the_name_does(verb):
    random_picture("a.png", 5, 4)
    subprocess.run(["strace", "-fo", "calls", "-e", "trace=fsync,/^rename", SCANOUT, *verb.split()],
                   env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}, check=True)
    assert re.findall(r"(fsync|rename)\w*\(", Path("calls").read_text()) == [
        "fsync", "rename", "fsync"]


@needs("SVG")
def test_the_initramfs_hooks_fail_where_no_converter_runs(monkeypatch):
    os.mkdir("etc")
    Path("etc/logo.svg").write_text(SVG)
    Path("etc/splash.conf").write_text("theme = logo.svg\n")
    assert copy_files("good")[0].returncode == 0
    assert Image.open(f"good{Path.cwd()}/etc/logo.svg").format == "PNG"
    assert Path(f"good{Path.cwd()}/etc/splash.conf").read_text() == "theme = logo.svg\n"
    monkeypatch.setenv("SCANOUT_CONVERTERS", "nowhere")
    done, _ = copy_files("bad")
    assert done.returncode == 1 and b"logo.svg cannot go into the initramfs" in done.stderr
