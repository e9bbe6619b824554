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
    lines = [line for path in (*ROOT.glob("examples/*.scene"), *ROOT.glob("docs/*.md"),
                               *ROOT.glob("tests/release/frozen/*/*.scene"))
             for line in path.read_text().splitlines() if re.match(r"[a-z]+ .*\d", line)]
    texts = ("set x 9\n" + re.sub(r"\S+\.(png|jpg|ppm)", "a", line) +
             '\npresent\nset x "50%" # a\r\nrect ${x} 0 5 5 #f008 if=${x}\n' for line in lines)
    return {str(index): SimpleNamespace(data=text.encode()) for index, text in enumerate(texts)}


def texts(*items):
    return lambda: {str(index): SimpleNamespace(data=item) for index, item in enumerate(items)}


def config_files():
    """Each setting in the shipped file, with its # taken away."""
    lines = re.findall(r"^#?([a-z-]+ =.*)", (ROOT / "systemd/splash.conf").read_text(), re.M)
    return texts(*(f'{line}\r\nset = message = "a b" # c\nset=progress=5%\n'.encode()
                   for line in lines))()


REQUESTS = (b"ping", b"progress 50", b"message a\\nb", b"set a b c", b"load x", b"load-on memory x",
            b"screenshot", b"status", b"power off", b"brightness 5%", b"release", b"finish",
            b"console", b"lend", b"take-back", b"hand-over", b"make-way", b"next", b"quit",
            b"tap 1 50%", b"fade-to 0.1 x", b"pause")

SEEDS = {
    "config": config_files,
    "control": texts(*(request + b"\r\nstatus\n" for request in REQUESTS)),
    "fifo": texts(b"MSG a b\0PROGRESS -5\nQUIT", b"MSG " + b"x" * 4092 + b"QUIT\0MSG y"),
    "plymouth": texts(*(b"P\0%s\2%c%s\0" % (line[:1], len(line), line[1:]) for line in (
        b"Ua.service", b"Ufsckd:1:5.5:a", b"Mfsckd-cancel-msg:a", b"ma", b"u40", b"Cupdates"))),
    "keys": texts(b"a\r\033[A\033OH\033[[A\033[15;2~\033x\xc3\xa9\033\033"),
    "scene": scene_files,
    "bmp": samples.bmp_files,
    "pnm": samples.pnm_files,
    "tga": samples.tga_files,
    "png": samples.apng_files,
    "gif": samples.gif_files,
    "webp": samples.webp_files,
    "exif": samples.exif_files,
    "splitter": lambda: {**samples.exif_files(), **samples.pnm_files()},
}


def main(name, folder):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for label, sample in SEEDS[name]().items():
        Path(folder, label).write_bytes(sample.data)


if __name__ == "__main__":
    main(*sys.argv[1:])
