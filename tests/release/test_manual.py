# SPDX-License-Identifier: MIT
"""The examples in the README and docs/ run."""
import re
import subprocess
from pathlib import Path

import pytest
from command import ROOT, draw, pixels, render, run
from pages import PAGES, blocks_of, furnish, pictures_of, run_page


def blocks(language):
    found = [pytest.param(text, id=f"{page.name}:{text.split()[0]}") for page in PAGES
             for text in blocks_of(page, language)]
    assert found
    return pytest.mark.parametrize("text", found)


@pytest.fixture(autouse=True)
def with_what_they_name(in_empty_folder, prefix, monkeypatch):
    furnish(Path.cwd())
    monkeypatch.setenv("PKG_CONFIG_PATH", f"{prefix}/lib/pkgconfig")
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{prefix}/lib")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page, "sh")],
                         ids=lambda page: page.name)
def test_shell(prefix, page):
    assert run_page(page, prefix, Path.cwd()) == (0, "")
    for name in pictures_of(page):
        assert pixels(name).shape == pixels(ROOT / "docs/images" / name).shape
        assert pixels(name).std() > 10
    for unit in Path("etc/systemd/system").glob("log-screen.service"):
        unit.write_text(unit.read_text().replace("=scanout ", f"={prefix}/bin/scanout "))
        subprocess.run(["systemd-analyze", "verify", unit], check=True)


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
    table = (ROOT / "cli/common/options.c").read_text()
    parsed = {f"--{name}" for name in re.findall(r'^\t\{ "([a-z-]+)", .*OPTIONS_', table, re.M)}
    verbs = set(re.findall(r"^  (\w+)", run("--help").stdout.decode(), re.M))
    helps = [run("help", verb).stdout.decode() for verb in verbs - {"scanout", "plymouth"}]
    assert options((ROOT / "docs/command.md").read_text()) == options("".join(helps)) == parsed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
                              for heading in headings]
