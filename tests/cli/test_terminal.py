# SPDX-License-Identifier: MIT
"""`scanout terminal`: its pixels, its command, and its box in a scene."""
import os
import subprocess
import termios
from pathlib import Path

import numpy as np
import pytest
from command import (Listening, Running, ctl, needs, peak_kib, refusal, render, run, wait_until,
                     xterm_color)

pytestmark = needs("TERMINAL")

WIDTH, HEIGHT = 12, 24  # of a cell
GRAY = 229


def shown(text, *arguments, columns=8, rows=3, **how):
    return render("terminal", "--set", f"columns={columns}", "--set", f"rows={rows}", *arguments,
                  size=(columns * WIDTH, rows * HEIGHT), stdin=text.encode(), **how)


def cell(screen, column, row=0):
    return screen[row * HEIGHT:, column * WIDTH:][:HEIGHT, :WIDTH]


def written(name):
    wait_until(lambda: Path(name).exists() and Path(name).read_text().endswith("\n"))
    return Path(name).read_text()


def test_colours_fill_their_cells():
    text = "".join(f"\033[48;5;{index}m " for index in range(256)) + "\033[48;2;1;2;3m\033[K"
    colors = [xterm_color(index) for index in range(256)]
    expected = np.array(colors + [(1, 2, 3)] * 33).reshape(17, 17, 3)
    expected[16] = 0
    assert (shown(text, columns=17, rows=17) == expected.repeat(HEIGHT, 0).repeat(WIDTH, 1)).all()


def test_piped_lines_need_no_returns_and_the_newest_stay():
    expected = shown("\033[1;1H98\033[2;1H99")
    assert cell(expected, 1, 1).any()
    for ending in "\n", "\r\n":
        assert (shown("".join(f"{line}{ending}" for line in range(100))) == expected).all()


def test_a_byte_order_mark_shows_nothing():
    assert (shown("\ufeffab") == shown("ab")).all()


