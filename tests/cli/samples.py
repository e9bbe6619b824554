# SPDX-License-Identifier: MIT
"""Small files of every kind, each with the RGBA pixels that it holds. They seed the fuzzers too."""
import io
import itertools
import struct
import zlib
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

WIDTH, HEIGHT = 21, 19


class Sample(NamedTuple):
    data: bytes
    pixels: np.ndarray


def rgba(image):
    return np.asarray(image.convert("RGBA")).astype(int)


def noise(mode, width=WIDTH, height=HEIGHT, seed=0):
    """In runs of three, to give compression something to do."""
    values = np.random.default_rng(seed).integers(0, 256, (height, width // 3 + 1, 4), "u1")
    image = Image.fromarray(values.repeat(3, axis=1)[:, :width].copy(), "RGBA")
    return (image if mode.endswith("A") else image.convert("RGB")).convert(mode)


def encode(image, kind, **how):
    file = io.BytesIO()
    image.save(file, kind, **how)
    return file.getvalue()


def lossless(mode, kind, **how):
    return Sample(encode(noise(mode), kind, **how), rgba(noise(mode)))


def by_pillow(data):
    return Sample(data, rgba(ImageOps.exif_transpose(Image.open(io.BytesIO(data)))))


def png_chunk(tag, data):
    return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))


def png(width, height, rows, color_type=2, interlaced=False):
    packer = zlib.compressobj(1)
    pixels = b"".join(packer.compress(b"\0" + row) for row in rows) + packer.flush()
    header = struct.pack(">IIBB2xB", width, height, 8, color_type, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header) + png_chunk(b"IDAT", pixels) +
            png_chunk(b"IEND", b""))


ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2))
PNG_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
PNG_KINDS = [(0, 1), (0, 2), (0, 4), (0, 8), (0, 16), (2, 8), (2, 16), (3, 1), (3, 2), (3, 4),
             (3, 8), (4, 8), (4, 16), (6, 8), (6, 16)]


def png_pixels(values, depth, interlaced=False):
    """What IDAT holds for an array of rows, columns and channels."""
    passes = [values[y::down, x::across]
              for x, y, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)])]
    return zlib.compress(b"".join(
        b"\0" + np.packbits(row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1).tobytes()
        for rows in passes if rows.size for row in rows))


def png_of(size, color_type, depth, chunks, interlaced=False):
    """Each chunk is its type and its data."""
    header = struct.pack(">IIBB2xB", *size, depth, color_type, interlaced)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        png_chunk(*chunk) for chunk in [(b"IHDR", header), *chunks, (b"IEND", b"")])


class Animation(NamedTuple):
    data: bytes
    screens: list


def over(top, under):
    alpha = top[..., 3:] / 255
    weight = under[..., 3:] / 255 * (1 - alpha)
    color = (top[..., :3] * alpha + under[..., :3] * weight) / np.maximum(alpha + weight, 1e-9)
    return np.dstack([color, (alpha + weight) * 255])


def apng(frames, color_type=6, depth=8, interlaced=False, plays=0, poster=False, chunks=(),
         size=(WIDTH, HEIGHT), edit=list):
    """Each frame is (x, y, width, height, dispose_op, blend_op, delay_num, delay_den).

    A poster is a default image that is no frame. `edit` may change the list of chunks.
    """
    random, numbers = np.random.default_rng(0), itertools.count()
    channels = PNG_CHANNELS[color_type]
    palette = random.integers(0, 256, (1 << min(depth, 8), 4))
    chunks = [*chunks, (b"acTL", struct.pack(">II", len(frames), plays))]
    if color_type == 3:
        chunks += [(b"PLTE", bytes(palette[:, :3].astype("u1"))),
                   (b"tRNS", bytes(palette[:, 3].astype("u1")))]
    elif color_type == 0:
        chunks.append((b"tRNS", b"\0\1"))
    if poster:
        black = np.zeros((*size[::-1], channels), int)
        chunks.append((b"IDAT", png_pixels(black, depth, interlaced)))
    screen, screens = np.zeros((*size[::-1], 4)), []
    for x, y, width, height, dispose, blend, *delay in frames:
        values = random.integers(0, 1 << depth, (height, width, channels))
        chunks.append((b"fcTL", struct.pack(">5I2H2B", next(numbers), width, height, x, y, *delay,
                                            dispose, blend)))
        data = png_pixels(values, depth, interlaced)
        chunks += [(b"fdAT", struct.pack(">I", next(numbers)) + piece) if poster or screens
                   else (b"IDAT", piece) for piece in (data[:9], data[9:])]
        plain = np.rint(values * 255 / ((1 << depth) - 1))
        opaque = (values[..., 0] != 1) | (color_type == 2)
        pixels = palette[values[..., 0]] if color_type == 3 else np.dstack([
            plain[..., [0, 1, 2] if color_type & 2 else [0, 0, 0]],
            plain[..., -1] if color_type & 4 else 255 * opaque])
        area = screen[y:y + height, x:x + width]
        before = area.copy()
        area[:] = over(pixels, before) if blend else pixels
        screens.append(np.rint(screen).astype(int))
        area[:] = (area, 0, before)[dispose]
    return Animation(png_of(size, color_type, depth, edit(chunks), interlaced), screens)


