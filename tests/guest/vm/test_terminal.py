# SPDX-License-Identifier: MIT
"""`scanout terminal` on a screen, with keys from a real keyboard."""

import numpy as np
import pytest

from guest import KERNELS, Guest, eventually, rendered

GRID = "--set columns=80 --set rows=25"
WIDTH, HEIGHT = 16, 32  # of a cell
CYAN = 0, 205, 205


@pytest.fixture(scope="module")
def booted():
    with Guest(KERNELS[0], "bochs") as guest:
        yield guest


def selected_rows(guest):
    """htop marks a process with a cyan bar, between its meters and its line of keys."""
    ends = guest.screenshot()[:24 * HEIGHT:HEIGHT, 79 * WIDTH]
    return np.flatnonzero((ends == CYAN).all(axis=1)).tolist()


@pytest.mark.parametrize("launcher, last_key", [("", "f10"), ("openvt -c 2 -s -w", "ctrl-c")],
                         ids=["service", "console"])
def test_htop_takes_keys(guest, launcher, last_key):
    program = guest.start(f"scanout terminal {GRID} -- htop", launcher)
    first, = eventually(lambda: selected_rows(guest), program.log)
    for key, row in ("down", first + 1), ("down", first + 2), ("home", first):
        guest.key(key)
        eventually(lambda: selected_rows(guest) == [row], f"{key} did not move the bar")
    guest.key(last_key)
    assert program.wait() == 0, program.log()


def test_piped_text_stays_until_a_key(guest):
    text = "\033[41m  \n\033[44m┼─\n"
    program = guest.start(f"scanout terminal {GRID}")
    program.send(text)
    guest.expect(rendered(f"terminal {GRID}", guest.size, text))
    guest.key("q")
    assert program.wait() == 0
    guest.expect_console()
