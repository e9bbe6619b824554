# SPDX-License-Identifier: MIT
"""What AVIF has beyond HEIC: sequences, and the liberties of early encoders."""
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import difference, needs
from isobmff import coded, grid, having, lay_out, role, sequence, shown_gray, size
from reading import CORRUPT, FRAMES, LIMIT, play, read, refused, seen_difference
from test_heic import ALPHA, LEVELS, stored, version

pytestmark = needs("AVIF")
SHOTS = np.random.default_rng(3).integers(0, 256, (3, 128, 160, 4), "u1")


@pytest.mark.parametrize("depth", [8, 10])
@pytest.mark.parametrize("one_map", [True, False])
def test_alpha_of_limited_range_runs_from_clear_to_opaque(depth, one_map):
    mask = having(coded([stored(LEVELS, depth, False)], "av01", depth, False), role(ALPHA["av01"]))
    data = lay_out(coded([stored(LEVELS, depth, True)], "av01", depth), mask,
                   references=[("auxl", 2, 1)], one_map=one_map)
    assert difference(read(data), shown_gray(LEVELS, LEVELS)) <= 1


def test_alpha_needs_no_size_of_its_own():
    kind, data, properties = item = coded([LEVELS], "av01")
    data = lay_out(item, (kind, data, [properties[0], role(ALPHA[kind])]),
                   references=[("auxl", 2, 1)])
    assert difference(read(data), shown_gray(LEVELS, LEVELS)) == 0


def test_tiles_go_in_the_order_of_their_references():
    tiles = [LEVELS, 255 - LEVELS, LEVELS // 2]
    data = lay_out(grid(3, 280, 64), *(coded([each], "av01") for each in tiles),
                   references=[("dimg", 1, 3, 4, 2)])
    assert difference(read(data), shown_gray(np.hstack(tiles[1:] + tiles[:1])[:, :280])) == 0


def test_each_tile_may_have_its_own_alpha():
    tile, masks = coded([LEVELS], "av01"), [LEVELS[::-1], LEVELS // 2]
    data = lay_out(grid(2, 192, 64), tile, tile,
                   *(having(coded([each], "av01"), role(ALPHA["av01"])) for each in masks),
                   references=[("dimg", 1, 2, 3), ("auxl", 4, 2), ("auxl", 5, 3)])
    assert seen_difference(read(data), shown_gray(np.tile(LEVELS, 2), np.hstack(masks))) == 0


def test_a_track_of_depth_is_not_alpha():
    got = read(sequence(SHOTS).replace(b":alpha", b":depth"))
    assert difference(got[..., :3], SHOTS[0, ..., :3].astype(int)) == 0 and got[..., 3].min() == 255


def test_a_sequence_does_without_the_references_of_its_still():
    before, after = sequence(SHOTS).split(b"auxl\0\2\0\1\0\1")
    data = before + b"auxl\0\2\0\1\0\0" + after
    assert seen_difference(read(data), SHOTS[0].astype(int)) == 0


def test_a_sequence_plays_round_and_round():
    frames = play(sequence(SHOTS, "--timescale", "100", "--duration", "7"), most=7)
    assert [delay for _, delay in frames] == [70] * 7
    for number, (got, _) in enumerate(frames):
        assert seen_difference(got, SHOTS[number % 3].astype(int)) == 0


def test_a_sequence_stops_after_its_repeats():
    if version("libavif") < (1,):
        pytest.skip("libavif tells the count from version 1.0 on")
    frames = play(sequence(SHOTS, "--timescale", "20", "--repetition-count", "1"), most=9)
    assert [delay for _, delay in frames] == [50] * 5 + [-1]


def test_a_sequence_that_is_cut_off_is_refused_before_its_first_frame():
    assert "cut off" in refused(sequence(SHOTS)[:-100], CORRUPT)


def test_a_sequence_has_the_limit_of_any_animation():
    data = sequence(SHOTS)
    small, large = size(160 << 16, 128 << 16)[-8:], size(4097 << 16, 4097 << 16)[-8:]
    assert "16 megapixels" in refused(data.replace(small, large), LIMIT)


def player(data, count):
    Path("picture").write_bytes(data)
    return subprocess.Popen([FRAMES, "picture", f"most={count}"], stdout=subprocess.PIPE)


def take(process, count):
    """A frame is larger than the pipe, so the player is at most one ahead."""
    for _ in range(count):
        words = np.frombuffer(process.stdout.read(12 + SHOTS[0].size), "i4")
    return words[3:].reshape(128, 160, 1) >> [16, 8, 0, 24] & 255


def converter_of(process):
    return int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())


def test_a_sequence_goes_on_where_it_was_when_its_converter_is_killed():
    with player(sequence(SHOTS), 20) as process:
        take(process, 1)
        os.kill(converter_of(process), signal.SIGKILL)
        for number in range(1, 20):
            assert seen_difference(take(process, 1), SHOTS[number % 3].astype(int)) == 0
    assert process.returncode == 0


def test_memory_does_not_grow_with_the_frames():
    def kibibytes_after(frames):
        take(process, frames)
        status = Path(f"/proc/{converter_of(process)}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0])
    data = sequence(np.random.default_rng(4).integers(0, 256, (80, 128, 160, 3), "u1"), "-k", "1")
    with player(data, 200) as process:
        early = kibibytes_after(10)
        take(process, 57)
        # The kernel may map a file 2 MiB at a time, and a frame can lie across two such pieces.
        late = min(kibibytes_after(1) for _ in range(8))
        assert (late - early) * 1024 < len(data) / 2
        process.kill()