def apng_with_ops(first=(0, 0), second=(2, 1), **how):
    """Each of the two is a dispose_op and a blend_op."""
    return apng([(0, 0, WIDTH, HEIGHT, *first, 1, 20), (2, 1, 17, 17, *second, 1, 20),
                 (0, 5, 9, 9, *first, 1, 20), (8, 8, 13, 6, *second, 1, 20),
                 (20, 3, 1, 2, 0, 1, 1, 20)], **how)


def apng_files():
    colors = ([], [(b"cICP", bytes([9, 18, 0, 1]))], [(b"gAMA", struct.pack(">I", 100000))],
              [(b"cICP", bytes([9, 16, 0, 0])), (b"cLLI", struct.pack(">II", 10 ** 7, 0))])
    return {f"{color_type}-{depth}.png": apng_with_ops(
        (i % 3, i % 2), color_type=color_type, depth=depth, interlaced=i % 2, poster=i % 3 == 0,
        chunks=colors[i % 4]) for i, (color_type, depth) in enumerate(PNG_KINDS)}


def bmp(size, bits, compression, table, body, header_size=40):
    """`table` is the masks or the palette."""
    header = struct.pack("<IiiHHI20x", header_size, *size, 1, bits, compression) + table
    header = header.ljust(header_size, b"\0")
    return struct.pack("<2sI4xI", b"BM", 14 + len(header + body), 14 + len(header)) + header + body


def bmp_with_masks(bits, masks, header_size, compression=3):
    values = np.random.default_rng(bits).integers(0, 1 << bits, (HEIGHT, 20))
    channels = [np.rint((values & mask) / mask * 255) for mask in masks]
    opaque = [np.full(values.shape, 255)] * (4 - len(masks))
    table = struct.pack(f"<{len(masks)}I", *masks)
    body = values.astype(f"<u{bits // 8}").tobytes()
    return Sample(bmp((20, -HEIGHT), bits, compression, table, body, header_size),
                  np.dstack(channels + opaque).astype(int))


def bmp_with_runs(bits, run, literal):
    """From the bottom: a run and a literal, a move up and right, a run, and an early end."""
    palette = np.array([[i * 60, 200 - i * 50, i, 255] for i in range(4)] + [[0, 0, 0, 0]])
    first = [1, 2, 1] if bits == 4 else [1, 1, 1]
    indices = [[4] * 6, [4, 4] + first + [4], [4] * 6, first + [3, 0, 2]]
    body = b"\3" + run + b"\0\3" + literal + b"\0\0" + b"\0\2\2\1" + b"\3" + run + b"\0\1"
    table = palette[:4, [2, 1, 0, 3]].astype("u1").tobytes()
    return Sample(bmp((6, 4), bits, 1 if bits == 8 else 2, table, body), palette[indices, :])


