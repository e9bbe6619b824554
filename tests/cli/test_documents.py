# SPDX-License-Identifier: MIT
"""Documents and videos, which are left among slides and cannot be shown."""
import io
import os
import struct
import zipfile
from pathlib import Path

import pytest
from command import pixels, refusal, run
from PIL import Image
from samples import encode


def archive(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as packed:
        for name, text in members.items():
            packed.writestr(name, text)
    return data.getvalue()


def iso_media(brand):
    return struct.pack(">I4s4s4x4s", 20, b"ftyp", brand, b"isom") + b"\0\0\0\x08mdat"


PACKET = b"\x47\x1f\xff\x10" + b"\xff" * 184
FILES = {
    "a.pdf": (encode(Image.new("RGB", (8, 8)), "PDF"), "pdftoppm"),
    "a.eps": (encode(Image.new("RGB", (8, 8)), "EPS"), "gs "),
    "a.pptx": (archive({"[Content_Types].xml": "<Types/>", "ppt/presentation.xml": ""}), "soffice"),
    "a.docx": (archive({"_rels/.rels": "", "word/document.xml": ""}), "soffice"),
    "a.odp": (archive({"mimetype": "application/vnd.oasis.opendocument.presentation"}), "soffice"),
    "a.ppt": (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504), "soffice"),
    "a.mp4": (iso_media(b"mp42"), "ffmpeg"),
    "a.MOV": (iso_media(b"qt  "), "ffmpeg"),
    "a.mov": (b"\0\0\0\x08wide\0\0\0\x08mdat", "ffmpeg"),
    "a.mkv": (b"\x1a\x45\xdf\xa3\x8b\x42\x82\x88matroska", "ffmpeg"),
    "a.webm": (b"\x1a\x45\xdf\xa3\x87\x42\x82\x84webm", "ffmpeg"),
    "a.avi": (b"RIFF\x04\0\0\0AVI ", "ffmpeg"),
    "a.wmv": (bytes.fromhex("3026b2758e66cf11a6d900aa0062ce6c"), "ffmpeg"),
    "a.mpg": (b"\0\0\1\xba\x44" + bytes(9), "ffmpeg"),
    "a.mts": ((bytes(4) + PACKET) * 10, "ffmpeg"),
}


@pytest.fixture(autouse=True)
def slides():
    os.mkdir("slides")
    Image.new("RGB", (8, 8), "blue").save("slides/b.png")


def show_slides():
    done = run("show", "slides", "--size", "8x8", "-o", "x.ppm")
    assert done.returncode == 0 and (pixels("x.ppm") == (0, 0, 255)).all()
    return done.stderr.decode().splitlines()


@pytest.mark.parametrize("name", FILES)
def test_one_line_says_how_to_convert_it(name):
    data, tool = FILES[name]
    path = Path("slides", name)
    path.write_bytes(data)
    line, = show_slides()
    assert name in line and tool in line
    assert refusal("show", path, "-o", "y.png").strip() == line
    done = run("prerender", path, ".")
    assert (done.returncode, done.stderr) == (0, b"") and Path(name).read_bytes() == data


def test_what_nobody_meant_to_show_gets_no_line():
    for name, data in {
        "Thumbs.db": FILES["a.ppt"][0], "a.zip": archive({"a.txt": ""}), "a.txt": b"notes",
        "a.m4a": iso_media(b"M4A "), "a.xml": b"<!--" + b" a licence" * 1000 + b"--><list/>",
    }.items():
        Path("slides", name).write_bytes(data)
    assert show_slides() == []
