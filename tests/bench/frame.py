# SPDX-License-Identifier: MIT
"""Usage: frame.py SCANOUT    Measures a photo frame's memory, and its start on a huge tree."""
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from photo import make_photo
from PIL import Image
from ping import connect, mebibytes, running
from show import FAST, ask

SCENE = Path(__file__).resolve().parents[2] / "examples/frame.scene"
PICTURES = 2000
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><circle r="2" fill="red"/></svg>'


def next_picture(client, before=None):
    while (now := json.loads(ask(client, "status")).get("picture")) == before:
        time.sleep(0.005)
    return now


def report_many(scanout):
    photo = Image.open("photo.jpg")
    os.makedirs("mixed/inner")
    for number in range(8):
        smaller = photo.resize((700 + 211 * number, 1500 - 130 * number))
        for kind in "jpg", "png", "webp", "gif", "tiff", "bmp":
            smaller.save(f"mixed/{number}.{kind}")
        Path(f"mixed/inner/{number}.svg").write_text(SVG)
    for flags, name in ([], "a.heic"), (["-A"], "a.avif"):
        subprocess.run(["heif-enc", *flags, "mixed/0.jpg", "-o", f"mixed/inner/{name}"], check=True,
                       stdout=subprocess.DEVNULL)
    os.link("photo.jpg", "mixed/inner/photo.jpg")
    with running(scanout, "show", "mixed", "--recursive", "--shuffle", "--scene", SCENE,
                 *FAST) as process, connect() as client:
        picture, sizes = next_picture(client), []
        for _ in range(PICTURES):
            ask(client, "next")
            picture = next_picture(client, picture)
            sizes.append(mebibytes(process))
        quarters = [sum(sizes[i:i + PICTURES // 4]) * 4 / PICTURES
                    for i in range(0, PICTURES, PICTURES // 4)]
        print(f"The example frame, over each quarter of {PICTURES} mixed pictures: "
              + ", ".join(f"{size:.1f}" for size in quarters)
              + f" MiB, and at most {mebibytes(process, 'VmHWM'):.1f}.")


def report_large(scanout):
    Image.open("photo.jpg").resize((8000, 6000)).save("large.jpg")
    subprocess.run("heif-enc -p preset=ultrafast large.jpg -o large.heic".split(), check=True,
                   stdout=subprocess.DEVNULL)
    for name in "large.jpg", "large.heic":
        with running(scanout, "show", name, *FAST) as process, connect() as client:
            next_picture(client)
            time.sleep(0.5)
            print(f"After 48 megapixels in {name}: {mebibytes(process):.1f} MiB.")


def report_tree(scanout):
    for folder in range(1000):
        path = Path(f"tree/{folder // 30}/{folder}")
        path.mkdir(parents=True)
        Image.new("RGB", (64, 48)).save(path / "0.jpg")
        for number in range(1, 100):
            os.link(path / "0.jpg", path / f"{number}.jpg")
    start = time.monotonic()
    with running(scanout, "show", "tree", "--recursive", "--shuffle", *FAST), connect() as client:
        next_picture(client)
        print(f"The first picture of 100,000 files: {time.monotonic() - start:.2f} s.")


if __name__ == "__main__":
    command = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        make_photo("photo.jpg")
        for report in report_many, report_large, report_tree:
            report(command)