def bmp_files():
    opaque = rgba(noise("RGB"))
    unused_alpha = (opaque[::-1, :, [2, 1, 0, 3]] * [1, 1, 1, 0]).astype("u1").tobytes()
    masks = struct.pack("<4I", 0xff0000, 0xff00, 0xff, 0xff000000)
    return {
        **{f"{mode}.bmp": lossless(mode, "BMP") for mode in ("1", "L", "P", "RGB")},
        "565.bmp": bmp_with_masks(16, [0xf800, 0x7e0, 0x1f], 40),
        "4444.bmp": bmp_with_masks(16, [0xf00, 0xf0, 0xf, 0xf000], 40, compression=6),
        "1010102.bmp": bmp_with_masks(32, [0x3ff, 0xffc00, 0x3ff00000, 0xc0000000], 124),
        "unused-alpha.bmp": Sample(bmp((WIDTH, HEIGHT), 32, 3, masks, unused_alpha, 108), opaque),
        "rle8.bmp": bmp_with_runs(8, b"\1", b"\3\0\2\0"),
        "rle4.bmp": bmp_with_runs(4, b"\x12", b"\x30\x20"),
    }


def pnm(header, mode, maxval, as_text):
    values = np.asarray(noise(mode)).astype(int) * maxval // 255
    body = (" ".join(map(str, values.flat)).encode() if as_text
            else values.astype(">u2" if maxval > 255 else "u1").tobytes())
    return Sample(header.format(WIDTH, HEIGHT, maxval).encode() + body,
                  rgba(Image.fromarray(np.floor(values * 255 / maxval + 0.5).astype("u1"), mode)))


def pnm_files():
    pam = "P7\nWIDTH {}\nHEIGHT {}\n# note\nDEPTH %d\nMAXVAL {}\nTUPLTYPE %s_ALPHA\nENDHDR\n"
    bits = "".join("0" if white else "1" for white in np.asarray(noise("1")).flat)
    return {
        **{f"{mode}.pnm": lossless(mode, "PPM") for mode in ("1", "L", "RGB")},
        "text.pbm": Sample(f"P1 {WIDTH} {HEIGHT}\n{bits}".encode(), rgba(noise("1"))),
        "text.pgm": pnm("P2#note\n{} # note\r{}\t{}\n", "L", 9, True),
        "text.ppm": pnm("P3 {} {} {} ", "RGB", 7, True),
        "deep.ppm": pnm("P6 {} {} {}\n", "RGB", 1023, False),
        "grey.pam": pnm(pam % (2, "GRAYSCALE"), "LA", 65535, False),
        "colour.pam": pnm(pam % (4, "RGB"), "RGBA", 255, False),
    }


def tga_files():
    """Without their footers, which hold nothing."""
    files = {}
    for mode, rle, way in itertools.product(("L", "LA", "P", "RGB", "RGBA"), (0, 1), (-1, 1)):
        data, pixels = lossless(mode, "TGA", rle=rle, orientation=way, id_section=b"name")
        files[f"{mode}-{rle}-{way}.tga"] = Sample(data[:-26], pixels)
    return files


def gif(size, frames, repeats=None):
    """Each frame is (x, y, width, height, disposal, hundredths of a second, transparent)."""
    data = b"GIF89a" + struct.pack("<HH3x", *size)
    if repeats is not None:
        data += b"!\xff\x0bNETSCAPE2.0\3\1" + struct.pack("<Hx", repeats)
    for seed, (x, y, width, height, disposal, delay, transparent) in enumerate(frames):
        still = encode(noise("RGB", width, height, seed).quantize(4), "GIF", interlace=seed % 2)
        start = 13 + (6 << (still[10] & 7))
        flags = still[start + 9] & 0x40 | still[10] & 0x87
        data += struct.pack("<3sBHBx", b"!\xf9\4", disposal << 2 | transparent, delay, 1)
        data += struct.pack("<c4HB", b",", x, y, width, height, flags)
        data += still[13:start] + still[start + 10:-1]
    return data + b";"


def gif_with_disposals(first, second):
    return gif((WIDTH, HEIGHT), [
        (0, 0, WIDTH, HEIGHT, first, 5, False), (2, 1, 17, 17, second, 5, True),
        (0, 5, 9, 9, first, 5, True), (8, 8, 13, 6, second, 5, False), (1, 1, 5, 5, 1, 5, True),
    ], repeats=0)


