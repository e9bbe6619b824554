# SPDX-License-Identifier: MIT
"""The terminal's cells equal tmux's, for the same bytes from real programs."""
import fcntl
import os
import re
import select
import shutil
import struct
import subprocess
import termios
import unicodedata
from pathlib import Path

import pytest
from command import BUILD, needs, wait_until, xterm_color

pytestmark = [needs("TERMINAL"), pytest.mark.skipif(not shutil.which("tmux"), reason="no tmux")]

COLUMNS, ROWS = 90, 28
BOLD, UNDERLINE, STRIKE, INVERSE, WIDE = 1, 2, 4, 8, 16
STYLES = {1: BOLD, 4: UNDERLINE, 7: INVERSE, 9: STRIKE}
LINE_DRAWING = dict(zip("jklmnqtuvwxa", "┘┐┌└┼─├┤┴┬│▒"))


def environment():
    return {"PATH": os.environ["PATH"], "HOME": os.getcwd(), "LANG": "C.UTF-8",
            "TERM": "xterm-256color"}


def record(command, *steps, **variables):
    """Each step awaits some output, and then types. The recording ends in a quiet moment."""
    master, slave = os.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    process = subprocess.Popen(command, shell=True, stdin=slave, stdout=slave, stderr=slave,
                               env=environment() | variables, start_new_session=True,
                               preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
    output = b""
    for awaited, keys in steps:
        start = len(output)
        while select.select([master], [], [], 0.1 if awaited in output[start:] else 60)[0]:
            output += os.read(master, 65536)
        assert awaited in output[start:], output
        os.write(master, keys)
    os.close(slave)
    os.close(master)
    process.wait()
    return output


def visible(text, style, color, background):
    """A blank shows no colour of its own, unless it is inverse or has a line through it."""
    if text in ("", " ") and not style & (UNDERLINE | STRIKE | INVERSE):
        return " ", 0, None, background
    return text or " ", style, color, background


def our_cells(output, piece=4096):
    listing = subprocess.run([BUILD / "tests/cli/cells", str(COLUMNS), str(ROWS), str(piece)],
                             input=output, stdout=subprocess.PIPE, check=True, timeout=60).stdout
    cells, is_covered = [], False
    for line in listing.splitlines():
        *codes, style, color, background = map(int, line.split())
        colors = [tuple(argb.to_bytes(4, "big")[1:]) if argb else None
                  for argb in (color, background)]
        cells.append(None if is_covered else
                     visible("".join(chr(code) for code in codes if code), style & ~WIDE, *colors))
        is_covered = style & WIDE
    return [cells[row * COLUMNS:][:COLUMNS] for row in range(ROWS)]


def apply_sgr(pen, numbers):
    while numbers:
        number = numbers.pop(0)
        which = "color" if number // 10 in (3, 9) else "background"
        if number == 0:
            pen.update(style=0, color=None, background=None)
        elif number in STYLES:
            pen["style"] |= STYLES[number]
        elif number in (38, 48):
            pen[which] = (numbers.pop(0) if numbers.pop(0) == 5 else
                          tuple(numbers.pop(0) for _ in range(3)))
        elif number >= 30:
            pen[which] = None if number % 10 == 9 else number % 10 + 8 * (number >= 90)


def read_capture(capture):
    pen, rows, draws_lines = {"style": 0, "color": None, "background": None}, [[]], False
    for sgr, character in re.findall(r"\033\[([\d;]*)m|(.)", capture, re.S):
        if not character:
            apply_sgr(pen, [int(number or 0) for number in sgr.split(";")])
        elif character in "\016\017":
            draws_lines = character == "\016"
        elif character == "\n":
            rows.append([])
        elif unicodedata.combining(character):
            rows[-1][-1] = (rows[-1][-1][0] + character, *rows[-1][-1][1:])
        else:
            color, background = pen["color"], pen["background"]
            if pen["style"] & BOLD and color in range(8):
                color += 8
            rows[-1].append(visible(
                LINE_DRAWING.get(character, character) if draws_lines else character, pen["style"],
                *(xterm_color(each) if isinstance(each, int) else each
                  for each in (color, background))))
            rows[-1] += [None] * (unicodedata.east_asian_width(character) in "WF")
    return rows[:ROWS]


def tmux_cells(output):
    """The title that follows the bytes tells that tmux has read them all."""
    def tmux(*arguments):
        return subprocess.check_output(["tmux", "-u", "-S", "tmux", "-f", "/dev/null", *arguments],
                                       env=environment(), text=True)
    Path("output").write_bytes(output + b"\033]2;done\a")
    tmux("start", ";", "set", "-g", "status", "off", ";", "new", "-d", "-x", str(COLUMNS), "-y",
         str(ROWS), "stty -opost -echo; cat output; sleep 600")
    try:
        wait_until(lambda: tmux("display", "-p", "#{pane_title}") == "done\n")
        return read_capture(tmux("capture-pane", "-e", "-p", "-N"))
    finally:
        tmux("kill-server")


def compare(output, word):
    """tmux leaves out the end of a line that has only been erased, whatever its colour."""
    ours = our_cells(output)
    assert word in "".join(cell[0] for row in ours for cell in row if cell)
    for row, theirs in zip(ours, tmux_cells(output), strict=True):
        assert row[:len(theirs)] == theirs
        assert {cell[:2] for cell in row[len(theirs):]} <= {(" ", 0)}
    assert our_cells(output, piece=1) == our_cells(output, piece=7) == ours


def test_ls():
    for name in "plain", "packed.tar", "photo.jpg", "日本語.txt", "cafe\u0301":
        Path(name).touch()
    Path("folder").mkdir()
    Path("broken").symlink_to("nowhere")
    compare(record("eval $(dircolors); ls -l --color /usr/bin .; ls --color; echo The end",
                   (b"The end", b"")), "日本語.txt")


def test_htop():
    compare(record("exec htop -d 600", (b"Quit", b"\033OB\033OB\033OQ"), (b"Meters", b"\033[21~"),
                   (b"Quit", b"")), "Command")


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"], ids=["unicode", "line-drawing"])
def test_dialog(locale):
    items = " ".join(f"{number} 'Item {number}' off" for number in range(40))
    compare(record(f"exec dialog --title Choose --checklist Which 16 50 8 {items}",
                   (b"Cancel", b"\033OB" * 20 + b" "), (b"*", b""), LANG=locale), "Item 20")


@pytest.mark.parametrize("leaves", [False, True])
def test_vim(leaves):
    Path("a.c").write_text("".join(f'\tputs("日本 {line}"); /* e\u0301 {"x" * line} */\n'
                                   for line in range(99)))
    steps = [(b"puts", b"\5\5\5\4\31ddOint added;\033:vsplit\r"), (b"a.c", b"")]
    steps += [(b"", b":qa!\r"), (b"\033[?1049l", b"")] * leaves
    compare(record("echo Before; exec vim -n -i NONE -u NONE -N -c 'syntax on | set number' a.c",
                   *steps), "Before" if leaves else "added")


def test_sequences_that_those_do_not_send():
    compare("\033[38;2;1;2;3;48;5;200mtrue\033[0;9mstruck\033[m=\033[9b\r\n日本語\033[4Dx\r\n"
            "abcdef\033[4D\033[2P\033[3@\033[5;9r\033[9H1\n2\n3\033[6H\033[2L\033[r"
            f"\033_unseen\033\\\033[20;{COLUMNS}H語".encode(), "struck==========")


@pytest.mark.parametrize("output", [
    b"\033[" + b"0;" * 999 + b"m", b"\033\n[" + b"1:\r" * 999 + b"x", b"\xc2\x9b" * 999 + b"\033H",
    b"\033[5b", "\r\u0301\033[5b".encode(), "\r\u0301\033#8\033[5b".encode(),
    b"\033[2147483647X\033[99999999999999999999@", b"\033]" + b"x" * 99999,
    ("e" + "\u0301" * 3000000).encode()], ids=range(9))
def test_what_libvterm_cannot_take_only_draws(output):
    row = our_cells(output + b"\030\033[H\033[Jsound")[0]
    assert "".join(cell[0] for cell in row).strip() == "sound"
