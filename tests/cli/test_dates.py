# SPDX-License-Identifier: MIT
"""The day that a picture was taken, wherever its file keeps it."""
import struct
import subprocess
from pathlib import Path

import pytest
from command import difference, render
from PIL import Image, TiffImagePlugin
from samples import encode, noise, png_chunk, riff_chunk

RIGHT, WRONG = "2009:05:06 12:00:00", "2020:01:02 03:04:05"
CHANGED, XMP, CAMERA, TAKEN, DIGITIZED = 0x132, 0x2bc, 0x8769, 0x9003, 0x9004
ELEMENT = b"<photoshop:DateCreated>2009-05-06T12:00:00</photoshop:DateCreated>"
LATER = b'<rdf:Description xmp:CreateDate="2020-01-02"/>'

CASES = {
    "taken": ({CHANGED: WRONG, CAMERA: {TAKEN: RIGHT, DIGITIZED: WRONG}}, LATER),
    "digitized": ({CHANGED: WRONG, CAMERA: {TAKEN: "0000:00:00 00:00:00", DIGITIZED: RIGHT}}, b""),
    "changed": ({CHANGED: RIGHT}, b"<photoshop:DateCreated>1999</photoshop:DateCreated>"),
    "element": ({CHANGED: WRONG}, LATER + b" " * 8110 + ELEMENT),
    "attribute": ({}, b"<rdf:Description xmp:CreateDate = '2009-05-06T23:00:00-08:00'/>"),
}


def picture(kind, tags, xmp):
    exif = Image.Exif()
    exif.update(tags)
    if kind == "TIFF":
        directory = TiffImagePlugin.ImageFileDirectory_v2()
        directory.update({**tags, XMP: xmp + b" "})
        return encode(noise("RGB"), kind, tiffinfo=directory)
    if kind == "AVIF":
        Path("in.png").write_bytes(encode(noise("RGB"), "PNG"))
        Path("exif").write_bytes(exif.tobytes()[6:])
        Path("xmp").write_bytes(xmp + b" ")
        subprocess.check_output("avifenc -s 10 --exif exif --xmp xmp in.png out.avif".split())
        return Path("out.avif").read_bytes()
    if kind == "HEIC":
        Path("in.jpg").write_bytes(picture("JPEG", tags, xmp + b" "))
        subprocess.check_output("heif-enc in.jpg -o out.heic".split())
        return Path("out.heic").read_bytes()
    data = encode(noise("RGB", 64, 64), kind, exif=exif.tobytes())
    if kind == "JPEG":
        body = b"http://ns.adobe.com/xap/1.0/\0" + xmp
        return data[:2] + b"\xff\xe1" + struct.pack(">H", len(body) + 2) + body + data[2:]
    if kind == "PNG":
        return data[:33] + png_chunk(b"iTXt", b"XML:com.adobe.xmp" + bytes(5) + xmp) + data[33:]
    return riff_chunk(b"RIFF", data[8:] + riff_chunk(b"XMP ", xmp))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIC"])
@pytest.mark.parametrize("case", CASES)
def test_the_best_date_is_taken(kind, case):
    Path("a").write_bytes(picture(kind, *CASES[case]))
    Path("caption").write_text('text "${picture.date}" 0 0 white size=12')
    Path("right").write_text('text "2009-05-06" 0 0 white size=12')
    got, right = (render("show", "a", "--scene", scene, size=(96, 20))
                  for scene in ("caption", "right"))
    assert right.any() and difference(got, right) == 0
