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
    changing = (f"set x 9\n{line}\npresent\nset x 25\npresent\nset x 4\n" for line in SHAPES)
    grouped = (GROUPS.format(line) for line in SHAPES)
    return {str(index): SimpleNamespace(data=text.encode())
            for index, text in enumerate((*texts, *changing, *grouped))}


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
            b"tap 1 50%", b"fade-to 0.1 x", b"pause", b"set a=1 b=x\\sy",
            b'data {"a": [1, {"b": null}]}', b"touch down 1 2", b"key up")

PATHS = (b"M5 5h30v20H5z m9 4l9 9-9 0Z", b"M2,16c0-20 20-20 20,0s20 9 20 0Q9 9 1e1.5T40 30",
         b"M9 9a12 6 30 1 0 20 9A9 9 0 019 9", b"M-1e9 3L1e12 20V9q1 1 0 0t0 0z")

GRADIENTS = (b"linear-gradient(to top left, red, rgba(0, 0, 255, 0.5) 20% 9px, transparent)",
             b"linear-gradient(1e9deg, #123 -50%, hsv(9,1,1), gold 100%-4px)",
             b"radial-gradient(circle closest-side at right 3px bottom 10%, red, blue 150%)",
             b"radial-gradient(ellipse 0 50% at center top, red 0, #fff8)",
             b"radial-gradient(farthest-corner at 1e30 0, red, blue)",
             b"conic-gradient(from 0.1turn at left 30%, red 1rad, blue 200grad 75%, red)")

SHAPES = ('path "M0 0h9q9 9 0 9a4 4 0 1 1-9 0z" 9 9 red scale=2 rotate=${x} rule=evenodd',
          "path M0,0l20,9V0 9 9 red stroke=3 cap=square join=bevel dash=3,1% opacity=0.${x}",
          "rect 3 3 30 20 conic-gradient(red, blue) stroke=3 radius=${x} dash=4 join=round",
          "circle 20 15 12 radial-gradient(red, #00f8) stroke=4 to=${x}0 cap=square",
          "progress 3 3 40 9 linear-gradient(90deg, red, blue) value=${x} radius=4 track=gray",
          'plot "1 ${x} 3" 0 0 40 30 red dash=2,2 cap=round opacity=50%',
          'plot "1 nan ${x} null 3 4" 0 0 40 30 red fill=#00f8 tap="\\u00fc"',
          "progress 3 3 9 20 red value=${x} direction=up", "clock t %R zone=UTC")
GROUPS = """set a.count 2\nset a.0.b.count 1\nset a.0.b.0 9\nset a.1.b.0 4\nanimate t 9 0
group ${{t}} 2 90% 90% each=a rows=2 columns=2 as=row opacity=0.8 unless=${{row.off}}
group 50% 50% 80% 80% anchor=center each=row.b rows=1 tap=${{item}}\nbackground #0f08
set v ${{item}}\nset v 7 if=${{row.on}}\nmap x ${{v}} 0 9 5 20\n{}\nend\nend\npresent
set a.1.b.count 1\nset a.0.on y\npresent\nset a.count 1\n"""

CSI = (b"1;38;2;1;2;3m 5;9r 2L 9;19H\0337 3b ?69h\033[9;15s 2@ ?1049h 4h 2'} 3X ?6h 2S\033#6 2J "
       b"6n\033P$qm\033\\ 1T\033]0;a\a \033(0q\033c").split(b" ")

SEEDS = {
    "config": config_files,
    "control": texts(*(request + b"\r\nstatus\n" for request in REQUESTS)),
    "document": texts(b'\xef\xbb\xbf{"a b": [1.50, null],\r\n "": {"c": "\\u00fc\\u0000"}}\r\n',
                      b'[{"a": true},\n{"a": oops}]\n{"a":\n{"a": 1e9} [18446744073709551616]'),
    "fifo": texts(b"MSG a b\0PROGRESS -5\nQUIT", b"MSG " + b"x" * 4092 + b"QUIT\0MSG y"),
    "plymouth": texts(*(b"P\0%s\2%c%s\0" % (line[:1], len(line), line[1:]) for line in (
        b"Ua.service", b"Ufsckd:1:5.5:a", b"Mfsckd-cancel-msg:a", b"ma", b"u40", b"Cupdates"))),
    "keys": texts(b"a\r\033[A\033OH\033[[A\033[15;2~\033x\xc3\xa9\033\033"),
    "terminal": texts(*(b"a\xe6\x97\xa5e\xcc\x81\t\n\033[%s\xfe\3\3\033[%s\n\0338\033H\n" % (a, b)
                        for a, b in zip(CSI, CSI[1:]))),
    "scene": scene_files,
    "path": texts(*(choices + data for data in PATHS
                    for choices in (b"\0\0\0\x10\0\0", b"\x5b\x20\x80\x18\x20\x10"))),
    "gradient": texts(*GRADIENTS),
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
