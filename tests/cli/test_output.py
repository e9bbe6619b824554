# SPDX-License-Identifier: MIT
import io
import os
import resource
import signal
from pathlib import Path

import numpy as np
import pytest
from command import difference, pixels, refusal, run
from PIL import Image

SCENE = b"background #204060\nrect 0 0 50% 100% #ff8000\n"


@pytest.mark.parametrize("name, kind, tolerance", [
    ("a.png", "PNG", 0), ("a.ppm", "PPM", 0), ("a.jpg", "JPEG", 2), ("A.JPEG", "JPEG", 2),
    ("-", "PNG", 0),
])
def test_each_type_is_rgb(name, kind, tolerance):
    done = run("draw", "-", "--size", "32x8", "-o", name, stdin=SCENE)
    file = io.BytesIO(done.stdout if name == "-" else Path(name).read_bytes())
    assert (Image.open(file).format, Image.open(file).mode) == (kind, "RGB")
    expected = np.array([[(255, 128, 0)] * 16 + [(32, 64, 96)] * 16] * 8)
    assert difference(pixels(file), expected) <= tolerance


def test_the_default_size_is_1080p():
    run("draw", "-", "-o", "a.ppm")
    assert Image.open("a.ppm").size == (1920, 1080)


def fill_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


@pytest.mark.parametrize("verb, how, cause", [
    (("show", "missing.png"), {}, "missing.png: cannot open it: No such file"),
    (("show", "-"), {"stdin": b"\x89PNG\r\n\x1a\n\0\0"}, "standard input: this PNG is cut"),
    (("draw", "missing"), {}, "missing: cannot open it: No such file"),
    (("draw", "."), {}, ".: cannot read it: Is a directory"),
    (("draw", "-"), {"stdin": SCENE + b"present\nwrong\n"}, "standard input:4: unknown"),
    (("draw", "-"), {"stdin": b"\nimage no.png 0 0"}, "standard input:2: no.png: cannot open"),
    (("draw", "-"), {"stdin": SCENE, "preexec_fn": fill_disk}, "old.png: cannot write it"),
])
def test_a_failure_leaves_the_old_file(monkeypatch, tmp_path_factory, verb, how, cause):
    # Under `make coverage`, the limit on a file's size would cut the counters' files short too.
    monkeypatch.setenv("GCOV_PREFIX", str(tmp_path_factory.mktemp("counters")))
    monkeypatch.setenv("GCOV_ERROR_FILE", "/dev/null")
    Path("old.png").write_text("precious")
    assert cause in refusal(*verb, "-o", "old.png", **how)
    assert os.listdir() == ["old.png"] and Path("old.png").read_text() == "precious"


def test_a_missing_folder_is_named():
    assert "no/a.png: cannot write it: No such file" in refusal("draw", "-", "-o", "no/a.png")


def test_replacing_keeps_a_link_and_the_permissions():
    Path("real.ppm").touch(0o640)
    Path("link.ppm").symlink_to("real.ppm")
    run("draw", "-", "--size", "2x2", "-o", "link.ppm", stdin=SCENE)
    assert Path("link.ppm").is_symlink() and Image.open("real.ppm").size == (2, 2)
    assert Path("real.ppm").stat().st_mode & 0o777 == 0o640


def test_a_pipe_is_written_into():
    os.mkfifo("pipe.ppm")
    reader = os.open("pipe.ppm", os.O_RDONLY | os.O_NONBLOCK)
    run("draw", "-", "--size", "1x1", "-o", "pipe.ppm", stdin=b"background red")
    assert os.read(reader, 100) == b"P6\n1 1\n255\n\xff\0\0"
    os.close(reader)
