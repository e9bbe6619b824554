# SPDX-License-Identifier: MIT
"""Usage: seeds.py NAME FOLDER. Writes the files that the fuzzer NAME starts from."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))

import samples  # noqa: E402

SEEDS = {
    "bmp": samples.bmp_files,
    "pnm": samples.pnm_files,
    "tga": samples.tga_files,
    "gif": samples.gif_files,
    "webp": samples.webp_files,
    "exif": samples.exif_files,
}


def main(name, folder):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for label, sample in SEEDS.get(name, dict)().items():
        Path(folder, label).write_bytes(sample.data)


if __name__ == "__main__":
    main(*sys.argv[1:])