def gif_with_wide_codes():
    """Ten bits are set aside for four colours, and the codes grow to twelve."""
    indices = np.random.default_rng(0).integers(0, 4, (30, 40))
    palette = np.array([[i * 80, 255 - i * 70, i, 255] for i in range(4)])
    packed, width = 1024, 11
    for count, code in enumerate([*indices.flat, 1025]):
        packed |= int(code) << width
        width += min((1025 + count).bit_length(), 12)
    codes = packed.to_bytes(width // 8 + 1, "little")
    blocks = [codes[i:i + 255] for i in range(0, len(codes), 255)] + [b""]
    data = b"GIF89a" + struct.pack("<HHB2x", 40, 30, 0x81) + palette[:, :3].astype("u1").tobytes()
    data += struct.pack("<c4HxB", b",", 0, 0, 40, 30, 10)
    return Sample(data + b"".join(bytes([len(b)]) + b for b in blocks) + b";", palette[indices])


def gif_of_tiles():
    data = gif((8, 4), [(0, 0, 4, 4, 1, 0, False), (4, 0, 4, 4, 1, 0, False)])
    return Sample(data, np.hstack([rgba(noise("RGB", 4, 4, seed).quantize(4)) for seed in (0, 1)]))


def gif_files():
    return {
        "wide-codes.gif": gif_with_wide_codes(),
        "tiles.gif": gif_of_tiles(),
        "plain.gif": lossless("P", "GIF", interlace=False),
        "interlaced.gif": lossless("P", "GIF", interlace=True),
        "transparent.gif": by_pillow(encode(noise("P"), "GIF", transparency=0, interlace=False)),
        **{f"disposal-{way}.gif": by_pillow(gif_with_disposals(1, way)) for way in range(4)},
    }


def riff_chunk(tag, data):
    return tag + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)


def webp(frames, plays=0):
    """Each frame is (x, y, width, height, flags, milliseconds); every other one is lossy."""
    def three(*numbers):
        return b"".join(number.to_bytes(3, "little") for number in numbers)

    data = riff_chunk(b"VP8X", b"\x12\0\0\0" + three(WIDTH - 1, HEIGHT - 1))
    data += riff_chunk(b"ANIM", struct.pack("<4xH", plays))
    for seed, (x, y, width, height, flags, delay) in enumerate(frames):
        still = encode(noise("RGBA", width, height, seed), "WEBP", lossless=seed % 2 == 0)
        data += riff_chunk(b"ANMF", three(x // 2, y // 2, width - 1, height - 1, delay) +
                           bytes([flags]) + still[30 if seed % 2 else 12:])
    return riff_chunk(b"RIFF", b"WEBP" + data)


def webp_with_flags(first, second):
    return webp([(0, 0, WIDTH, HEIGHT, first, 50), (2, 2, 17, 15, second, 50),
                 (0, 4, 9, 9, first, 50), (8, 8, 13, 6, second, 50)])


def webp_files():
    return {
        **{f"{mode}-{exact}.webp": by_pillow(encode(noise(mode), "WEBP", lossless=exact))
           for mode in ("RGB", "RGBA") for exact in (False, True)},
        **{f"flags-{flags}.webp": by_pillow(webp_with_flags(0, flags)) for flags in range(4)},
    }


def exif(orientation, order):
    entries = struct.pack(order + "HHI4sHHIH2x", 0x10f, 2, 4, b"cam", 0x112, 3, 1, orientation)
    mark = b"II" if order == "<" else b"MM"
    return b"Exif\0\0" + mark + struct.pack(order + "HIH", 42, 8, 2) + entries + bytes(4)


def exif_files():
    kinds = "JPEG", "PNG", "WEBP"
    return {f"{way}.{kind}": by_pillow(encode(noise("RGB"), kind, exif=exif(way, "<>"[way % 2])))
            for kind in kinds for way in range(1, 9)}


def all_files():
    return {**bmp_files(), **pnm_files(), **tga_files(), **gif_files(), **webp_files(),
            **exif_files(),
            "progressive.jpg": by_pillow(encode(noise("RGB"), "JPEG", progressive=True))}
