# SPDX-License-Identifier: MIT
"""Takes a coded picture out of a HEIC or AVIF, and lays out new files around it."""
import struct
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image


def box(name, *parts):
    body = b"".join(parts)
    return struct.pack(">I", 8 + len(body)) + name.encode() + body


def full_box(name, *parts, version=0):
    return box(name, bytes([version, 0, 0, 0]), *parts)


def shorts(*numbers):
    return struct.pack(f">{len(numbers)}H", *numbers)


def first_box(data, name):
    start = data.index(name.encode()) - 4
    return data[start:start + int.from_bytes(data[start:start + 4], "big")]


def size(width, height):
    return full_box("ispe", struct.pack(">II", width, height))


def turn(quarters_left):
    return box("irot", bytes([quarters_left]))


def mirror(axis):
    return box("imir", bytes([axis]))


def crop(width, height, right, down):
    """The last two move its centre from the picture's."""
    return box("clap", struct.pack(">8i", width, 1, height, 1, right, 1, down, 1))


def colors(full_range, matrix=6):
    return box("colr", b"nclx", shorts(1, 13, matrix), bytes([full_range << 7]))


def role(urn):
    return full_box("auxC", urn.encode(), b"\0")


def coded(planes, codec, depth=8, full_range=True):
    """An item that has these samples exactly: (Y,) or (Y, Cb, Cr), all of one size."""
    height, width = planes[0].shape
    layout = ("gray" if len(planes) == 1 else "yuv444p") + (f"{depth}le" if depth > 8 else "")
    how = {"hvc1": "libx265 -x265-params lossless=1:info=0",
           "av01": "libaom-av1 -cpu-used 8 -aom-params lossless=1"}[codec]
    subprocess.run(f"ffmpeg -y -f rawvideo -pix_fmt {layout} -s {width}x{height} -color_range "
                   f"{1 + full_range} -i - -c:v {how} coded.mp4".split(), check=True,
                   input=np.array(planes, "<u2" if depth > 8 else "u1").tobytes(),
                   capture_output=True)
    movie = Path("coded.mp4").read_bytes()
    settings = first_box(movie[movie.rindex(b"moov"):], {"hvc1": "hvcC", "av01": "av1C"}[codec])
    return codec, first_box(movie, "mdat")[8:], [settings, size(width, height)]


def having(item, *properties):
    return item[0], item[1], item[2] + list(properties)


def grid(columns, width, height):
    return "grid", bytes([0, 0, 0, columns - 1]) + shorts(width, height), [size(width, height)]


def lay_out(*items, references=(), one_map=True):
    """Items are numbered from 1, which is the primary. A reference is (type, from, to...)."""
    brand = b"avif" if any(item[0] == "av01" for item in items) else b"heic"
    properties = [each for item in items for each in item[2]]

    def head(offset):
        places, names, owners = b"", b"", []
        for number, (kind, data, own) in enumerate(items, 1):
            places += shorts(number, 0, 1) + struct.pack(">II", offset, len(data))
            names += full_box("infe", shorts(number, 0), kind.encode(), b"\0", version=2)
            owners.append(shorts(number) + bytes([len(own)] + [
                properties.index(each) + 1 | (each[4:8] != b"ispe") << 7 for each in own]))
            offset += len(data)
        return box("ftyp", brand, bytes(4), b"mif1", brand) + full_box(
            "meta", full_box("hdlr", bytes(4), b"pict", bytes(13)), full_box("pitm", shorts(1)),
            full_box("iloc", b"\x44\0", shorts(len(items)), places),
            full_box("iinf", shorts(len(items)), names),
            full_box("iref", *(box(kind, shorts(start, len(ends), *ends))
                               for kind, start, *ends in references)) if references else b"",
            box("iprp", box("ipco", *properties),
                *(full_box("ipma", struct.pack(">I", len(group)), *group)
                  for group in ([owners] if one_map else zip(owners)))))
    return head(len(head(0)) + 8) + box("mdat", *(item[1] for item in items))


def shown_gray(levels, alpha=255):
    return np.dstack([levels] * 3 + [np.broadcast_to(alpha, levels.shape)]).round().astype(int)


def sequence(frames, *words):
    for number, frame in enumerate(frames):
        Image.fromarray(frame).save(f"{number}.png")
    subprocess.run(["avifenc", "--lossless", "-s", "10", *words,
                    *(f"{number}.png" for number in range(len(frames))), "out.avif"],
                   check=True, capture_output=True)
    return Path("out.avif").read_bytes()
