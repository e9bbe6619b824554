# SPDX-License-Identifier: MIT
"""Usage: make_files.py FOLDER. Writes the pictures that files.c lists."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "cli"))

import samples  # noqa: E402
from samples import encode  # noqa: E402
from test_pictures_color import gray_profile, wide_profile  # noqa: E402


def picture(mode, kind, **how):
    """Most are larger than a buffer of stdio, so that a read can fail part of the way in."""
    return encode(samples.noise(mode, 99, 80), kind, **how)


FILES = {
    "turned.jpg": picture("RGB", "JPEG", exif=samples.exif(7, "<")),
    "progressive.jpg": picture("RGB", "JPEG", progressive=True),
    "profile.jpg": picture("RGB", "JPEG", icc_profile=wide_profile(9000)),
    "bottom-up.bmp": picture("RGB", "BMP"),
    "runs.tga": picture("RGBA", "TGA", rle=True),
    "plain.ppm": picture("RGB", "PPM"),
    "profile.png": picture("RGBA", "PNG", icc_profile=wide_profile()),
    "grey-profile.png": picture("L", "PNG", icc_profile=gray_profile()),
    "palette.png": picture("P", "PNG", transparency=0),
    "moving.png": samples.apng([(0, 0, 40, 30, way, 1, 1, 20) for way in (0, 2, 1)], 3, poster=True,
                               size=(40, 30), chunks=[(b"cICP", bytes([9, 16, 0, 1]))]).data,
    "still.gif": picture("P", "GIF", interlace=False),
    "moving.gif": samples.gif((99, 80), [(0, 0, 99, 80, way, 5, True) for way in (1, 3, 2)] * 3),
    "lossy.webp": picture("RGBA", "WEBP"),
    "profile.webp": picture("RGBA", "WEBP", lossless=True, icc_profile=wide_profile()),
    "moving.webp": samples.webp_with_flags(0, 1),
}

for name, data in FILES.items():
    Path(sys.argv[1], name).write_bytes(data)
