# SPDX-License-Identifier: MIT
"""The examples in the README and docs/ run. Those that say make or sudo are other tests' work."""
import os
import re
import subprocess
from pathlib import Path

import pytest
from command import ROOT, Running, draw, random_picture, render, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# In the place of the command, so that no example can reach this machine's own display.
STAND_IN = """#!/bin/sh
case "$*" in
ctl*|*" -o "*) exec {0} "$@" ;;
esac
exec {0} "$@" --device memory --size 320x240 --duration {1}
"""


def blocks(language):
    found = [pytest.param(text, id=f"{page.name}:{text.split()[0]}") for page in PAGES
             for text in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)
             if not re.search(r"^(make|sudo) ", text, re.M)]
    assert found
    return pytest.mark.parametrize("text", found)


@pytest.fixture(autouse=True)
def with_what_they_name(prefix, monkeypatch):
    for name in "photo.jpg", "lobby.jpg", "logo.png", "closed.png", "photos/a.png", "signage/a.png":
        Path(name).parent.mkdir(exist_ok=True)
        random_picture(name, 40, 30, "RGB")
    Path("examples").symlink_to(ROOT / "examples")
    monkeypatch.setenv("HOME", os.getcwd())
    monkeypatch.setenv("PATH", f"{os.getcwd()}:{os.environ['PATH']}")
    monkeypatch.setenv("PKG_CONFIG_PATH", f"{prefix}/lib/pkgconfig")
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{prefix}/lib")


@blocks("sh")
def test_shell(prefix, text):
    seconds = 60 if "ctl" in text else 0.5
    Path("scanout").write_text(STAND_IN.format(prefix / "bin/scanout", seconds))
    Path("scanout").chmod(0o755)
    if "--listen" in text:
        text += "scanout ctl quit\n"
    if "socat" in text:
        with Running("splash") as running:
            assert subprocess.check_output(["sh", "-ec", text]) == b"ok 0\n"
            assert running.finish() == (0, "")
        return
    done = subprocess.run(["sh", "-ec", text + "wait"], capture_output=True, timeout=60,
                          stdin=subprocess.DEVNULL, start_new_session=True)
    assert (done.returncode, done.stderr) == (0, b"")


@blocks("scene")
def test_scenes(text):
    assert draw(text, "--set", "message=Hello", size=(640, 360)).any()


@blocks("conf")
def test_settings(text):
    Path("splash.conf").write_text(text)
    assert render("splash", "--config", "splash.conf", size=(320, 240)).any()


@blocks("c")
def test_programs(text):
    Path("a.c").write_text(text)
    subprocess.run("cc -Wall -Werror a.c $(pkg-config --cflags --libs scanout)", shell=True,
                   check=True)
    # One that opens a display runs in QEMU instead.
    if "scanout_display_open" not in text:
        subprocess.run("./a.out", check=True)


def test_every_option_is_in_the_manual():
    def options(text):
        return set(re.findall(r"--[a-z][a-z-]+", text)) - {"--help", "--version"}
    assert options((ROOT / "docs/command.md").read_text()) == options(run("--help").stdout.decode())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
