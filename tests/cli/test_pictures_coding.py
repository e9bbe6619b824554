# SPDX-License-Identifier: MIT
"""Colours that a file tells of without a profile, against the standards and against zimg."""
import shutil
import struct
import subprocess
import zlib

import numpy as np
import pytest
import samples
from command import difference
from PIL import Image
from reading import play, read
from samples import encode, noise, rgba
from test_pictures_color import check_wide, srgb_of, wide_profile

# White, red, green and blue, in the order of cHRM.
SRGB = (0.3127, 0.3290, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
BT2020 = (0.3127, 0.3290, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046)
PROPHOTO = (0.3457, 0.3585, 0.7347, 0.2653, 0.1596, 0.8404, 0.0366, 0.0001)
BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367],
                     [0.0389, -0.0685, 1.0296]])
COLORS = rgba(noise("RGB"))[..., :3]
RAMP = np.arange(256).reshape(1, -1, 1)
PQ, HLG = 16, 18


def to_xyz(gamut):
    x, y = np.reshape(gamut, (4, 2)).T
    white, *primaries = np.transpose([x / y, y / y, (1 - x - y) / y])
    return np.transpose(primaries) * np.linalg.solve(np.transpose(primaries), white)


def in_srgb(light, gamut):
    source, target = BRADFORD @ to_xyz(gamut), BRADFORD @ to_xyz(SRGB)
    return light @ np.linalg.solve(target, source * (target.sum(1) / source.sum(1))[:, None]).T


def gama(value):
    return b"gAMA", struct.pack(">I", round(value * 100000))


def chrm(gamut):
    return b"cHRM", np.rint(np.multiply(gamut, 100000)).astype(">u4").tobytes()


def cicp(primaries, transfer, full=1):
    return b"cICP", bytes([primaries, transfer, 0, full])


def iccp(profile):
    return b"iCCP", b"name\0\0" + zlib.compress(profile)


def png(values, *chunks, depth=8, color_type=None, interlaced=False):
    color_type = color_type or {1: 0, 2: 4, 3: 2, 4: 6}[values.shape[2]]
    pixels = b"IDAT", samples.png_pixels(values, depth, interlaced)
    return samples.png_of(values.shape[1::-1], color_type, depth, [*chunks, pixels], interlaced)


def shown(data, **options):
    return read(data, **options)[..., :3]


@pytest.mark.parametrize("gamma", [1, 1 / 1.8, 0.35, 2.5])
def test_gama_of_colour_grey_and_palette(gamma):
    palette = b"PLTE", bytes(RAMP.repeat(3).astype("u1"))
    expected = srgb_of((RAMP.repeat(3, 2) / 255) ** (1 / gamma))
    for data in (png(RAMP.repeat(3, 2), gama(gamma)), png(RAMP, gama(gamma)),
                 png(RAMP, gama(gamma), palette, color_type=3)):
        assert difference(shown(data), expected) <= 1
        assert difference(shown(data, ignore_profile=True), RAMP.repeat(3, 2)) == 0


