# SPDX-License-Identifier: MIT
"""Usage: seeds.py NAME FOLDER. Writes the files that the fuzzer NAME starts from."""
import re
import sys
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))

import samples  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]


def scene_files():
    """Each line of the examples and the docs, with the one picture that the target has."""
    lines = [line for path in (*ROOT.glob("examples/*.scene"), *ROOT.glob("docs/*.md"))
             for line in path.read_text().splitlines() if re.match(r"[a-z]+ .*\d", line)]
    texts = ("set x 9\n" + re.sub(r"\S+\.(png|jpg)", "a", line) +
             '\npresent\nset x "50%" # a\r\nrect ${x} 0 5 5 #f008 if=${x}\n' for line in lines)
    return {str(index): SimpleNamespace(data=text.encode()) for index, text in enumerate(texts)}


SEEDS = {
    "scene": scene_files,
    "bmp": samples.bmp_files,
    "pnm": samples.pnm_files,
    "tga": samples.tga_files,
    "gif": samples.gif_files,
    "webp": samples.webp_files,
    "exif": samples.exif_files,
}


def main(name, folder):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for label, sample in SEEDS[name]().items():
        Path(folder, label).write_bytes(sample.data)


if __name__ == "__main__":
    main(*sys.argv[1:])
