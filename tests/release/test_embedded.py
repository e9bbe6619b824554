# SPDX-License-Identifier: MIT
"""An install for a small board: static, with LTO, and with no part but PNG."""
import re

import pytest
from command import BUILD, difference, pixels, render
from test_install import build_with_cmake, files_in, sh

STAGE = BUILD / "embedded/root"
SCANOUT = STAGE / "usr/bin/scanout"


def test_it_has_nothing_shared_and_nothing_of_systemd():
    assert "no dynamic section" in sh(f"readelf -d {SCANOUT}")
    assert [path for path in files_in(STAGE) if re.search(r"\.so|systemd|dracut", path)] == []


def test_the_archive_has_code_and_only_public_names():
    headers = "".join(path.read_text() for path in (STAGE / "usr/include/scanout").iterdir())
    declared = set(re.findall(r"^SCANOUT_API[^(]*\b(\w+)\(", headers, re.M))
    # Unlike nm, readelf looks at the machine code alone.
    listing = sh(f"readelf -SsW {STAGE}/usr/lib/libscanout.a")
    assert set(re.findall(r"(?:GLOBAL|WEAK) +\w+ +\d+ (\S+)", listing)) == declared
    assert ".gnu.lto_" not in listing


def test_cmake_links_it_from_where_it_is_staged():
    options = "-DCMAKE_EXE_LINKER_FLAGS=-static"
    assert build_with_cmake(STAGE / "usr", options=options).count("ok: ") == 3


@pytest.mark.parametrize("verb", ["splash", "draw"])
@pytest.mark.parametrize("theme", ["logo", "ring", "throbber"])
def test_a_theme_shows_without_its_words(verb, theme):
    sh(f"cp -r {STAGE}/usr/share/scanout/. .")
    sh(f"grep -v '^text ' {theme}.scene >wordless.scene")
    how = "--set progress=60 --set message=Starting --time 1"
    log = sh(f"{SCANOUT} {verb} {theme}.scene {how} --size 320x240 -o got.ppm 2>&1")
    assert log.count("\n") == 1 and "warning" in log and "WITH_TEXT=1" in log
    expected = render(verb, "wordless.scene", *how.split(), size=(320, 240))
    assert expected.max() > 200 and difference(pixels("got.ppm"), expected) == 0


def test_a_script_is_warned_once_and_its_mistakes_are_still_found():
    script = "".join(f"background red\ntext {count} 0 0 white\npresent\n" for count in range(50))
    assert sh(f"echo '{script}' | {SCANOUT} draw - -o a.ppm 2>&1").count("\n") == 1
    assert (pixels("a.ppm") == (255, 0, 0)).all()
    assert "whiet" in sh(f"! echo 'text a 0 0 whiet' | {SCANOUT} draw - -o a.ppm 2>&1")