@pytest.mark.parametrize("gamut", [BT2020, PROPHOTO])
def test_chrm(gamut):
    signal = COLORS / 255
    assert difference(shown(png(COLORS, chrm(gamut), gama(0.45455))),
                      srgb_of(in_srgb(signal ** 2.2, gamut))) <= 1
    light = np.where(signal < 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    assert difference(shown(png(COLORS, chrm(gamut))), srgb_of(in_srgb(light, gamut))) <= 1


@pytest.mark.parametrize("chunks", [
    [gama(0.45455)], [gama(0.45)], [chrm(SRGB)], [gama(0.45454), chrm(SRGB)],
    [gama(0.45455), chrm((0.313, 0.329, *SRGB[2:]))], [gama(0), chrm([0] * 8)],
    [gama(1), chrm(BT2020), (b"sRGB", b"\0")], [gama(1), chrm(BT2020), cicp(1, 13)],
], ids=lambda chunks: b"-".join(kind for kind, _ in chunks).decode())
def test_what_means_srgb_changes_no_pixel(chunks):
    assert difference(shown(png(COLORS, *chunks)), COLORS) == 0
    assert difference(shown(png(COLORS * 257, *chunks, depth=16)), COLORS) == 0


@pytest.mark.parametrize("chunks", [[gama(1), chrm(BT2020)], [cicp(200, 13)], [cicp(2, 2)]])
def test_a_profile_outranks_gama_and_a_coding_that_says_nothing(chunks):
    check_wide(read(png(COLORS, *chunks, iccp(wide_profile()))), rgba(noise("RGB")))


@pytest.mark.parametrize("chunk", [chrm((0.3, 0.3) * 4), chrm((0.9, 0.9, *SRGB[2:])), cicp(3, 13),
                                   cicp(1, 3), cicp(0, 19), cicp(200, PQ)])
def test_colours_that_make_no_sense_get_a_warning(chunk):
    assert difference(shown(png(COLORS, chunk), warning="colours may be off"), COLORS) == 0


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("interlaced", [False, True])
def test_sixteen_bits_keep_their_shadows(channels, interlaced):
    values = (np.random.default_rng(0).random((19, 21, channels)) ** 4 * 65535).astype(int)
    got = read(png(values, gama(1), depth=16, interlaced=interlaced))
    light = values[..., [0, 1, 2] if channels > 2 else [0, 0, 0]] / 65535
    alpha = np.full((19, 21), 255) if channels % 2 else np.rint(values[..., -1] / 257)
    assert difference(got[..., :3], srgb_of(light)) <= 1
    assert difference(got[..., 3], alpha) == 0


def bmp(space, endpoints, gammas):
    table = (bytes(16) + space + np.rint(np.multiply(endpoints, 1 << 30)).astype("<i4").tobytes() +
             np.rint(np.multiply(gammas, 1 << 16)).astype("<u4").tobytes())
    return samples.bmp((20, -19), 24, 0, table, bytes(COLORS[:, :20, ::-1].astype("u1")), 124)


def corners(gamut):
    return [(x, y, 1 - x - y) for x, y in np.reshape(gamut[2:], (3, 2))]


def test_a_calibrated_bmp():
    stored, gammas = COLORS[:, :20], (1, 1.8, 2.6)
    for gamut, endpoints in (BT2020, corners(BT2020)), (PROPHOTO, to_xyz(PROPHOTO).T):
        assert difference(shown(bmp(bytes(4), endpoints, gammas)),
                          srgb_of(in_srgb((stored / 255) ** gammas, gamut))) <= 1
    for data in (bmp(bytes(4), corners(SRGB), [2.2] * 3), bmp(bytes(4), [0] * 9, [0] * 3),
                 bmp(b"BGRs", corners(BT2020), gammas)):
        assert difference(shown(data), stored) == 0
    play(bmp(b"KNIL", [0] * 9, [0] * 3), warning="colours may be off")


def by_ffmpeg(arguments, data=b""):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed; `make setup-dev` installs it")
    return subprocess.run(f"ffmpeg -v error {arguments} -f rawvideo -".split(), input=data,
                          capture_output=True, check=True).stdout


def light_by_zimg(values, primaries, transfer):
    """With the primaries of sRGB. 1 is 203 cd/m²."""
    height, width, _ = values.shape
    planes = (values / 255).transpose(2, 0, 1)[[1, 2, 0]].astype("<f4")
    raw = by_ffmpeg(f"-f rawvideo -pix_fmt gbrpf32le -s {width}x{height} -i - -vf zscale="
                    f"pin={primaries}:tin={transfer}:min=0:rin=full:p=1:t=8:npl=203:agamma=0",
                    planes.tobytes())
    return np.frombuffer(raw, "<f4").reshape(3, height, width)[[2, 0, 1]].transpose(1, 2, 0)


@pytest.mark.parametrize("primaries, transfer", [
    *((primaries, 13) for primaries in (4, 5, 6, 7, 8, 9, 10, 11, 12, 22)),
    *((1, transfer) for transfer in (4, 5, 8, 9, 10))])
def test_the_codes_of_h273(primaries, transfer):
    values = np.maximum(COLORS, 1)
    assert difference(shown(png(values, cicp(primaries, transfer))),
                      srgb_of(light_by_zimg(values, primaries, transfer))) <= 1


def test_the_curve_of_cinema():
    assert difference(shown(png(COLORS, cicp(1, 17))),
                      srgb_of((COLORS / 255) ** 2.6 * 52.37 / 48)) <= 1


def pq_signal(nits):
    power = (nits / 10000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def pq_nits(signal):
    grid = np.geomspace(1e-6, 10000, 20000)
    return np.interp(signal, pq_signal(grid), grid)


def hlg_nits(signal):
    scene = np.where(signal <= 0.5, signal ** 2 / 3,
                     (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return 1000 * scene * (scene @ [0.2627, 0.6780, 0.0593])[..., None] ** 0.2


def tone_mapped(nits, peak):
    """ITU-R BT.2408, Annex 5, on the largest of red, green and blue."""
    largest = np.maximum(nits.max(2, keepdims=True), 1e-9)
    signal = np.minimum(pq_signal(largest) / pq_signal(peak), 1)
    most = pq_signal(203) / pq_signal(peak)
    knee = 1.5 * most - 0.5
    t = (signal - knee) / (1 - knee)
    spline = ((2 * t ** 3 - 3 * t ** 2 + 1) * knee + (t ** 3 - 2 * t ** 2 + t) * (1 - knee) +
              (3 * t ** 2 - 2 * t ** 3) * most)
    mapped = pq_nits(np.where(signal < knee, signal, spline) * pq_signal(peak))
    return srgb_of(nits * mapped / largest / 203)


def clli(nits):
    return b"cLLI", struct.pack(">II", nits * 10000, 0)


def mdcv(nits):
    return b"mDCV", struct.pack(">16xII", nits * 10000, 0)


@pytest.mark.parametrize("chunks, peak", [
    ([], 4000), ([clli(1000)], 1000), ([mdcv(600)], 600), ([clli(10000), mdcv(600)], 10000),
    ([clli(0), mdcv(600)], 600), ([clli(400000)], 10000), ([iccp(wide_profile())], 4000)])
def test_pq_is_rolled_off_to_its_peak(chunks, peak):
    for values in COLORS, RAMP.repeat(3, 2):
        assert difference(shown(png(values, cicp(9, PQ), *chunks)),
                          tone_mapped(in_srgb(pq_nits(values / 255), BT2020), peak)) <= 1


def test_pq_that_is_no_brighter_than_white_is_left_as_it_is():
    assert difference(shown(png(RAMP, cicp(9, PQ), clli(100)))[..., :1],
                      srgb_of(pq_nits(RAMP / 255) / 203)) <= 1


@pytest.mark.parametrize("transfer, peak", [(PQ, 4000), (HLG, 1000)])
def test_zimg_agrees_on_the_light_of_hdr(transfer, peak):
    grays = RAMP.repeat(3, 2)
    assert difference(shown(png(grays, cicp(9, transfer))),
                      tone_mapped(light_by_zimg(grays, 9, transfer) * 203, peak)) <= 1


def test_hlg_is_rolled_off():
    assert difference(shown(png(COLORS, cicp(9, HLG))),
                      tone_mapped(in_srgb(hlg_nits(COLORS / 255), BT2020), 1000)) <= 1


def test_deep_pq_in_the_narrow_range():
    values = np.random.default_rng(0).integers(4096, 60161, (19, 21, 3))
    assert difference(shown(png(values, cicp(9, PQ, full=0), depth=16)),
                      tone_mapped(in_srgb(pq_nits((values - 4096) / 56064), BT2020), 4000)) <= 1


@pytest.mark.parametrize("transfer", [PQ, HLG])
def test_hdr_is_mapped_before_it_is_scaled(transfer):
    data = png(COLORS, cicp(9, transfer))
    how = {"crop": (2, 1, 18, 18), "size": (5, 4)}
    assert difference(shown(data, **how), shown(png(shown(data)), **how)) == 0


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_profile_whose_tag_says_hdr(kind):
    profile = wide_profile(more={b"cicp": b"cicp\0\0\0\0" + bytes([9, PQ, 0, 1])})
    data = encode(noise("RGB"), kind, icc_profile=profile)
    nits = in_srgb(pq_nits(shown(data, ignore_profile=True) / 255), BT2020)
    assert difference(shown(data), tone_mapped(nits, 4000)) <= 1
    flat = encode(Image.new("RGB", (99, 99), (100,) * 3), kind, icc_profile=profile, lossless=True)
    assert difference(shown(flat, size=(9, 9)),
                      srgb_of(pq_nits(np.full((9, 9, 3), 100 / 255)) / 203)) <= 1
