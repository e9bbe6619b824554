# SPDX-License-Identifier: MIT
"""The library's splitter, with frames that are cut at every byte."""
import ctypes as c
import io

import pytest
from command import BUILD
from PIL import Image
from samples import encode, noise

if b"__asan_init" in (BUILD / "scanout").read_bytes() or \
        b"__tsan_init" in (BUILD / "scanout").read_bytes():
    pytest.skip("Python cannot load a sanitized library", allow_module_level=True)
if b"ld-musl" in (BUILD / "scanout").read_bytes():
    pytest.skip("Python cannot load a library that was built for musl", allow_module_level=True)


def split(data, piece):
    library = c.CDLL(str(BUILD / "libscanout.so.2"))
    library.scanout_splitter_create.restype = library.scanout_splitter_take.restype = c.c_void_p
    splitter, size, frames = c.c_void_p(library.scanout_splitter_create(None)), c.c_size_t(), []
    for at in range(0, len(data) + piece, piece):
        part = data[at:at + piece]
        if part:
            assert library.scanout_splitter_push(splitter, part, c.c_size_t(len(part)), None) & 1
        else:
            library.scanout_splitter_end(splitter)
        while frame := library.scanout_splitter_take(splitter, c.byref(size)):
            frames.append(c.string_at(frame, size.value))
    library.scanout_splitter_destroy(splitter)
    return frames


def frame(kind, seed):
    image = noise("RGB", 16 + seed, 8, seed)
    if kind == "PAM":
        return b"P7\nWIDTH %d\nHEIGHT 8\nDEPTH 3\nMAXVAL 255\nENDHDR\n" % image.width + \
            image.tobytes()
    if kind == "EXIF":
        small, whole = b"Exif\0\0" + frame("JPEG", 9), frame("JPEG", seed)
        return whole[:2] + b"\xff\xe1" + (len(small) + 2).to_bytes(2, "big") + small + whole[2:]
    if kind == "progressive":
        return encode(image, "JPEG", progressive=True)
    return encode(image, kind)


@pytest.mark.parametrize("kind", ["JPEG", "progressive", "EXIF", "PNG", "PPM", "PAM"])
def test_a_cut_anywhere_costs_no_other_frame(kind):
    first, cut, last = (frame(kind, seed) for seed in range(3))
    lost = [end for end in range(len(cut)) for piece in (97, 1 << 16)
            for frames in [split(first + cut[:end] + last + first, piece)]
            if frames[0] != first or frames[-2:] != [last, first] or len(frames) > 4]
    assert not lost


@pytest.mark.parametrize("kind, lacks", [("JPEG", 2), ("progressive", 2), ("EXIF", 2), ("PNG", 12),
                                         ("PNG", 5), ("PNG", 1)])
def test_a_frame_is_given_the_end_that_it_lacks(kind, lacks):
    frames = [frame(kind, seed) for seed in range(3)]
    for piece in 1, 1 << 16:
        assert split(b"".join(data[:-lacks] for data in frames), piece) == frames


def test_a_progressive_frame_that_lacks_a_scan_is_not_given():
    data = frame("progressive", 0)
    assert split(data[:data.rindex(b"\xff\xda")] + data, 50) == [data]


def test_no_table_passes_for_a_start_marker():
    frames = [encode(noise("RGB", 8, 8), "JPEG", quality=quality) for quality in range(1, 101)]
    assert split(b"".join(frames), 4096) == frames


def test_a_frame_of_another_format_ends_one_too():
    frames = split(frame("JPEG", 0)[:-2] + frame("PNG", 1)[:-12] + frame("PPM", 2), 64)
    assert [Image.open(io.BytesIO(data)).width for data in frames] == [16, 17, 18]