@pytest.mark.parametrize("size", [(97, 73), (40, 30), (801, 333)])
def test_boxes_and_blocks_join(size):
    def ink(text):
        return render("terminal", "--set", "columns=4", "--set", "rows=3", size=size,
                      stdin=text.encode())[:size[1] // 3 * 3, :size[0] // 4 * 4, 0]
    assert (ink("█" * 12) == GRAY).all()
    for halves in "▀▄", "▌▐", "▚▞", "▛▗":
        assert (ink(halves[0] * 12) + ink(halves[1] * 12) == GRAY).all()
    for cross, strands in ("┼", 1), ("╋", 1), ("╪", 2):
        lit = ink(cross * 12) == GRAY
        whole_rows, whole_columns = lit.all(axis=1), lit.all(axis=0)
        assert (lit == whole_rows[:, None] | whole_columns).all()
        assert np.diff(whole_rows, prepend=False, append=False).sum() == 2 * 3 * strands
    frame = ink("┌──┐│  │└──┘") == GRAY
    top, left = np.argwhere(frame).min(axis=0)
    bottom, right = np.argwhere(frame).max(axis=0)
    assert frame[[top, bottom], left:right + 1].all() and frame[top:bottom + 1, [left, right]].all()


@pytest.mark.parametrize("has_fonts", [True, False])
def test_each_character_stays_in_its_cell(has_fonts):
    Path("fonts.conf").write_text("<fontconfig/>")
    how = {} if has_fonts else {"env": os.environ | {"FONTCONFIG_FILE": "fonts.conf",
                                                     "FONTCONFIG_PATH": os.getcwd()}}
    first, second = shown("iiW m\n\033[1mW", **how), shown("WWm i", **how)
    for one, other in (2, 0), (2, 1), (4, 2), (0, 4):
        assert cell(first, one).any() and (cell(first, one) == cell(second, other)).all()
    assert not cell(first, 3).any() and not first[:, 5 * WIDTH:].any()
    assert cell(first, 0, 1).sum() > cell(second, 0).sum()


def test_a_wide_character_takes_two_cells():
    screen = shown("語x")
    assert cell(screen, 0).any() and cell(screen, 1).any()
    assert (cell(screen, 2) == cell(shown("x"), 0)).all()


def test_two_grays_keep_every_colour_legible():
    plain = shown("ab", "--grays", 2)
    assert set(plain.flat) == {0, 255}
    for colors in "34", "38;5;236", "93;44":
        assert (shown(f"\033[{colors}mab", "--grays", 2) == plain).all()
    for colors in "7", "30;42":
        assert (cell(shown(f"\033[{colors}mab", "--grays", 2), 1) == 255 - cell(plain, 1)).all()


def test_a_turned_screen_has_the_same_pixels():
    upright = render("terminal", size=(300, 200), stdin="Turned ┼".encode())
    turned = render("terminal", "--rotate", 90, size=(200, 300), stdin="Turned ┼".encode())
    assert upright.any() and (turned == np.rot90(upright, -1)).all()


def test_the_box_of_a_scene():
    Path("log.scene").write_text(
        "background ${back}\nterminal 10 20 96 72 columns=8 rows=3 color=yellow\n")
    Path("data.json").write_text('{"back": "navy"}')
    screen = render("terminal", "--scene", "log.scene", "--data", "data.json", size=(200, 100),
                    stdin="\n █\033[41m ".encode())
    expected = np.full((100, 200, 3), (0, 0, 128))
    expected[44:68, 22:34], expected[44:68, 34:46] = (255, 255, 0), (205, 0, 0)
    assert (screen == expected).all()


@pytest.mark.parametrize("scene, cause", [
    ("background red", "no place for the text"),
    ("terminal 0 0 9 9 columns=1001", "from 1 to 1000"),
    ("terminal 0 0 9 9 size=2049", "limit of 2048"),
    ("terminal 0 0 9 9\n" * 17, "limit of 16")])
def test_a_wrong_scene_starts_no_command(scene, cause):
    Path("a.scene").write_text(scene)
    assert cause in refusal("terminal", "--scene", "a.scene", "-o", "a.png", "--", "touch", "ran")
    assert not Path("ran").exists() and not Path("a.png").exists()


def test_a_command_has_a_terminal_of_that_size():
    script = "stty size </dev/tty; grep SigBlk /proc/self/status | tr -d '0\t'; echo é >&2"
    assert (shown("", "--", "sh", "-c", script, rows=4) == shown("4 8\nSigBlk:\né", rows=4)).all()


@pytest.mark.parametrize("script, status", [("exit 0", 0), ("exit 42", 42), ("kill -9 $$", 137),
                                            ("yes & exit 3", 3)])
def test_its_exit_status_is_ours(script, status):
    done = run("terminal", "--device", "memory", "--size", "99x99", "--", "sh", "-c", script)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")


def test_a_command_that_cannot_be_run():
    Path("log").touch()
    assert "no-such: cannot run it" in refusal("terminal", "-o", "a.png", "no-such", status=127)
    assert "standard input" in refusal("terminal", "-o", "a.png", "./log", status=126)


@pytest.mark.parametrize("options, cause", [
    (["--watch"], "--watch does not apply to terminal without --scene"),
    (["--data", "-"], "--data needs a file"), (["--scene", "-"], "--scene needs a file")])
def test_options_that_cannot_go_with_piped_text(options, cause):
    done = run("terminal", "-o", "a.png", *options)
    assert done.returncode == 2 and cause in done.stderr.decode()


def test_all_that_a_command_prints_is_shown():
    assert (shown("", "--", "seq", 50000) == shown("49999\n50000\n")).all()


def test_a_command_gets_the_keys_and_its_replies():
    script = r"stty raw; printf '\033[?1h\033[2;3H\033[6n'; head -c 6 >reply; echo >>reply; " \
             "head -c 25 >keys"
    with Running("terminal", "--", "sh", "-c", script) as terminal:
        assert written("reply") == "\033[2;3R\n"
        terminal.type("qé\r\3\32\033[A\033[[A\033[1;5C\033x\033[3~\177")
        assert terminal.process.wait(60) == 0
    assert Path("keys").read_bytes() == "qé\r\3\32\033OA\033OP\033[1;5C\033x\033[3~\177".encode()


def test_with_no_keys_it_gets_none_and_is_hung_up_on():
    script = "trap 'echo $typed hung up >end; exit' HUP; echo >ready; read typed; sleep 60 & wait"
    with Running("terminal", "--keys", "no", "--", "sh", "-c", script) as terminal:
        written("ready")
        terminal.type("q\r")
        terminal.type("\3")
        assert terminal.process.wait(60) == 0
        assert written("end") == "hung up\n"


def test_a_command_is_signalled_when_the_size_changes():
    script = "trap 'stty size >size; exit' WINCH; echo >ready; sleep 60 & wait"
    with Listening("terminal", "--listen", "--set", "columns=5", "--", "sh", "-c", script):
        written("ready")
        run("ctl", "set", "columns=7", "rows=2")
        assert written("size") == "2 7\n"


def test_piped_text_stays_and_does_nothing_but_draw():
    asks = "\033[6n\033[c\033]2;title\a\033[21t\033]52;c;aGk=\a\033]52;c;?\a\033P$qm\033\\"
    with Listening("terminal", "--listen", "--set", "columns=8", "--set", "rows=3", size=(96, 72),
                   stdout=subprocess.PIPE) as terminal:
        terminal.process.stdin.write(f"1\n2\n{asks}3".encode())
        terminal.process.stdin.close()
        terminal.process.stdin = None
        expected = shown("1\n2\n3")
        wait_until(lambda: (terminal.screen() == expected).all())
        wait_until(terminal.is_idle)
        ctl("set", "rows=2")
        expected = render("terminal", "--set", "columns=8", "--set", "rows=2", size=(96, 72),
                          stdin=b"2\n3")
        wait_until(lambda: (terminal.screen() == expected).all())
        assert termios.tcgetattr(terminal.terminal)[3] & termios.ISIG
        terminal.type("q")
        assert terminal.process.communicate(timeout=60) == (b"", b"")
        os.set_blocking(terminal.keyboard, False)
        with pytest.raises(BlockingIOError):
            os.read(terminal.keyboard, 1)


def test_memory_is_flat():
    """Each of its screens is full of characters that have not been seen before."""
    def peak(screens):
        Path("text").write_text("".join(chr(0x100 + at % 400) + chr(0x300 + at // 400)
                                        for at in range(screens * 800)))
        return peak_kib("terminal", "-o", "a.ppm", "--set", "columns=40", "--set", "rows=20", "--",
                        "split", "-b", 3200, "--filter", "cat; sleep 0.05", "text")
    assert peak(30) < peak(8) + 4096
